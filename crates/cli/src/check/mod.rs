//! `--check`: judges somebody's answers instead of printing ours.

mod answers;
mod finding;
mod output;
mod saved;

use std::collections::{BTreeMap, BTreeSet};

pub use answers::Answers;
pub use finding::{Finding, quoted};
pub use output::Output;
pub use saved::Saved;

use crate::args::SolveArgs;
use crate::case::words::counted;
use crate::case::{self, Case, Presented, Solved, Stream};
use crate::io::{Failure, Status, console, interrupt};
use crate::report;
use crate::run::{self, Limits, Worker};

/// Judges saved JSON or plain output.
pub fn run<P: Presented>(
    cases: Stream<'_, P>,
    answers: &Answers,
    args: &SolveArgs,
    limits: &Limits,
) -> Result<(), Failure> {
    if answers.is_json() {
        return saved(cases, saved::load(answers)?, args, limits);
    }
    // Only an answer that is unique spells its solution out.
    if args.valid_only && !P::UNIQUE {
        let cause = format!("{} holds no solutions for --valid-only to replay", answers.name);
        return Err(Failure::new(cause).with_remedy("save them with --json, or drop --valid-only"));
    }
    let cases = case::select(cases, args.case)?;
    let mut output = args
        .case
        .map_or(Output::new(&answers.text), |number| Output::of_one_case(&answers.text, number));
    let mut tally = Tally::new(args, limits);
    if args.valid_only {
        for case in cases {
            let case = case?;
            tally.add(&case.name(), &output.replay(&case));
        }
    } else {
        // A case is judged once it is known whether another follows.
        let mut judge = |solved: Solved<P>, is_last: bool| {
            tally.add_solved(&solved, &output.judge(&solved, is_last));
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
    args: &SolveArgs,
    limits: &Limits,
) -> Result<(), Failure> {
    let mut tally = Tally::new(args, limits);
    let mut unmatched = saved.keys().copied().collect::<BTreeSet<u64>>();
    let judge = |worker: &mut Worker<P>, case: Case<P>| {
        let (number, name) = (case.number, case.name());
        let Some(answer) = saved.get(&number) else {
            return (number, name, Finding::missing(), None);
        };
        let claim = answer.claim(&case.instance);
        let replayed = claim.as_ref().map_or_else(Finding::invalid, Finding::valid);
        if args.valid_only || (replayed.status() == Status::Wrong && !args.show) {
            return (number, name, replayed, None);
        }
        let solved = worker.solve(case);
        let finding = claim.map_or(replayed, |claim| Finding::compare(&solved, &claim));
        (number, name, finding, Some(solved))
    };
    let cases = case::select(cases, args.case)?;
    run::each_case(cases, limits, judge, |(number, name, finding, solved)| {
        unmatched.remove(&number);
        match solved {
            Some(solved) => tally.add_solved(&solved, &finding),
            None => tally.add(&name, &finding),
        }
    })?;
    let surplus = unmatched.first().filter(|_| args.case.is_none()).map(|number| {
        Finding::Wrong(format!("there is an answer to case {number}, which the input lacks"))
    });
    tally.finish(surplus);
    Ok(())
}

/// Prints each finding that needs attention, then the sum of them all.
struct Tally<'a> {
    args: &'a SolveArgs,
    limits: &'a Limits,
    counts: BTreeMap<(Status, &'static str), u64>,
}

impl<'a> Tally<'a> {
    fn new(args: &'a SolveArgs, limits: &'a Limits) -> Self {
        Self { args, limits, counts: BTreeMap::new() }
    }

    fn add(&mut self, name: &str, finding: &Finding) {
        *self.counts.entry((finding.status(), finding.word())).or_default() += 1;
        Self::announce(name, finding);
    }

    fn add_solved<P: Presented>(&mut self, solved: &Solved<P>, finding: &Finding) {
        self.add(&solved.case.name(), finding);
        match finding.status() {
            Status::Wrong if self.args.show => console::print(&(report::show(solved) + "\n")),
            Status::Unsettled => self.limits.note(solved),
            _ => {}
        }
    }

    fn announce(name: &str, finding: &Finding) {
        finding.status().raise();
        if let Some(details) = finding.details() {
            console::print(&format!("{name}: {details}\n"));
        }
    }

    /// `surplus` is what the answers hold beyond the last case.
    fn finish(self, surplus: Option<Finding>) {
        let surplus = surplus.filter(|_| !interrupt::happened());
        let mut parts: Vec<String> =
            self.counts.iter().map(|((_, word), count)| format!("{count} {word}")).collect();
        if let Some(finding) = surplus {
            Self::announce("after the last case", &finding);
            parts.push("but the answers go on after the last".into());
        }
        let cases = counted(self.counts.values().sum(), "case");
        let colon = if parts.is_empty() { "" } else { ": " };
        console::print(&format!("{cases} checked{colon}{}\n", parts.join(", ")));
    }
}
