//! The fewest moves that sort a sequence: cut-and-pastes (transpositions), reversals, or both.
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
//!
//! A reversal turns a run round, and puts its items on the other strand:
//!
//! ```
//! use solvers::book::{Book, Instance, Move, Moves};
//! use solvers::{Budget, Problem};
//!
//! let genes = Instance::signed([1, -3, -2, 4])?.with_moves(Moves::Both);
//! let outcome = Book::default().solve(&genes, &Budget::unlimited());
//! assert_eq!(outcome.optimal().unwrap().moves(), [Move::Reversal([1, 3])]);
//! # Ok::<(), solvers::Invalid>(())
//! ```

mod bounds;
mod cases;
mod choices;
mod formats;
mod instance;
mod matching;
mod methods;
mod model;
mod pipeline;
mod reason;
mod replay;
mod search;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

use state_space::Budget;

pub use formats::{GeneOrders, GenomeOptions, Genomes, ListError, SharedGenes};
pub use instance::{Instance, Moves};
pub use methods::census::{CensusError, census};
pub use reason::Reason;
pub use replay::Replay;
pub use solution::{Move, Solution};

use crate::input::Result;
use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem, Solved};

crate::technique::techniques! {
    // The turns of the pipeline.
    LooseParts = "loose-parts",
    Beam = "beam",
    Neighbourhoods = "neighbourhoods",
    Exact = "exact",
    // Their special cases.
    Direct = "direct",
    Unwinding = "unwinding",
    Pockets = "pockets",
    Table = "table",
    Parts = "parts",
    ParityInSearch = "parity-in-search",
    LockedCycles = "locked-cycles",
    StrandsInSearch = "strands-in-search",
    Chords = "chords",
    SignedHurdles = "signed-hurdles",
    RootHurdles = "root-hurdles",
    HurdlesInBeam = "hurdles-in-beam",
    HurdlesInNeighbourhoods = "hurdles-in-neighbourhoods",
    DescentsOfMoves = "descents-of-moves",
}

type Findings = crate::Findings<Solution, Reason>;

/// The solver for sorting by transpositions and reversals.
#[derive(Debug, Default)]
pub struct Book {
    stack: search::Stack,
}

impl Sealed for Book {}

impl Problem for Book {
    type Instance = Instance;
    type Solution = Solution;
    type Reason = Reason;

    const NAME: &'static str = "book";
    const JUDGE_CASES: u64 = 20;
    const JUDGE_SIZE: u64 = 9;
    const TECHNIQUES: &'static [&'static str] = Technique::NAMES;

    fn read_strictly(file: &[u8]) -> Result<Vec<Instance>> {
        formats::strict::read(&String::from_utf8_lossy(file))
    }

    fn solve(&mut self, instance: &Instance, budget: &Budget) -> Solved<Self> {
        solve::solve(&mut self.stack, instance, &budget.started()).conclude::<Self>(instance)
    }

    fn solve_by_textbook(instance: &Instance, budget: &Budget) -> Result<Solved<Self>, Invalid> {
        Ok(methods::textbook::solve(instance, &budget.started())?
            .by("textbook")
            .conclude::<Self>(instance))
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

    fn generate_hard(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        cases::generate_hard(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        cases::shrink(instance)
    }
}
