//! What the bounds and the methods share.

pub(super) mod bounds;
pub(super) mod crowd;
pub(super) mod distances;
pub(super) mod graph;
pub(super) mod plan;
pub(super) mod routing;
