//! How every search ends.

mod path;
mod proof;

use std::convert::Infallible;
use std::error::Error;
use std::fmt;
use std::ops::AddAssign;

pub use path::Path;
pub use proof::Proof;

/// What a search concluded, and the work that it took.
///
/// `S` is a solution, `R` the reason why there is none, and `C` the type of costs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome<S, R = Exhausted, C = u64> {
    verdict: Verdict<S, R, C>,
    counters: Counters,
    proof: Option<Proof>,
    work: Vec<(&'static str, u64)>,
}

/// The three ways for a search to end. Giving up is not the same as finding nothing.
///
/// It will gain no variant and no field, so it can be matched in full. Further facts go in
/// [`Outcome`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<S, R = Exhausted, C = u64> {
    /// A solution, with the proof that none is shorter.
    Optimal(S),
    /// There is no solution.
    Unsolvable(R),
    /// A limit ended the search.
    Stopped {
        /// Which limit.
        stop: Stop,
        /// No solution costs less than this.
        lower_bound: C,
        /// The best that was found, as each search describes it.
        best: Option<S>,
    },
}

impl<S, R, C> Outcome<S, R, C> {
    /// Pairs a verdict with its counters.
    pub fn new(verdict: Verdict<S, R, C>, counters: Counters) -> Self {
        Self { verdict, counters, proof: None, work: Vec::new() }
    }

    /// Adds the reason for the lower bound.
    pub fn with_proof(self, proof: Proof) -> Self {
        Self { proof: Some(proof), ..self }
    }

    /// Adds the name of each method that took part, and the work that it had.
    pub fn with_work(self, work: Vec<(&'static str, u64)>) -> Self {
        Self { work, ..self }
    }

    /// The work of each method, from a search that has several. The engines of this crate give none.
    pub fn work(&self) -> &[(&'static str, u64)] {
        &self.work
    }

    /// Why no solution is cheaper than the optimum, or than the lower bound of a stopped search.
    /// The engines of this crate give none: theirs is always that they saw every cheaper state.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// What the search concluded.
    pub fn verdict(&self) -> &Verdict<S, R, C> {
        &self.verdict
    }

    /// What the search concluded, by value.
    pub fn into_verdict(self) -> Verdict<S, R, C> {
        self.verdict
    }

    /// The solution, if it is proved to be the shortest.
    pub fn optimal(&self) -> Option<&S> {
        if let Verdict::Optimal(solution) = &self.verdict { Some(solution) } else { None }
    }

    /// The same, by value.
    pub fn into_optimal(self) -> Option<S> {
        if let Verdict::Optimal(solution) = self.verdict { Some(solution) } else { None }
    }

    /// The optimal solution, or the best that a stopped search found. From A* that may be only the
    /// start of one: ask [`Path::reaches_goal`](crate::Path::reaches_goal).
    pub fn best(&self) -> Option<&S> {
        match &self.verdict {
            Verdict::Stopped { best, .. } => best.as_ref(),
            Verdict::Optimal(_) | Verdict::Unsolvable(_) => self.optimal(),
        }
    }

    /// The same, by value.
    pub fn into_best(self) -> Option<S> {
        match self.verdict {
            Verdict::Optimal(solution) => Some(solution),
            Verdict::Stopped { best, .. } => best,
            Verdict::Unsolvable(_) => None,
        }
    }

    /// The limit that ended the search, if one did.
    pub fn stop(&self) -> Option<Stop> {
        if let Verdict::Stopped { stop, .. } = self.verdict { Some(stop) } else { None }
    }

    /// The work done.
    pub fn counters(&self) -> Counters {
        self.counters
    }
}

impl<S, C> Verdict<S, Infallible, C> {
    /// What an exploration has `found`. One that stopped at its cap has all that was asked for.
    pub(crate) fn explored(found: S, stopped: Option<(Stop, C)>) -> Self {
        match stopped {
            None | Some((Stop::Cost, _)) => Self::Optimal(found),
            Some((stop, lower_bound)) => Self::Stopped { stop, lower_bound, best: Some(found) },
        }
    }
}

/// Why an engine found no solution: it saw every state in reach, and none is a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exhausted;

impl fmt::Display for Exhausted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("no state in reach is a goal")
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The deadline passed.
    Time,
    /// The steps ran out.
    Work,
    /// More memory was needed than was left.
    Memory,
    /// Every path that is left costs more than the [cap](crate::Space::with_cap).
    Cost,
    /// The cancel flag was raised.
    Cancelled,
    /// The best solution is proved to be within the [tolerance](crate::Budget::with_tolerance).
    CloseEnough,
    /// A solution failed its replay, or beat a proved bound. That is a bug in the search, so no
    /// bound is claimed. The engines of this crate never end so.
    Contradiction,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Work => "the work limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cost => "the cap on cost was reached",
            Self::Cancelled => "the search was cancelled",
            Self::CloseEnough => "the solution is as close to the optimum as was asked",
            Self::Contradiction => "the search contradicted itself",
        })
    }
}

impl Error for Stop {}

/// The result of work that a limit may stop.
pub type Result<T = (), E = Stop> = std::result::Result<T, E>;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// States whose successors were asked for. A state that is reopened counts again.
    pub expanded: u64,
    /// Successors produced, those already seen included.
    pub generated: u64,
}

impl Counters {
    /// Counters with these values.
    pub fn new(expanded: u64, generated: u64) -> Self {
        Self { expanded, generated }
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}
