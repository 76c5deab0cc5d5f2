//! Lines of text, with the traces of editors and systems removed.

use std::io::{BufRead, ErrorKind};
use std::ops::Range;

use super::InputError;

const LONGEST_LINE: usize = 16 << 20;
/// The most that is taken in one piece.
const BLOCK: usize = 8 << 10;
const CTRL_Z: char = '\u{1a}';
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A no-break space in Latin-1 and the Windows code pages.
const LEGACY_NO_BREAK_SPACE: u8 = 0xa0;

/// Never waits for more than a line, so that a case is answered before the next is typed.
///
/// Lines end in LF, CRLF or CR. Byte-order marks and a trailing Ctrl-Z are dropped, no-break
/// spaces become spaces, and bytes that are not UTF-8 become U+FFFD.
pub(crate) struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    /// The bytes of a line that needs cleaning.
    bytes: Vec<u8>,
    /// Clean lines, each ended by LF.
    text: String,
    /// The current line, in `text`.
    line: Range<usize>,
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
            line: 0..0,
            number: 0,
            after_carriage_return: false,
            ended: false,
        }
    }

    /// Moves to the next line. At the end of the input it returns `false` and stays on the last.
    #[inline]
    pub(crate) fn advance(&mut self) -> Result<bool, InputError> {
        let mut start = self.line.end + 1;
        if start >= self.text.len() {
            if !self.take_plain_lines()? && !self.take_any_line()? {
                return Ok(false);
            }
            start = 0;
        }
        let length =
            self.text.as_bytes()[start..].iter().take_while(|&&byte| byte != b'\n').count();
        self.line = start..start + length;
        self.number += 1;
        Ok(true)
    }

    /// The current line, without its line end.
    #[inline]
    pub(crate) fn text(&self) -> &str {
        &self.text[self.line.clone()]
    }

    /// The number of the current line, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number.max(1)
    }

    /// An error in the bytes `span` of the current line.
    pub(crate) fn error(&self, span: Range<usize>, cause: impl Into<String>) -> InputError {
        InputError::within(self.number(), self.text(), span, cause)
    }

    /// Takes in one piece the whole lines that have arrived and need no cleaning. Line by line,
    /// a file of small passwords takes nearly as long to read as to solve.
    fn take_plain_lines(&mut self) -> Result<bool, InputError> {
        if self.ended || self.after_carriage_return {
            return Ok(false);
        }
        let Some(chunk) = fill(&mut self.source, self.number)? else { return Ok(false) };
        self.ended = chunk.is_empty();
        let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~' | b'\n');
        let plain = &chunk[..chunk.iter().take(BLOCK).take_while(is_plain).count()];
        let Some(Ok(lines)) =
            memchr::memrchr(b'\n', plain).map(|end| str::from_utf8(&plain[..=end]))
        else {
            return Ok(false);
        };
        lines.clone_into(&mut self.text);
        self.source.consume(self.text.len());
        Ok(true)
    }

    fn take_any_line(&mut self) -> Result<bool, InputError> {
        if !self.read_bytes()? {
            return Ok(false);
        }
        self.text.clear();
        self.line = 0..0;
        self.decode()?;
        self.text.push('\n');
        Ok(true)
    }

    fn read_bytes(&mut self) -> Result<bool, InputError> {
        self.bytes.clear();
        while !self.ended {
            let Some(chunk) = fill(&mut self.source, self.number)? else { continue };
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

    fn decode(&mut self) -> Result<(), InputError> {
        for chunk in self.bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    BYTE_ORDER_MARK => {}
                    '\u{a0}' | '\u{2007}' | '\u{202f}' => self.text.push(' '),
                    '\0'..='\u{8}' | '\u{e}'..='\u{19}' | '\u{1c}'..='\u{1f}' => {
                        let column = self.text.chars().count() + 1;
                        return Err(InputError::binary(self.number + 1, column));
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

/// The bytes that have arrived after line `number`; `None` if a signal cut the wait short.
fn fill(source: &mut impl BufRead, number: usize) -> Result<Option<&[u8]>, InputError> {
    match source.fill_buf() {
        Ok(chunk) => Ok(Some(chunk)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        Err(error) => {
            Err(InputError::at(number + 1, 1, format!("the input cannot be read: {error}")))
        }
    }
}
