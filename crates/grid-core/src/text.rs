//! Lines and words, as any editor on any system saves them.

use std::ops::Range;

use crate::{ErrorKind, ParseError};

const BYTE_ORDER_MARK: char = '\u{feff}';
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
        self.text.split_whitespace().map(move |word| {
            let start = word.as_ptr().addr() - self.text.as_ptr().addr();
            start..start + word.len()
        })
    }

    /// The whole number in the bytes `word`, which `what` names.
    pub(crate) fn number(self, word: Range<usize>, what: &'static str) -> Result<u32, ParseError> {
        self.text[word.clone()].parse().map_err(|_| self.error(word, ErrorKind::NotANumber(what)))
    }

    #[cold]
    pub(crate) fn error(self, span: Range<usize>, kind: ErrorKind) -> ParseError {
        ParseError::new(self, span, kind)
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

/// An error at the end of `text`, where something more should have come.
pub(crate) fn error_at_end(text: &str, kind: ErrorKind) -> ParseError {
    let last = lines(text).filter(|line| !line.is_blank()).last();
    last.unwrap_or(Line { number: 1, text: "" }).error_at_end(kind)
}

pub(crate) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
