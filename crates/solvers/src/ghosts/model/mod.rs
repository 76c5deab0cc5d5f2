//! What the bounds and the methods share.

pub(super) mod conflict;
pub(super) mod crowd;
pub(super) mod distances;
pub(super) mod graph;
pub(super) mod joint;
pub(super) mod method;
pub(super) mod plan;
pub(super) mod retime;
pub(super) mod routing;
pub(super) mod wavefront;

/// What is known of an instance so far. Every method, on any thread, reads it and adds to it.
pub(super) type Bounds<'b> = crate::anytime::Bounds<'b, plan::Plan, super::Reason>;
