//! Lines and words, as any editor on any system saves them.

use std::ops::Range;

use crate::{ErrorKind, ParseError};

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: char = '\u{1a}';

/// A line without its line end, and its number from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl Line<'_> {
    pub(crate) fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// The bytes of each run of characters that are not white space.
    pub(crate) fn words(self) -> impl Iterator<Item = Range<usize>> {
        self.text.split_whitespace().map(move |word| self.span(word))
    }

    /// The bytes of `part`, which is cut from the line's text.
    pub(crate) fn span(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The whole number in the bytes `word`, which `what` names.
    pub(crate) fn number(self, word: Range<usize>, what: &'static str) -> Result<u32, ParseError> {
        self.text[word.clone()].parse().map_err(|_| self.error(word, ErrorKind::NotANumber(what)))
    }

    #[cold]
    pub(crate) fn error(self, span: Range<usize>, kind: ErrorKind) -> ParseError {
        ParseError::new(self.number, self.text, span, kind)
    }

    pub(crate) fn error_at_end(self, kind: ErrorKind) -> ParseError {
        self.error(self.text.len()..self.text.len(), kind)
    }
}

/// The lines of `text`, which end in LF, CRLF or CR, less byte-order marks and a final Ctrl-Z.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let text = match text.trim_end() {
        ended if ended.ends_with(CTRL_Z) => ended.trim_end_matches(CTRL_Z),
        _ => text,
    };
    let texts = text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    (1..)
        .zip(texts)
        .map(|(number, text)| Line { number, text: text.trim_start_matches(BYTE_ORDER_MARK) })
}

/// Numbers the lines that a reader is given, and remembers where its text ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    lines: usize,
    /// The last line that is not blank, and its number.
    last: (String, usize),
}

impl Cursor {
    /// The next line, unless it is blank.
    pub(crate) fn advance<'a>(&mut self, text: &'a str) -> Option<Line<'a>> {
        /// No row is longer, and anything else need not be quoted.
        const LONGEST: usize = 1 << 16;
        self.lines += 1;
        let line = Some(Line { number: self.lines, text }).filter(|line| !line.is_blank())?;
        let end = (0..=LONGEST.min(text.len())).rfind(|&end| text.is_char_boundary(end));
        text[..end.unwrap_or(0)].clone_into(&mut self.last.0);
        self.last.1 = self.lines;
        Some(line)
    }

    /// An error at the end of the text, where something more should have come.
    pub(crate) fn error_at_end(&self, kind: ErrorKind) -> ParseError {
        match &self.last {
            (_, 0) => Line { number: 1, text: "" }.error_at_end(ErrorKind::Empty),
            (text, number) => Line { number: *number, text }.error_at_end(kind),
        }
    }
}

/// Bytes that were not UTF-8 count: they are a title in some other encoding.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

pub(crate) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
