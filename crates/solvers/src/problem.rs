//! What the three problems have in common.

use std::error::Error;
use std::fmt;
use std::io::BufRead;

use state_space::{Budget, Outcome};

use crate::input::{self, Cases, JudgeFormat};

/// A problem: how its cases are read, written, solved, verified, generated and shrunk.
///
/// A value of the implementing type is a solver. It keeps allocations from case to case, and
/// nothing that could change an answer. The trait is sealed.
pub trait Problem: Default + Send + sealed::Sealed + 'static {
    /// A case, valid by construction.
    type Instance: JudgeFormat + Clone + fmt::Debug + PartialEq + Send + Sync + 'static;
    /// A solution to a case.
    type Solution: Clone + fmt::Debug + Send + Sync + 'static;
    /// Why a case has no solution. The wording may change.
    type Reason: fmt::Display + fmt::Debug + Send + Sync + 'static;

    /// The name of the problem, in lower case.
    const NAME: &'static str;
    /// The most cases that the judge puts in a file.
    const JUDGE_CASES: u64;
    /// The largest size that the judge uses, as [`generate`](Self::generate) counts it.
    const JUDGE_SIZE: u64;

    /// Reads a judge file in UTF-8, a case at a time.
    fn read<'a>(source: impl BufRead + 'a) -> Cases<'a, Self> {
        Cases::new(source)
    }

    /// Writes a judge file that [`read`](Self::read) reads back.
    fn write(cases: &[Self::Instance]) -> Result<String, Invalid> {
        input::write(cases)
    }

    /// Finds a shortest solution, or proves that there is none, or reports the bounds reached
    /// when `budget` ran out. On one thread, a settled case always gets the same solution.
    ///
    /// Each solver counts its work, in the budget and the counters, in units that may change.
    fn solve(
        &mut self,
        instance: &Self::Instance,
        budget: &Budget,
    ) -> Outcome<Self::Solution, Self::Reason>;

    /// The steps, moves or digits of a solution.
    fn length(solution: &Self::Solution) -> u64;

    /// What [`solve`](Self::solve) minimises, and what its lower bound and its proof speak of.
    /// It is the length, unless the instance has another objective.
    fn cost(_instance: &Self::Instance, solution: &Self::Solution) -> u64 {
        Self::length(solution)
    }

    /// Replays a solution by the rules alone, and says what is wrong with it. Whether it is the
    /// shortest is not looked at.
    fn verify(instance: &Self::Instance, solution: &Self::Solution) -> Result<(), Invalid>;

    /// Makes case number `index` of the file for `seed`, the same on every machine but not in
    /// every version. It keeps the statement's guarantees, with `size` as the largest side, item
    /// count or modulus.
    fn generate(seed: u64, index: u64, size: u64) -> Result<Self::Instance, Invalid>;

    /// Cases that are simpler than this one, the boldest cuts first. They keep the statement's
    /// guarantees if it does, and shrinking again and again comes to an end.
    fn shrink(instance: &Self::Instance) -> impl Iterator<Item = Self::Instance>;
}

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// What is wrong with an instance or a solution, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(String);

impl Invalid {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Invalid {}
