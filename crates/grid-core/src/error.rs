//! Why a map or a scenario cannot be read.

use std::error::Error;
use std::fmt;
use std::ops::Range;

use crate::Grid;

/// What is wrong with a map or a scenario, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    text: Box<str>,
    span: Range<usize>,
    kind: ErrorKind,
}

impl ParseError {
    pub(crate) fn new(line: usize, text: &str, span: Range<usize>, kind: ErrorKind) -> Self {
        Self { line, text: text.into(), span, kind }
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().count() + 1
    }

    /// The text of the line, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.text, self.span.clone())
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column(), self.kind)
    }
}

impl Error for ParseError {}

/// The cause of a [`ParseError`]. It prints as a phrase, whose wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no row, or no entry.
    Empty,
    /// A side is 0, or past [`Grid::MAX_SIDE`].
    Size,
    /// A row has too few characters.
    ShortRow {
        /// The width of the map.
        expected: u32,
        /// The width of the row.
        found: u32,
    },
    /// A row has too many characters.
    LongRow {
        /// The width of the map.
        expected: u32,
    },
    /// The rows end before the declared height.
    MissingRows {
        /// The declared height.
        expected: u32,
        /// The rows that are there.
        found: u32,
    },
    /// The rows go on past the declared height.
    ExtraRow {
        /// The declared height.
        expected: u32,
    },
    /// A row would fit, but for the white space before it.
    Indented,
    /// A row comes after an empty line, and so may be the first of another map.
    SecondMap,
    /// A row holds a tab, whose width is anyone's guess.
    Tab,
    /// A row holds a character that the legend lacks.
    UnknownCharacter(char),
    /// The map holds more than 128 different characters outside ASCII.
    TooManyCharacters,
    /// The field of this name is not a whole number.
    NotANumber(&'static str),
    /// Something else stands where the format has what is described here.
    Expected(&'static str),
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("the input is empty"),
            Self::Size => write!(f, "a map's sides must be from 1 to {} cells", Grid::MAX_SIDE),
            Self::ShortRow { expected, found } => {
                write!(f, "the row is too short: its width is {found}, and the map's {expected}")
            }
            Self::LongRow { expected } => {
                write!(f, "the row is too long: the map's width is {expected}")
            }
            Self::MissingRows { expected, found } => {
                write!(f, "the map ends after {found} of its {expected} rows")
            }
            Self::ExtraRow { expected } => {
                write!(f, "the map has more rows than its height, {expected}")
            }
            Self::Indented => f.write_str("the map is indented here"),
            Self::SecondMap => f.write_str(
                "a second map starts after the empty line; if the two are one, remove or fill it",
            ),
            Self::Tab => f.write_str("there is a tab in the map"),
            Self::UnknownCharacter(character) if character.is_ascii_graphic() => {
                write!(f, "unknown map character `{character}`")
            }
            Self::UnknownCharacter(character) => {
                let code = u32::from(character);
                write!(f, "unknown map character `{}` (U+{code:04X})", character.escape_debug())
            }
            Self::TooManyCharacters => {
                f.write_str("the map has more than 128 different characters outside ASCII")
            }
            Self::NotANumber(what) => {
                write!(f, "{what} must be a whole number, not negative and not huge")
            }
            Self::Expected(what) => write!(f, "expected {what}"),
        }
    }
}
