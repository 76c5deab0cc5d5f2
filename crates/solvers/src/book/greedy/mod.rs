//! Methods that never take a move back, and so cope with any size.

mod approximation;
mod chain;
mod descent;
mod line;
mod reversed;

pub(super) use approximation::approximate;
pub(super) use chain::Chain;
pub(super) use descent::descend;
pub(super) use line::Line;
pub(super) use reversed::unwind_runs;
