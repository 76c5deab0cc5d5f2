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
        Verdict::Optimal(solution) => {
            append(line, format_args!("{}", P::answer(&solved.case.instance, solution)));
        }
        Verdict::Unsolvable(_) => line.push_str(if for_judge { P::JUDGE_NONE } else { "none" }),
        Verdict::Stopped { lower_bound, .. } => {
            line.push_str(&P::bounds(*lower_bound, solved.cost()));
        }
    }
}

/// The solution step by step and why none is cheaper, or why there is none.
pub fn show<P: Presented>(solved: &Solved<P>) -> String {
    let steps = |solution| P::show(&solved.case.instance, solution);
    let (mut text, claim) = match solved.outcome.verdict() {
        Verdict::Unsolvable(reason) => return format!("  No solution: {reason}.\n"),
        Verdict::Optimal(solution) => (steps(solution), "Optimal".to_owned()),
        Verdict::Stopped { best, lower_bound, .. } => {
            let text = match best {
                Some(best) => format!("  The best found, not proved optimal:\n{}", steps(best)),
                None => "  No solution was found in the limits.\n".into(),
            };
            (text, format!("At least {}", P::worded_cost(&solved.case.instance, *lower_bound)))
        }
    };
    if let Some(proof) = solved.proof() {
        append(&mut text, format_args!("  {claim}: {proof}.\n"));
    }
    text
}
