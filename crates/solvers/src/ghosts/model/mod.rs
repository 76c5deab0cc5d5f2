//! What the problem is, as the bounds and the methods see it.

mod adjacency;
pub(super) mod chokepoints;
mod conflict;
mod crowd;
mod distances;
mod graph;
mod lattice;
pub(super) mod plan;
pub(super) mod retime;

/// What is known of an instance so far. Every method, on any thread, reads it and adds to it.
pub(super) type Bounds<'b> = crate::anytime::Bounds<'b, plan::Plan, super::Reason>;

pub(super) use adjacency::Adjacency;
pub(super) use chokepoints::{Chokepoint, Corridor, WIDEST, walk};
pub(super) use conflict::{Claim, Step};
pub(super) use crowd::Crowd;
pub(super) use distances::{DistanceTable, Distances, UNREACHABLE};
pub(super) use graph::Graph;
pub(super) use lattice::{GridCrowd, Lattice};
pub(super) use plan::{Plan, arrival, cell_at, prolonged, step_at};
