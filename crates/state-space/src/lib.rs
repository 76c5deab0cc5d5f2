//! Shortest-path search with budgets, cancellation and proved bounds.

mod budget;
mod memory;
mod meter;
mod outcome;

pub use budget::{Budget, Cancel};
pub use memory::Reservation;
pub use meter::Meter;
pub use outcome::{Counters, Exhausted, Outcome, Stop, Verdict};
