//! Methods that never take a move back, and so cope with any size.

mod approximation;
mod chain;
mod descent;
mod line;
mod reversed;

pub(crate) use approximation::approximate;
pub(crate) use chain::Chain;
pub(crate) use descent::descend;
pub(crate) use line::Line;
pub(crate) use reversed::unwind_runs;
