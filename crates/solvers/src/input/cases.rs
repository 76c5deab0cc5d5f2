//! What surrounds the cases of a judge file: titles, the count or the terminator, trailing text.

use std::fmt;
use std::io::BufRead;
use std::marker::PhantomData;

use super::tokens::{is_number, split};
use super::{InputError, Tokens};
use crate::{Invalid, Problem};

/// How a judge file says where its cases end.
pub enum Framing {
    /// It starts with their count.
    Counted,
    /// It ends with this line.
    Terminated(&'static str),
}

/// One case in a judge file.
pub trait JudgeFormat: Sized {
    const FRAMING: Framing;

    /// Reads a case and no further, or the terminator, as `None`. At least one token is left.
    fn read(tokens: &mut Tokens<'_>) -> Result<Option<Self>, InputError>;

    /// Appends the case, line end included, unless the format cannot hold it.
    fn write(&self, file: &mut String) -> Result<(), Invalid>;
}

pub(crate) fn write<I: JudgeFormat>(cases: &[I]) -> Result<String, Invalid> {
    let mut file = String::new();
    if let Framing::Counted = I::FRAMING {
        file = format!("{}\n", cases.len());
    }
    for case in cases {
        case.write(&mut file)?;
    }
    if let Framing::Terminated(terminator) = I::FRAMING {
        file.extend([terminator, "\n"]);
    }
    Ok(file)
}

/// The cases of a judge file, read as they are asked for. Nothing follows an error.
pub struct Cases<'a, P> {
    tokens: Tokens<'a>,
    started: bool,
    finished: bool,
    declared: Option<u64>,
    read: u64,
    reads_past_last_case: bool,
    notes: Vec<String>,
    problem: PhantomData<P>,
}

impl<'a, P: Problem> Cases<'a, P> {
    pub(crate) fn new(source: impl BufRead + 'a) -> Self {
        Self {
            tokens: Tokens::new(source),
            started: false,
            finished: false,
            declared: None,
            read: 0,
            reads_past_last_case: true,
            notes: Vec::new(),
            problem: PhantomData,
        }
    }

    /// Ends at the last case without looking at what follows, as suits someone who is typing.
    #[must_use]
    pub fn ignoring_the_rest(mut self) -> Self {
        self.reads_past_last_case = false;
        self
    }

    /// Takes the notes, gathered so far, on text that was skipped.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    fn next_case(&mut self) -> Result<Option<P::Instance>, InputError> {
        if !std::mem::replace(&mut self.started, true) {
            self.skip_titles()?;
            if let Framing::Counted = P::Instance::FRAMING {
                self.declared = Some(self.tokens.number("the number of cases", 0..=u64::MAX)?);
            }
        }
        if self.declared != Some(self.read) {
            if !self.finds_a_case()? {
                return Ok(None);
            }
            if let Some(case) = P::Instance::read(&mut self.tokens)? {
                self.read += 1;
                return Ok(Some(case));
            }
        }
        self.check_the_rest()?;
        Ok(None)
    }

    fn skip_titles(&mut self) -> Result<(), InputError> {
        let mut titles: Option<(usize, usize)> = None;
        while self.tokens.advance()? {
            let line = self.tokens.line();
            // `1 25 16 3 A B C` holds letters, but is a whole password file on one line.
            let leading_numbers = split(line.text()).take_while(|token| is_number(token)).count();
            if !holds_a_letter(line.text()) || leading_numbers >= 4 {
                self.notes.extend(titles.map(|(first, last)| match last - first {
                    0 => format!("line {first} is skipped as a title"),
                    _ => format!("lines {first} to {last} are skipped as titles"),
                }));
                self.tokens.put_back();
                return Ok(());
            }
            titles = Some((titles.map_or(line.number(), |(first, _)| first), line.number()));
            self.tokens.finish_line();
        }
        Err(self.tokens.error(match titles {
            None => "the input is empty",
            Some(_) => "the input has no case: every line holds a letter, and is taken as a title",
        }))
    }

    /// Whether a case or the terminator comes next, rather than text or the end of the file.
    fn finds_a_case(&mut self) -> Result<bool, InputError> {
        let more = self.tokens.advance()?;
        // With no terminator yet, `5x` is more likely a mistyped case than the start of a text.
        if more && (self.tokens.text().as_bytes()[0].is_ascii_digit() || !self.starts_text()) {
            self.tokens.put_back();
            return Ok(true);
        }
        if let Some(declared) = self.declared {
            let cause = format!("the file declares {declared} cases, but holds {}", self.read);
            return Err(self.tokens.error(cause).with_remedy("correct the count at its start"));
        }
        if more {
            let line = self.tokens.line().number();
            let stray = self.tokens.error("this text stands among the cases");
            if self.reads_past_last_case && self.finds_the_terminator() {
                return Err(stray.with_remedy("remove the line"));
            }
            self.note_ignored_text(line);
        }
        Ok(false)
    }

    /// Whether a later line ends the cases, so that the last of them is not yet behind us.
    fn finds_the_terminator(&mut self) -> bool {
        let Framing::Terminated(terminator) = P::Instance::FRAMING else { return false };
        while let Ok(true) = self.tokens.advance_line() {
            if split(self.tokens.line().text()).eq(split(terminator)) {
                return true;
            }
        }
        false
    }

    fn check_the_rest(&mut self) -> Result<(), InputError> {
        if !self.reads_past_last_case || !self.tokens.advance()? {
            return Ok(());
        }
        if self.starts_text() {
            self.note_ignored_text(self.tokens.line().number());
            return Ok(());
        }
        let error = self.tokens.error("there is more input after the last case");
        Err(error.with_remedy(match P::Instance::FRAMING {
            Framing::Counted => "if files were joined, keep one count of all their cases".into(),
            Framing::Terminated(end) => {
                format!("if files were joined, remove the `{end}` between them")
            }
        }))
    }

    fn starts_text(&self) -> bool {
        self.tokens.is_first_in_line() && holds_a_letter(self.tokens.line().text())
    }

    fn note_ignored_text(&mut self, line: usize) {
        self.notes.push(format!("the text from line {line} on is ignored"));
    }
}

/// Bytes that are not UTF-8 count as letters: they are a title in some other encoding.
fn holds_a_letter(line: &str) -> bool {
    line.chars().any(|c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)
}

impl<P: Problem> Iterator for Cases<'_, P> {
    type Item = Result<P::Instance, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_case().transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<P> fmt::Debug for Cases<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("read", &self.read).finish_non_exhaustive()
    }
}
