//! A program's output, held to the judge's standard: a line a case, and no stray white space.

use super::finding::{Finding, quoted};
use crate::answer::Solved;
use crate::case::{Case, Origin};
use crate::present::{self, Claim, Presented};

/// The answers that are not yet judged.
pub struct Output<'t> {
    rest: &'t str,
    /// All the answers stand on one line, so a line may hold more than one.
    is_one_line: bool,
}

/// The text that stands for one case.
struct Given<'t> {
    text: &'t str,
    /// A blank line comes before it.
    is_misplaced: bool,
}

impl<'t> Output<'t> {
    /// The text has LF line ends.
    pub fn new(text: &'t str) -> Self {
        Self { rest: text, is_one_line: !text.trim().contains('\n') }
    }

    /// The answer to one case, from the output for the whole file or for that case alone.
    pub fn of_one_case(text: &'t str, number: u64) -> Self {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let line = usize::try_from(number - 1).ok().and_then(|index| lines.get(index));
        Self::new(if lines.len() == 1 { text } else { line.unwrap_or(&"") })
    }

    /// Takes the next answer, and holds it against ours.
    pub fn judge<P: Presented>(&mut self, solved: &Solved<P>) -> Finding {
        let mut expected = String::new();
        present::answer_line(solved, &mut expected);
        let is_settled = solved.outcome.stop().is_none();
        let Some(given) = self.take(&expected) else {
            return match is_settled {
                true => {
                    Finding::Wrong(format!("no answer is given: expected {}", quoted(&expected)))
                }
                false => Finding::missing(),
            };
        };
        let by_rules = read(&solved.case, given.text).map(|claim| {
            match Finding::replay::<P>(&solved.case.instance, &claim) {
                Finding::Wrong(flaw) => Finding::Wrong(flaw),
                _ => Finding::compare(solved, &claim),
            }
        });
        let both = || format!("expected {}, given {}", quoted(&expected), quoted(given.text));
        match by_rules {
            _ if is_settled && given.text == expected => given.placement(Finding::Right),
            _ if is_settled && visible(given.text).eq(visible(&expected)) => {
                Finding::Wrong(format!("presentation error: {}", both()))
            }
            Some(Finding::Wrong(flaw)) if P::UNIQUE || !is_settled => {
                Finding::Wrong(format!("wrong answer: {}; {flaw}", both()))
            }
            Some(finding) if !is_settled => given.placement(finding),
            _ => Finding::Wrong(format!("wrong answer: {}", both())),
        }
    }

    /// Takes the next answer, and holds it against the rules alone.
    pub fn replay<P: Presented>(&mut self, case: &Case<P>) -> Finding {
        let Some(given) = self.take("") else { return Finding::missing() };
        match read(case, given.text) {
            Some(claim) => given.placement(Finding::replay::<P>(&case.instance, &claim)),
            None => Finding::invalid(format!("{} is not an answer", quoted(given.text))),
        }
    }

    /// What is wrong with the text after the last answer.
    pub fn surplus(&self) -> Option<Finding> {
        match self.rest.lines().find(|line| !line.trim().is_empty()) {
            Some(line) => Some(Finding::Wrong(format!("there is more output: {}", quoted(line)))),
            None if self.rest.is_empty() => None,
            None => Some(Finding::Wrong("presentation error: a blank line follows it".into())),
        }
    }

    /// The next line that is not blank, or its start if that is `expected` and others follow.
    fn take(&mut self, expected: &str) -> Option<Given<'t>> {
        let first = self.rest.find(|character: char| !character.is_whitespace())?;
        let start = self.rest[..first].rfind('\n').map_or(0, |blank| blank + 1);
        let (mut text, mut rest) =
            self.rest[start..].split_once('\n').unwrap_or((&self.rest[start..], ""));
        if let Some(others) = text.trim_start().strip_prefix(expected)
            && self.is_one_line
            && others.starts_with(char::is_whitespace)
            && !others.trim().is_empty()
        {
            (text, rest) = self.rest[start..].split_at(text.len() - others.len());
        }
        self.rest = rest;
        Some(Given { text, is_misplaced: start > 0 })
    }
}

impl Given<'_> {
    fn placement(&self, finding: Finding) -> Finding {
        match finding {
            Finding::Wrong(_) => finding,
            _ if self.is_misplaced => {
                Finding::Wrong("presentation error: a blank line comes before the answer".into())
            }
            _ => finding,
        }
    }
}

fn read<P: Presented>(case: &Case<P>, line: &str) -> Option<Claim<P::Solution>> {
    let (mut label, mut none) = (String::new(), "none");
    if let Origin::Judge = case.origin {
        P::judge_label(case.number, &mut label);
        none = P::JUDGE_NONE;
    }
    match line.strip_prefix(&label)? {
        answer if answer == none => Some(Claim::Unsolvable),
        answer => P::read_answer(answer),
    }
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}
