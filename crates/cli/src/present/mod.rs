//! How each problem's answers look: as a line, step by step, and as JSON.

mod book;
mod ghosts;
mod password;
mod record;

use std::fmt::{self, Display, Write};

use solvers::{Problem, Verdict};

pub use record::{CensusRecord, Record, Standing};

use crate::case::Origin;
use crate::solved::Solved;

/// What the command needs to know of a problem, beyond how to solve it.
pub trait Presented: Problem {
    /// What a solution's length counts, in the singular.
    const UNIT: &'static str;
    /// What the judge expects for a case with no solution.
    const JUDGE_NONE: &'static str;

    /// Roughly the memory that an instance holds.
    fn bytes(instance: &Self::Instance) -> usize;

    /// What to tell someone whose "judge file" starts with these bytes, and cannot be read.
    fn other_format(_start: &[u8]) -> Option<&'static str> {
        None
    }

    /// What the judge expects before the answer, on its line.
    fn judge_label(_number: u64, _line: &mut String) {}

    /// The answer that a solution gives.
    fn answer(solution: &Self::Solution) -> impl Display {
        Self::length(solution)
    }

    /// Reads what [`answer`](Self::answer) or [`bounds`](Self::bounds) writes.
    fn read_answer(text: &str) -> Option<Claim<Self::Solution>> {
        Some(match text.split_once("..") {
            None => Claim::Length(number(text)?),
            Some((lower, "")) => Claim::Bounds { lower: number(lower)?, upper: None },
            Some((lower, upper)) => {
                Claim::Bounds { lower: number(lower)?, upper: Some(number(upper)?) }
            }
        })
    }

    /// What stands for the answer of an unsettled case.
    fn bounds(lower_bound: u64, best: Option<u64>) -> String {
        match best {
            Some(best) => format!("{lower_bound}..{best}"),
            None => format!("{lower_bound}.."),
        }
    }

    /// Whether only one of the shortest solutions is right.
    const UNIQUE: bool = false;

    /// The solution step by step, in indented lines.
    fn show(instance: &Self::Instance, solution: &Self::Solution) -> String;

    /// Fills in the fields that hold a solution.
    fn save(solution: &Self::Solution, record: &mut Record);

    /// The solution in those fields, if there is one, or why they hold none.
    fn load(record: &Record) -> Result<Option<Self::Solution>, String>;
}

/// What somebody says of a case.
pub enum Claim<S> {
    Solution(S),
    Length(u64),
    Bounds { lower: u64, upper: Option<u64> },
    Unsolvable,
}

/// Appends the plain answer, as the judge expects it if the case is the judge's.
pub fn answer_line<P: Presented>(solved: &Solved<P>, line: &mut String) {
    let for_judge = matches!(solved.case.origin, Origin::Judge);
    if for_judge {
        P::judge_label(solved.case.number, line);
    }
    match solved.outcome.verdict() {
        Verdict::Optimal(solution) => append(line, format_args!("{}", P::answer(solution))),
        Verdict::Unsolvable(_) => line.push_str(if for_judge { P::JUDGE_NONE } else { "none" }),
        Verdict::Stopped { lower_bound, best, .. } => {
            line.push_str(&P::bounds(*lower_bound, best.as_ref().map(P::length)));
        }
    }
}

/// A count with its noun: `1 step`, `7 steps`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number as we write it: no sign, and no leading zero.
fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|number: &u64| number.to_string() == text)
}

fn append(text: &mut String, more: fmt::Arguments<'_>) {
    text.write_fmt(more).expect("a string takes any text");
}

/// The solution step by step, or why there is none.
pub fn show<P: Presented>(solved: &Solved<P>) -> String {
    match solved.outcome.verdict() {
        Verdict::Optimal(solution) => P::show(&solved.case.instance, solution),
        Verdict::Unsolvable(reason) => format!("  No solution: {reason}.\n"),
        Verdict::Stopped { best: None, .. } => "  No solution was found in the limits.\n".into(),
        Verdict::Stopped { best: Some(solution), .. } => {
            let steps = P::show(&solved.case.instance, solution);
            format!("  The best found, not proved the shortest:\n{steps}")
        }
    }
}
