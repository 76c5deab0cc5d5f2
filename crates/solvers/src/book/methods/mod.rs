//! The ways to find moves.

pub(super) mod beam;
pub(super) mod exact;
pub(super) mod greedy;
pub(super) mod opening;
pub(super) mod repair;
