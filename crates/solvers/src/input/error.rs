//! An error that names its place.

use std::error::Error;
use std::fmt;
use std::ops::Range;

/// What is wrong with some text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    cause: String,
    remedy: Option<String>,
    excerpt: Option<(String, Range<usize>)>,
}

impl InputError {
    /// An error at a line and a column, both counted from 1.
    pub(crate) fn at(line: usize, column: usize, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { line, column, cause: cause.into(), remedy: None, excerpt: None }))
    }

    /// An error in the bytes `span` of `text`, which is line number `line`.
    pub(crate) fn within(
        line: usize,
        text: &str,
        span: Range<usize>,
        cause: impl Into<String>,
    ) -> Self {
        let mut error = Self::at(line, text[..span.start].chars().count() + 1, cause);
        error.0.excerpt = Some((text.to_owned(), span));
        error
    }

    /// The error for a character that no text holds.
    pub(crate) fn binary(line: usize, column: usize) -> Self {
        Self::at(line, column, "this is a binary file")
            .with_remedy("save it as plain text, in UTF-8")
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong. The wording may change.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, where a remedy is likely.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The text of the line, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.cause())?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
    }
}

impl Error for InputError {}
