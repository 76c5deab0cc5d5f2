//! The way to the nearest goal that no agent has taken.

use state_space::{Meter, Result};

use super::paths::FlowPaths;
use crate::ghosts::model::{DistanceTable, Graph};
use crate::ghosts::work;

/// Distances to the goals that were free when it last looked. They only order the search, so stale
/// ones cost time and no more.
pub(super) struct Heuristic<'a> {
    pub graph: &'a Graph,
    distances: DistanceTable,
    /// The work spent when it last looked.
    measured: u64,
}

impl<'a> Heuristic<'a> {
    pub fn new(graph: &'a Graph, free: &[u32], meter: &mut Meter) -> Result<Self> {
        let distances = graph.distances_to(free, &[], meter)?;
        Ok(Self { graph, distances, measured: meter.spent() })
    }

    /// Looks again, once the search has done as much work as that takes.
    pub fn refresh(&mut self, flow: &FlowPaths, meter: &mut Meter) -> Result {
        if meter.spent() - self.measured >= work::touches(self.graph.cell_count()) {
            let free = self.graph.goals.iter().copied().filter(|&goal| !flow.is_taken(goal));
            *self = Self::new(self.graph, &free.collect::<Vec<_>>(), meter)?;
        }
        Ok(())
    }

    /// Beyond a one-way edge, a free goal may be in reach only by undoing flow. That comes last.
    pub fn distance(&self, cell: u32) -> u32 {
        self.distances.find(cell).unwrap_or(self.distances.reach as u32)
    }

    /// Whether `cell` is a goal, though perhaps only if that is free.
    pub fn is_goal(&self, cell: u32) -> bool {
        self.distance(cell) == 0
    }
}
