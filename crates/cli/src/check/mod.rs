//! `--check`: judges somebody's answers instead of printing ours.

mod answers;
mod finding;
mod output;
mod saved;
mod tally;

use std::collections::{BTreeMap, BTreeSet};

pub use answers::Answers;
pub use finding::{Finding, quoted};
pub use output::Output;
pub use saved::Saved;
use tally::{Judged, Ours, Tally};

use crate::args::SolveArgs;
use crate::case::{self, Case, Claim, Presented, Solved, Stream};
use crate::io::Failure;
use crate::report::Export;
use crate::run::{self, Limits, Worker};

/// Judges saved JSON or plain output. A `drawing` is made of their solution.
pub fn run<P: Presented>(
    cases: Stream<'_, P>,
    answers: &Answers,
    drawing: Option<Export<P>>,
    args: &SolveArgs,
    limits: &Limits,
) -> Result<(), Failure> {
    if answers.is_json() {
        return saved(cases, saved::load(answers)?, drawing, args, limits);
    }
    // Only an answer that is unique spells its solution out.
    let replays = (args.valid_only && !P::UNIQUE).then_some("--valid-only");
    if let Some(option) = replays.or(drawing.map(|drawing| drawing.option)) {
        let cause = format!("{} holds no solutions for {option} to replay", answers.name);
        return Err(
            Failure::new(cause).with_remedy(format!("save them with --json, or drop {option}"))
        );
    }
    plain(case::select(cases, args.case)?, &answers.text, args, limits)
}

fn plain<P: Presented>(
    cases: Stream<'_, P>,
    text: &str,
    args: &SolveArgs,
    limits: &Limits,
) -> Result<(), Failure> {
    let mut output =
        args.case.map_or(Output::new(text), |number| Output::of_one_case(text, number));
    let mut tally = Tally::new::<P>(args, limits, false);
    if args.valid_only {
        for case in cases {
            let case = case?;
            let finding = output.replay(&case);
            tally.add(&Judged { ours: Ours::Unsolved(case), finding, value: output.value() });
        }
    } else {
        // A case is judged once it is known whether another follows.
        let mut judge = |solved: Solved<P>, is_last: bool| {
            let judge = if args.strict { Output::judge_strictly } else { Output::judge };
            let finding = judge(&mut output, &solved, is_last);
            tally.add(&Judged { ours: Ours::Solved(solved), finding, value: output.value() });
        };
        let mut held = None;
        let read = run::each_case(cases, limits, Worker::solve, |solved| {
            held.replace(solved).into_iter().for_each(|earlier| judge(earlier, false));
        });
        held.into_iter().for_each(|last| judge(last, true));
        read?;
    }
    tally.finish(output.surplus());
    Ok(())
}

/// Judges solutions that were saved under their cases' numbers.
pub fn saved<P: Presented>(
    cases: Stream<'_, P>,
    saved: BTreeMap<u64, Saved<P>>,
    drawing: Option<Export<P>>,
    args: &SolveArgs,
    limits: &Limits,
) -> Result<(), Failure> {
    let mut cases = case::select(cases, args.case)?;
    if let Some(drawing) = &drawing {
        cases = case::single(cases, drawing.option)?;
    }
    let mut tally = Tally::new::<P>(args, limits, drawing.iter().any(Export::is_standard_output));
    let mut unmatched = saved.keys().copied().collect::<BTreeSet<u64>>();
    let work = |worker: &mut Worker<P>, case: Case<P>| {
        let answer = saved.get(&case.number);
        if let Some(drawing) = &drawing {
            let claim = answer.and_then(|answer| answer.read(&case.instance).ok());
            drawing.write(&case.instance, claim.as_ref().and_then(Claim::solution));
        }
        judge(worker, case, answer, args)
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

fn judge<P: Presented>(
    worker: &mut Worker<P>,
    case: Case<P>,
    answer: Option<&Saved<P>>,
    args: &SolveArgs,
) -> Judged<P> {
    let claim =
        answer.ok_or_else(Finding::missing).and_then(|answer| answer.replay(&case.instance));
    let value = claim.as_ref().ok().and_then(|claim| finding::value::<P>(&case.instance, claim));
    // Our own result is of no use against an answer that fails by itself, but to be shown.
    if args.valid_only || (claim.is_err() && !args.show && !args.wants_records()) {
        let finding = claim.map_or_else(|finding| finding, |claim| Finding::valid(&claim));
        return Judged { ours: Ours::Unsolved(case), finding, value };
    }
    let solved = worker.solve(case);
    let finding = claim.map_or_else(|finding| finding, |claim| Finding::compare(&solved, &claim));
    Judged { ours: Ours::Solved(solved), finding, value }
}
