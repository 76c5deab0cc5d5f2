//! A list of moduli, one a line.

use std::io::BufRead;
use std::{fmt, mem};

use crate::InputError;
use crate::input::{Lines, Result, abridge, is_number, is_separator, prose};
use crate::password::Instance;

/// The moduli in a text that has one a line, read as they are asked for. Nothing follows an error.
///
/// Empty lines are skipped, and so are titles above the first number, unless one could be a
/// mistyped value, such as `l3` or `FF`. A number may have the quotes and the empty cells that a
/// spreadsheet puts round it.
///
/// ```
/// use solvers::password::Moduli;
///
/// let moduli: Result<Vec<_>, _> = Moduli::read("N\n7\n\n2079\n".as_bytes()).collect();
/// assert_eq!(moduli?, [7, 2079]);
/// # Ok::<(), solvers::InputError>(())
/// ```
pub struct Moduli<'a> {
    lines: Lines<'a>,
    started: bool,
    finished: bool,
    /// The first line and the last.
    titles: Option<(usize, usize)>,
}

impl<'a> Moduli<'a> {
    /// Reads UTF-8.
    pub fn read(source: impl BufRead + 'a) -> Self {
        Self { lines: Lines::new(source), started: false, finished: false, titles: None }
    }

    /// Takes the note on the titles that were skipped, if any were.
    pub fn take_note(&mut self) -> Option<String> {
        self.titles.take().map(|(first, last)| prose::skipped(first, last))
    }

    fn next_modulus(&mut self) -> Result<Option<u64>> {
        let is_first = !mem::replace(&mut self.started, true);
        let mut allows_title = is_first;
        while self.lines.advance()? {
            let text = self.lines.text().trim_matches(|c| is_separator(c) || c == '"');
            if allows_title && is_title(text) {
                // One word heads the column. Another below it is a bad value, such as `NaN`.
                allows_title = text.contains(is_separator);
                let line = self.lines.number();
                self.titles = Some((self.titles.map_or(line, |(first, _)| first), line));
            } else if !text.is_empty() {
                let modulus = text.parse().ok().filter(|&modulus| modulus <= Instance::MAX_MODULUS);
                return modulus.map(Some).ok_or_else(|| self.refusal(text));
            }
        }
        if is_first { Err(self.lines.line_error("the input has no N")) } else { Ok(None) }
    }

    #[cold]
    fn refusal(&self, text: &str) -> InputError {
        let cause = format!("N must be a whole number from 0 to 10^18, not `{}`", abridge(text));
        let error = self.lines.line_error(cause);
        match is_number(text) {
            true => error,
            false => error.with_remedy("write one N a line, in decimal digits alone"),
        }
    }
}

/// A title that is skipped moves every answer up a line, so none may be a mistyped N: `1e9`, `l3`,
/// `N =`, `FF`.
fn is_title(line: &str) -> bool {
    let mut words =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    let is_value = line.contains(char::is_numeric)
        || line.ends_with('=')
        || (words.peek().is_some() && words.all(is_number_in_letters));
    prose::is_title(line) && !is_value
}

/// Whether a word is hexadecimal, or a float's `NaN` or `inf`.
fn is_number_in_letters(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit()) || word.parse::<f64>().is_ok()
}

impl Iterator for Moduli<'_> {
    type Item = Result<u64>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_modulus().transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for Moduli<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Moduli").field("line", &self.lines.number()).finish_non_exhaustive()
    }
}
