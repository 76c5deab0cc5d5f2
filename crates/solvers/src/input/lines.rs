//! Lines of text, with the traces of editors and systems removed.

use std::io::{BufRead, ErrorKind};
use std::ops::Range;

use super::InputError;

const LONGEST_LINE: usize = 16 << 20;
const CTRL_Z: char = '\u{1a}';
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A no-break space in Latin-1 and the Windows code pages.
const LEGACY_NO_BREAK_SPACE: u8 = 0xa0;

/// Reads a line at a time, and never further, so that a case is answered before the next is typed.
///
/// Lines end in LF, CRLF or CR. Byte-order marks and a trailing Ctrl-Z are dropped, no-break
/// spaces become spaces, and bytes that are not UTF-8 become U+FFFD.
pub(crate) struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    bytes: Vec<u8>,
    text: String,
    number: usize,
    after_carriage_return: bool,
    /// A terminal can be read again after Ctrl-D, and would wait again.
    ended: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl BufRead + 'a) -> Self {
        Self {
            source: Box::new(source),
            bytes: Vec::new(),
            text: String::new(),
            number: 0,
            after_carriage_return: false,
            ended: false,
        }
    }

    /// Moves to the next line. At the end of the input it returns `false` and stays on the last.
    pub(crate) fn advance(&mut self) -> Result<bool, InputError> {
        if !self.read_bytes()? {
            return Ok(false);
        }
        self.number += 1;
        self.text.clear();
        if self.bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            self.text.extend(self.bytes.iter().map(|&byte| char::from(byte & 0x7f)));
        } else {
            self.decode()?;
        }
        Ok(true)
    }

    /// The current line, without its line end.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The number of the current line, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number.max(1)
    }

    /// An error in the bytes `span` of the current line.
    pub(crate) fn error(&self, span: Range<usize>, cause: impl Into<String>) -> InputError {
        InputError::within(self.number(), &self.text, span, cause)
    }

    fn read_bytes(&mut self) -> Result<bool, InputError> {
        self.bytes.clear();
        while !self.ended {
            let chunk = match self.source.fill_buf() {
                Ok(chunk) => chunk,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => {
                    let cause = format!("the input cannot be read: {error}");
                    return Err(InputError::at(self.number + 1, 1, cause));
                }
            };
            self.ended = chunk.is_empty();
            let after_carriage_return = std::mem::take(&mut self.after_carriage_return);
            let start = usize::from(after_carriage_return && chunk.first() == Some(&b'\n'));
            let rest = &chunk[start..];
            let end = memchr::memchr2(b'\n', b'\r', rest);
            let length = end.unwrap_or(rest.len());
            if self.bytes.len() + length > LONGEST_LINE {
                return Err(InputError::at(self.number + 1, 1, "the line is longer than 16 MiB")
                    .with_remedy("if this is a text file, break the line"));
            }
            self.bytes.extend_from_slice(&rest[..length]);
            self.after_carriage_return = rest.get(length) == Some(&b'\r');
            self.source.consume(start + length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(!self.bytes.is_empty())
    }

    #[cold]
    fn decode(&mut self) -> Result<(), InputError> {
        for chunk in self.bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    BYTE_ORDER_MARK => {}
                    '\u{a0}' | '\u{2007}' | '\u{202f}' => self.text.push(' '),
                    '\0'..='\u{8}' | '\u{e}'..='\u{19}' | '\u{1c}'..='\u{1f}' => {
                        let column = self.text.chars().count() + 1;
                        return Err(InputError::at(self.number, column, "this is a binary file")
                            .with_remedy("save it as plain text, in UTF-8"));
                    }
                    _ => self.text.push(character),
                }
            }
            match chunk.invalid() {
                [] => {}
                [LEGACY_NO_BREAK_SPACE] => self.text.push(' '),
                _ => self.text.push(char::REPLACEMENT_CHARACTER),
            }
        }
        self.text.truncate(self.text.trim_end_matches(CTRL_Z).len());
        Ok(())
    }
}
