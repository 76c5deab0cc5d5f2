//! The smallest multiple of a number that is written with given digits.
//!
//! ```
//! use solvers::password::{Instance, Password};
//! use solvers::{Budget, Problem};
//!
//! let instance = Instance::new(22, 10, [0, 1, 7])?;
//! let outcome = Password::default().solve(&instance, &Budget::unlimited());
//! assert_eq!(outcome.optimal().unwrap().to_string(), "110");
//! # Ok::<(), solvers::Invalid>(())
//! ```
//!
//! The usual search keeps every remainder, which rules out a large modulus. Here the last digits
//! settle at once whether there is an answer. With one digit its length is a multiplicative order.
//! Otherwise the high and the low digits meet in the middle, in less than the square root of the
//! modulus, or the digits are filled in by columns where the modulus is like 10<sup>12</sup> - 1.

mod bounds;
mod cases;
mod digits;
mod formats;
mod instance;
mod methods;
mod model;
mod reason;
mod schedule;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

use state_space::{Bfs, Budget};

use crate::input::Result;
use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem, Solved};
pub use formats::moduli::Moduli;
pub use instance::Instance;
use methods::meet_in_the_middle::MeetInTheMiddle;
pub use reason::Reason;
pub use solution::Solution;

type Findings = crate::Findings<Solution, Reason>;

/// The solver. Of the shortest multiples it finds the smallest, so the solution is unique.
#[derive(Debug, Default)]
pub struct Password {
    meet_in_the_middle: MeetInTheMiddle,
    remainders: Bfs<u64>,
}

impl Sealed for Password {}

impl Problem for Password {
    type Instance = Instance;
    type Solution = Solution;
    type Reason = Reason;

    const NAME: &'static str = "password";
    const JUDGE_CASES: u64 = 300;
    const JUDGE_SIZE: u64 = 5000;

    fn read_strictly(file: &[u8]) -> Result<Vec<Instance>> {
        formats::strict::read(&String::from_utf8_lossy(file))
    }

    fn solve(&mut self, instance: &Instance, budget: &Budget) -> Solved<Self> {
        solve::solve(self, instance, &budget.started()).conclude::<Self>(instance)
    }

    fn solve_by_textbook(instance: &Instance, budget: &Budget) -> Result<Solved<Self>, Invalid> {
        Ok(solve::by_textbook(instance, &budget.started()).conclude::<Self>(instance))
    }

    fn length(solution: &Solution) -> u64 {
        solution.length()
    }

    fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
        verify::verify(instance, solution)
    }

    fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        cases::generate::generate(seed, index, size)
    }

    fn generate_hard(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        cases::generate::generate_hard(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        cases::shrink::shrink(*instance)
    }
}
