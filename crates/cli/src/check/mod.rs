//! `--check`: judges somebody's answers instead of printing ours.

mod answers;
mod certificate;
mod finding;
mod output;
mod saved;
mod tally;

use std::collections::BTreeSet;

pub use answers::Answers;
pub use finding::{Finding, quoted};
pub use output::Output;
pub use saved::{ByCase, Saved};
use tally::{Judged, Ours, Tally};

use solvers::ghosts::Certified;

use crate::args::SolveArgs;
use crate::case::{self, Case, Claim, Origin, Presented, Reading, Stream};
use crate::io::{Failure, Result, console};
use crate::report::Export;
use crate::run::{self, Limits, Worker};

/// Judges saved JSON or plain output. A `drawing` is made of their solution.
pub fn run<P: Presented>(
    cases: Stream<'_, P>,
    answers: &Answers,
    drawing: Option<Export<P>>,
    args: &SolveArgs,
    limits: &Limits,
) -> Result {
    if answers.is_json() {
        return saved(cases, saved::load(answers)?, drawing, args, limits);
    } else if answers.is_empty() {
        return saved(cases, ByCase::new(), drawing, args, limits);
    }
    // Only an answer that is unique spells its solution out.
    let replays = (args.valid_only && !P::UNIQUE).then_some("--valid-only");
    if let Some(option) = replays.or(drawing.map(|drawing| drawing.option)) {
        let cause = format!("{} holds no solutions for {option} to replay", answers.name);
        let remedy = format!("save them with --json, or drop {option}");
        return Err(Failure::new(cause).with_remedy(remedy));
    }
    plain(case::select(cases, args.case)?, &answers.text, Tally::new::<P>(args, limits, false))
}

fn plain<P: Presented>(cases: Stream<'_, P>, text: &str, mut tally: Tally) -> Result {
    let Tally { args, limits, .. } = tally;
    let mut output =
        args.case.map_or(Output::new(text), |number| Output::of_one_case(text, number));
    let last_answered = args.case.map_or(0, |number| number - 1) + output.lines();
    let work = |worker: &mut Worker<P>, case: Case<P>| {
        // A contestant is told what was expected, and may have printed several answers on a line.
        let is_needed = case.number <= last_answered || matches!(case.origin, Origin::Judge);
        match !args.valid_only && (is_needed || args.show) {
            true => Ours::Solved(worker.solve(case)),
            false => Ours::Unsolved(case),
        }
    };
    // A case is judged once it is known whether another follows.
    let mut judge = |ours: Ours<P>, is_last: bool| {
        let finding = match &ours {
            Ours::Unsolved(case) => output.replay(case),
            Ours::Solved(solved) if args.strict => output.judge_strictly(solved, is_last),
            Ours::Solved(solved) => output.judge(solved, is_last),
        };
        tally.add(&Judged { ours, finding, value: output.value, certified: None });
    };
    let mut held = None;
    let read = run::each_case(cases, limits, work, |ours| {
        held.replace(ours).into_iter().for_each(|earlier| judge(earlier, false));
    });
    held.into_iter().for_each(|last| judge(last, true));
    read?;
    tally.finish(output.surplus());
    Ok(())
}

/// Judges solutions that were saved under their cases' numbers.
pub fn saved<P: Presented>(
    cases: Stream<'_, P>,
    saved: ByCase<P>,
    drawing: Option<Export<P>>,
    args: &SolveArgs,
    limits: &Limits,
) -> Result {
    let mut cases = case::select(cases, args.case)?;
    if let Some(drawing) = &drawing {
        cases = case::single(cases, drawing.option)?;
    }
    let mut tally = Tally::new::<P>(args, limits, drawing.iter().any(Export::is_standard_output));
    let mut unmatched = saved.keys().copied().collect::<BTreeSet<u64>>();
    let work = |worker: &mut Worker<P>, case: Case<P>| {
        let answer = saved.get(&case.number).map(Box::as_ref);
        if let Some(drawing) = &drawing {
            let claim = answer.and_then(|answer| answer.read(&case.instance).ok());
            drawing.write(&case, claim.as_ref().and_then(Claim::solution));
        }
        match answer.map_or(Reading::Same, |answer| answer.reading(&case)) {
            Reading::Same => judge(worker, case, answer, args),
            Reading::Doubtful => excuse(judge(worker, case, answer, args)),
            Reading::Other(how) => {
                unconfirmed(case, format!("its input now reads otherwise: {how}"))
            }
        }
    };
    run::each_case(cases, limits, work, |judged| {
        unmatched.remove(&judged.ours.case().number);
        tally.add(&judged);
    })?;
    let surplus = unmatched.first().filter(|_| args.case.is_none()).map(|number| {
        Finding::Wrong(format!("there is an answer to case {number}, which the input lacks"))
    });
    tally.finish(surplus);
    Ok(())
}

/// Reports that the answers to these cases cannot be judged, and why.
pub fn none<P: Presented>(
    cases: impl Iterator<Item = Case<P>>,
    why: &str,
    args: &SolveArgs,
    limits: &Limits,
) {
    let mut tally = Tally::new::<P>(args, limits, false);
    cases.for_each(|case| tally.add(&unconfirmed(case, why.to_owned())));
    tally.finish(None);
}

fn unconfirmed<P: Presented>(case: Case<P>, why: String) -> Judged<P> {
    Judged {
        ours: Ours::Unsolved(case),
        finding: Finding::Unconfirmed(why),
        value: None,
        certified: None,
    }
}

/// An answer that may be to another case is not wrong.
fn excuse<P: Presented>(judged: Judged<P>) -> Judged<P> {
    let Finding::Wrong(details) = &judged.finding else { return judged };
    let why = format!(
        "its input may now read otherwise, for as it reads now the answer fails ({details})"
    );
    Judged { finding: Finding::Unconfirmed(why), ..judged }
}

fn judge<P: Presented>(
    worker: &mut Worker<P>,
    case: Case<P>,
    answer: Option<&dyn Saved<P>>,
    args: &SolveArgs,
) -> Judged<P> {
    let claim =
        answer.ok_or_else(Finding::missing).and_then(|answer| answer.replay(&case.instance));
    let value = claim.as_ref().ok().and_then(|claim| finding::value::<P>(&case.instance, claim));
    let mut certified = None;
    if let (Ok(claim), Some(text)) = (&claim, answer.and_then(Saved::certificate)) {
        match certificate::confirm(worker, &case.instance, value, text, !args.valid_only) {
            Ok(shown) => certified = shown,
            Err(Finding::Unconfirmed(why)) if !args.valid_only => {
                console::note(format_args!("{}: {why}", case.name()));
            }
            Err(finding) => {
                return Judged { ours: Ours::Unsolved(case), finding, value, certified };
            }
        }
        let none = matches!(claim, Claim::Unsolvable).then_some(Certified::Unsolvable);
        let settling = value.map(Certified::Bound).or(none);
        if let Some(finding) = settling.zip(certified).and_then(Finding::by_certificate) {
            return Judged { ours: Ours::Unsolved(case), finding, value, certified };
        }
    }
    // Our own result is of no use against an answer that fails by itself, but to be reported.
    let is_needed = match (&claim, answer) {
        (Ok(_), _) => true,
        (Err(Finding::Unconfirmed(_)), Some(answer)) if answer.has_figures() => true,
        (Err(_), _) => args.show || (args.wants_records() && answer.is_some()),
    };
    if args.valid_only || !is_needed {
        let finding = claim.map_or_else(|finding| finding, |claim| Finding::valid(&claim));
        return Judged { ours: Ours::Unsolved(case), finding, value, certified };
    }
    let solved = worker.solve(case);
    let refuted = || answer?.confirm_by(&solved).err().map(Finding::invalid);
    let finding = match claim.map(|claim| Finding::compare(&solved, &claim)) {
        Ok(finding @ Finding::Bug(_)) | Err(finding @ Finding::Wrong(_)) => finding,
        Ok(finding) | Err(finding) => refuted().unwrap_or(finding),
    };
    let ours = solved.cost().map(Certified::Bound).zip(certified);
    let bug = ours.and_then(Finding::by_certificate).filter(|it| matches!(it, Finding::Bug(_)));
    Judged { ours: Ours::Solved(solved), finding: bug.unwrap_or(finding), value, certified }
}
