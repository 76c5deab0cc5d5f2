//! A judge file exactly as its statement lays it out: printable ASCII, a line feed after every
//! line, single spaces, and numbers with no sign or leading zero.

use std::ops::{Range, RangeInclusive};
use std::str::SplitInclusive;

use super::{InputError, Result};

pub const INDENTED: &str = "a line must not be indented";

/// The lines of a file that are yet to be read.
pub struct StrictLines<'t> {
    lines: SplitInclusive<'t, char>,
    /// The last line read, and whether it had its line feed.
    last: StrictLine<'t>,
    is_closed: bool,
}

#[derive(Clone, Copy)]
pub struct StrictLine<'t> {
    number: usize,
    pub text: &'t str,
}

/// What stands between two spaces of a line.
pub struct Word<'t> {
    line: StrictLine<'t>,
    span: Range<usize>,
}

impl<'t> StrictLines<'t> {
    pub fn new(file: &'t str) -> Self {
        let last = StrictLine { number: 0, text: "" };
        Self { lines: file.split_inclusive('\n'), last, is_closed: true }
    }

    /// The next line, which is to hold `what`.
    pub fn line(&mut self, what: &str) -> Result<StrictLine<'t>> {
        let number = self.last.number + 1;
        let Some(text) = self.lines.next() else {
            let cause = format!("the file ends, but {what} must follow");
            return Err(InputError::at(number, 1, cause));
        };
        self.is_closed = text.ends_with('\n');
        self.last = StrictLine { number, text: text.strip_suffix('\n').unwrap_or(text) };
        let stray = self.last.text.char_indices().find(|(_, c)| !matches!(c, ' '..='~'));
        let Some((at, stray)) = stray else { return Ok(self.last) };
        let cause = match stray {
            '\r' => "a line must end in a line feed alone, but here is a carriage return".into(),
            '\t' if at == 0 => INDENTED.into(),
            '\t' => "only a space may separate values, but here is a tab".into(),
            '\u{feff}' => "the file must be plain ASCII, but here is a byte-order mark".into(),
            char::REPLACEMENT_CHARACTER => "the file must be plain ASCII, but is not".into(),
            _ => format!("the file must be plain ASCII, but here is U+{:04X}", u32::from(stray)),
        };
        Err(InputError::at(number, at + 1, cause))
    }

    /// At most `most` cases, each of which `case` reads from its first line on, then the
    /// `terminator` and nothing more.
    pub fn terminated<I>(
        mut self,
        terminator: &str,
        most: u64,
        case: impl Fn(StrictLine<'t>, &mut Self) -> Result<I>,
    ) -> Result<Vec<I>> {
        let mut cases = Vec::new();
        loop {
            let first = self.line(&format!("a case or the terminator `{terminator}`"))?;
            if first.text == terminator {
                return self.finish("the terminator").map(|()| cases);
            }
            if first.text.split_whitespace().next() == Some("0") {
                return Err(first.error(format!("the terminator must be exactly `{terminator}`")));
            }
            let next = case(first, &mut self)?;
            if cases.len() as u64 == most {
                return Err(first.error(format!("a file may hold at most {most} cases")));
            }
            cases.push(next);
        }
    }

    /// Sees that the file ends after `what`.
    pub fn finish(mut self, what: &str) -> Result {
        let StrictLine { number, text } = self.last;
        if !self.is_closed {
            let cause = "the last line must end in a line feed";
            return Err(InputError::at(number, text.len() + 1, cause));
        }
        match self.lines.next() {
            Some(_) => Err(InputError::at(number + 1, 1, format!("nothing may follow {what}"))),
            None => Ok(()),
        }
    }
}

impl<'t> StrictLine<'t> {
    /// The words of a line that is to hold `what`, which is so many.
    pub fn words(self, count: usize, what: &str) -> Result<Vec<Word<'t>>> {
        if self.text.is_empty() {
            return Err(self.error(format!("this line must hold {what}, but is blank")));
        }
        if self.text.starts_with(' ') {
            return Err(self.error_at(0, INDENTED));
        }
        let mut words = Vec::new();
        let mut start = 0;
        for text in self.text.split(' ') {
            if text.is_empty() {
                let cause = "a space may stand only between two values, and only one";
                return Err(self.error_at(start.min(self.text.len() - 1), cause));
            }
            words.push(Word { line: self, span: start..start + text.len() });
            start += text.len() + 1;
        }
        match words.get(count) {
            Some(extra) => Err(extra.error(format!("this line must hold {what}, and no more"))),
            None if words.len() == count => Ok(words),
            None => Err(self.error(format!("this line must hold {what}, but holds fewer values"))),
        }
    }

    /// The number that is all of this line.
    pub fn number(self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        self.words(1, name)?[0].number(name, range)
    }

    pub fn error(self, cause: impl Into<String>) -> InputError {
        InputError::within(self.number, self.text, 0..self.text.len(), cause)
    }

    /// An error at the character of this index, or at the end of the line.
    pub fn error_at(self, index: usize, cause: impl Into<String>) -> InputError {
        InputError::within(self.number, self.text, index..self.text.len().min(index + 1), cause)
    }
}

impl Word<'_> {
    pub fn text(&self) -> &str {
        &self.line.text[self.span.clone()]
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let (least, most) = (range.start(), range.end());
        match self.text().parse().ok().filter(|number| range.contains(number)) {
            Some(number) if u64::to_string(&number) == self.text() => Ok(number),
            Some(_) => Err(self.error(format!("{name} must have no sign or leading zero"))),
            None => {
                Err(self.error(format!("{name} must be a whole number from {least} to {most}")))
            }
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::within(self.line.number, self.line.text, self.span.clone(), cause)
    }
}
