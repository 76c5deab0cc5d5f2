//! The fewest simultaneous steps that bring agents to their goals.
//!
//! In one step every agent waits or moves to a side neighbour. No two may share a cell or exchange
//! cells; one may follow another, and a ring of them may rotate. An agent may leave its goal and
//! return. This is multi-agent path finding, with the makespan as the cost.

mod drawing;
mod format;
mod generate;
mod graph;
mod instance;
mod joint;
mod scenario;
mod shrink;
mod solution;
#[cfg(test)]
mod tests;
mod verify;
mod visualizer;

pub use grid_core::{Grid, Position};
pub use instance::Instance;
pub use scenario::Scenario;
pub use solution::Solution;
