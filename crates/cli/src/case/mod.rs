//! An instance with its number and its origin, and the streams of them that commands work on.

mod presented;
pub mod words;

use std::io::Read;
use std::iter;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use solvers::{Budget, Outcome, Proof, Stop, Verdict};

pub use presented::{Checker, Claim, Loaded, Presented, Reading};

use crate::io::{Failure, Format, Result, Source, console};

/// The most bytes that a judge's case takes for each of its text: those of a map with no walls.
const GROWTH: u64 = 6;

pub struct Case<P: Presented> {
    /// Counted from 1.
    pub number: u64,
    pub instance: P::Instance,
    pub origin: Origin<P::Name>,
}

/// Where a case came from, which decides how its answer is printed.
#[derive(Clone)]
pub enum Origin<N> {
    Judge,
    Options,
    Named(N),
}

/// A case, and how it ended.
pub struct Solved<P: Presented> {
    pub case: Case<P>,
    pub outcome: Outcome<P::Solution, P::Reason>,
    /// A worker fills it in, where it is needed.
    pub time: Duration,
}

/// Cases, read as they are needed.
pub type Stream<'a, P> = Box<dyn Iterator<Item = Result<Case<P>>> + 'a>;

impl<P: Presented> Clone for Case<P> {
    fn clone(&self) -> Self {
        Self { number: self.number, instance: self.instance.clone(), origin: self.origin.clone() }
    }
}

impl<P: Presented> Case<P> {
    /// What messages call it.
    pub fn name(&self) -> String {
        format!("case {}{}", self.number, self.aside())
    }

    /// What follows its number: any name that it has, in brackets.
    pub fn aside(&self) -> String {
        match &self.origin {
            Origin::Judge | Origin::Options => String::new(),
            Origin::Named(name) => format!(" ({name})"),
        }
    }
}

impl<P: Presented> Solved<P> {
    /// Reports at once an outcome that contradicts itself.
    pub fn of(case: Case<P>, outcome: Outcome<P::Solution, P::Reason>) -> Self {
        if let (Some(Stop::Contradiction), Some(details)) = (outcome.stop(), outcome.proof()) {
            console::report_bug(format_args!("{}: {details}", case.name()));
        }
        Self { case, outcome, time: Duration::ZERO }
    }

    pub fn new(solver: &mut P, case: Case<P>, budget: &Budget) -> Self {
        let outcome = solver.solve(&case.instance, budget);
        Self::of(case, outcome)
    }

    /// For a case that came through [`for_textbook`].
    pub fn by_textbook(case: Case<P>, budget: &Budget) -> Self {
        let outcome = P::solve_by_textbook(&case.instance, budget).expect("the case is covered");
        Self::of(case, outcome)
    }

    /// The cost of the best solution found.
    pub fn cost(&self) -> Option<u64> {
        self.outcome.best().map(|solution| P::cost(&self.case.instance, solution))
    }

    /// Why no solution costs less than the lower bound.
    pub fn proof(&self) -> Option<&Proof> {
        self.lower_bound().and(self.outcome.proof())
    }

    /// No solution costs less. `None` if there is none at all.
    pub fn lower_bound(&self) -> Option<u64> {
        match self.outcome.verdict() {
            Verdict::Optimal(_) => self.cost(),
            Verdict::Unsolvable(_) => None,
            Verdict::Stopped { lower_bound, .. } => Some(*lower_bound),
        }
    }
}

/// The one case that options describe.
pub fn from_options<P: Presented>(instance: P::Instance) -> Stream<'static, P> {
    Box::new(iter::once(Ok(Case { number: 1, instance, origin: Origin::Options })))
}

/// The cases of a judge file, or of standard input.
pub fn from_judge_file<P: Presented>(
    path: Option<&Path>,
    is_strict: bool,
) -> Result<Stream<'static, P>> {
    if is_strict {
        return from_strict_file(path);
    }
    let mut source = Source::open(path)?;
    let start = if source.typed { Vec::new() } else { source.peek()? };
    let Source { name, typed, text, intake } = source;
    let mut cases = P::read(text);
    if typed {
        console::note("reading a judge file from the keyboard; for other ways, see --help");
        cases = cases.ignoring_the_rest();
    }
    let mut number = 0;
    Ok(Box::new(iter::from_fn(move || {
        intake.begin(GROWTH);
        let next = cases.next();
        cases.take_notes().iter().for_each(|note| console::note(format_args!("{name}: {note}")));
        number += 1;
        Some(match next? {
            Ok(instance) => Ok(Case { number, instance, origin: Origin::Judge }),
            Err(error) => Err(Format::Judge(P::NAME).explain(&name, &start, &error)),
        })
    })))
}

/// The numbers of `count` cases, or the one that is `chosen`, so that no other need be made.
/// For one past the end it is the last, which [`select`] will name.
pub fn numbers(count: u64, chosen: Option<u64>) -> RangeInclusive<u64> {
    chosen.map_or(1..=count, |number| number.min(count)..=number.min(count))
}

/// The same, once all of the file is seen to keep to the statement.
fn from_strict_file<P: Presented>(path: Option<&Path>) -> Result<Stream<'static, P>> {
    /// Several times what any statement allows, so a longer file has a breach within this.
    const LONGEST: u64 = 64 << 10;
    let Source { name, text, .. } = Source::open_undecoded(path)?;
    let mut file = Vec::new();
    let read = text.take(LONGEST).read_to_end(&mut file);
    read.map_err(|error| Failure::file("read", Path::new(&name), &error))?;
    let instances = P::read_strictly(&file).map_err(|error| Failure::input(&name, &error))?;
    let case = |(number, instance)| Ok(Case { number, instance, origin: Origin::Judge });
    Ok(Box::new((1..).zip(instances).map(case)))
}

/// The same cases, up to one that the textbook search does not cover.
pub fn for_textbook<P: Presented>(cases: Stream<'_, P>) -> Stream<'_, P> {
    let refuse = |cause: String| Failure::new(cause).with_remedy("drop --textbook");
    let no_search = Budget::unlimited().with_work(0).with_memory(0);
    Box::new(cases.map(move |case| {
        let case = case?;
        match P::solve_by_textbook(&case.instance, &no_search) {
            Ok(_) => Ok(case),
            Err(cause) => Err(refuse(format!("{}: {cause}", case.name()))),
        }
    }))
}

/// Only the case of that number, if one is given. Nothing after it is read.
pub fn select<P: Presented>(cases: Stream<'_, P>, number: Option<u64>) -> Result<Stream<'_, P>> {
    let Some(number) = number else { return Ok(cases) };
    let mut last = 0;
    for case in cases {
        let case = case?;
        if case.number == number {
            return Ok(Box::new(iter::once(Ok(case))));
        }
        last = case.number;
    }
    Err(Failure::new(match last {
        0 => format!("there is no case {number}: the input has none"),
        _ => format!("there is no case {number}: the last is case {last}"),
    }))
}

/// The same cases, once it is seen that there is just one.
pub fn single<'a, P: Presented>(mut cases: Stream<'a, P>, option: &str) -> Result<Stream<'a, P>> {
    let head: Vec<_> = cases.by_ref().take(2).collect();
    if head.is_empty() {
        return Err(Failure::new(format!("{option} takes one case, but the input has none")));
    } else if let [_, Ok(_)] = head[..] {
        let failure = Failure::new(format!("{option} takes one case, but the input has several"));
        return Err(failure.with_remedy("choose one with --case"));
    }
    Ok(Box::new(head.into_iter()))
}
