//! Methods that never take a move back, and so cope with any size.

mod approximation;
mod descent;
mod reversed;

pub(crate) use approximation::approximate;
pub(crate) use descent::descend;
pub(crate) use reversed::unwind_runs;
