//! Exact solvers for three problems, behind one trait, [`Problem`].

pub mod book;
pub mod ghosts;
mod input;
pub mod password;
mod problem;
mod random;

pub use input::{Cases, InputError};
pub use problem::{Invalid, Problem};
pub use state_space::{Budget, Cancel, Counters, Outcome, Stop, Verdict};
