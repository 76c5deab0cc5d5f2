//! An answer as plain text: its line, and what `--show` adds.

use solvers::Verdict;

use crate::case::words::append;
use crate::case::{Origin, Presented, Solved};

/// Appends the plain answer, as the judge expects it if the case is the judge's.
pub fn answer_line<P: Presented>(solved: &Solved<P>, line: &mut String) {
    let for_judge = matches!(solved.case.origin, Origin::Judge);
    if for_judge {
        P::judge_label(solved.case.number, line);
    }
    match solved.outcome.verdict() {
        Verdict::Optimal(solution) => { append(line, format_args!("{}", P::answer(&solved.case.instance, solution))); }
        Verdict::Unsolvable(_) => line.push_str(if for_judge { P::JUDGE_NONE } else { "none" }),
        Verdict::Stopped { lower_bound, .. } => {
            line.push_str(&P::bounds(*lower_bound, solved.cost()));
        }
    }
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
