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

mod digits;
mod format;
mod generate;
mod instance;
mod shrink;
mod solution;
mod solve;
mod verify;

use state_space::{Budget, Outcome};

use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem};
pub use instance::Instance;
pub use solution::{Reason, Solution};

/// The solver. Of the shortest multiples it finds the smallest, so the solution is unique.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Password {}

impl Sealed for Password {}

impl Problem for Password {
    type Instance = Instance;
    type Solution = Solution;
    type Reason = Reason;

    const NAME: &'static str = "password";
    const JUDGE_CASES: u64 = 300;
    const JUDGE_SIZE: u64 = 5000;

    fn solve(&mut self, instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
        solve::solve(instance, budget)
    }

    fn length(solution: &Solution) -> u64 {
        solution.length()
    }

    fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
        verify::verify(instance, solution)
    }

    fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        generate::generate(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        shrink::shrink(*instance)
    }
}
