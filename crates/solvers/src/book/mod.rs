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

mod bounds;
mod cases;
mod census;
mod effort;
mod formats;
mod instance;
mod known;
mod methods;
mod model;
mod reason;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

use state_space::{Budget, Outcome};

pub use census::{CensusError, census};
pub use formats::{GenomeOptions, Genomes, ListError};
pub use instance::Instance;
pub use reason::Reason;
pub use solution::Solution;

use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem};

/// The solver for sorting by transpositions.
#[derive(Debug, Default)]
pub struct Book {
    stack: methods::exact::Stack,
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
        cases::generate(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        cases::shrink(instance)
    }
}
