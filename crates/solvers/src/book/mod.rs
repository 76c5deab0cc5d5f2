//! The fewest cut-and-pastes that sort a sequence: the transposition distance.
//!
//! ```
//! use solvers::book::{Book, Instance};
//! use solvers::{Budget, Problem};
//!
//! let order = Instance::new([2, 4, 1, 5, 3, 6])?;
//! let outcome = Book::default().solve(&order, &Budget::unlimited());
//! assert_eq!(outcome.optimal().map(Book::length), Some(2));
//! # Ok::<(), solvers::Invalid>(())
//! ```

mod beam;
mod bounds;
mod census;
mod effort;
mod exact;
mod format;
mod generate;
mod genomes;
mod graph;
mod greedy;
mod instance;
mod lists;
mod names;
mod opening;
mod reason;
mod repair;
mod shrink;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

use state_space::{Budget, Outcome};

pub use census::{CensusError, census};
pub use genomes::{GenomeOptions, Genomes};
pub use instance::Instance;
pub use lists::ListError;
pub use reason::Reason;
pub use solution::Solution;

use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem};

/// The solver for sorting by transpositions.
#[derive(Debug, Default)]
pub struct Book {
    stack: exact::Stack,
}

impl Sealed for Book {}

impl Problem for Book {
    type Instance = Instance;
    type Solution = Solution;
    type Reason = Reason;

    const NAME: &'static str = "book";
    const JUDGE_CASES: u64 = 20;
    const JUDGE_SIZE: u64 = 9;

    fn solve(&mut self, instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
        solve::solve(self, instance, budget)
    }

    fn length(solution: &Solution) -> u64 {
        solution.moves().len() as u64
    }

    fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
        verify::verify(instance, solution)
    }

    fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        generate::generate(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        shrink::shrink(instance)
    }
}
