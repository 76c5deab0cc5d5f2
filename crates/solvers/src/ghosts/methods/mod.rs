//! Ways to find a plan.

pub(super) mod hasten;
pub(super) mod joint;
pub(super) mod lacam;
pub(super) mod negotiation;
