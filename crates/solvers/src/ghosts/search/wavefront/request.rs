//! What a search is asked for.

use super::Occupancy;
use crate::ghosts::model::GridCrowd;

/// Where a way leads.
#[derive(Clone, Copy)]
pub enum Target {
    /// To the goal of this agent.
    Goal(usize),
    /// To a cell, which should be near, as no distances to it are known.
    Cell(u32),
}

#[derive(Clone, Copy)]
pub struct Request<'r> {
    pub source: u32,
    pub target: Target,
    /// The first and the last time at which the agent may appear on the source.
    pub departure: [usize; 2],
    /// The first and the last time at which it is of use on the target.
    pub arrival: [usize; 2],
    /// Tiles are dropped that lie so many steps behind the leading one. That may miss a detour.
    pub depth: usize,
    /// For each tile, the squares that may not be left to the east, west, south and north. It may
    /// be empty.
    pub one_way: &'r [[u64; 4]],
}

impl Request<'_> {
    /// The whole path of `agent`, which must be on its goal for good by `deadline`.
    pub fn path(crowd: GridCrowd, occupancy: &Occupancy, agent: usize, deadline: usize) -> Self {
        let graph = crowd.graph;
        Self {
            source: graph.starts[agent],
            target: Target::Goal(agent),
            departure: [0, 0],
            arrival: [occupancy.free_from(graph.goals[agent], graph.rules.headway()), deadline],
            depth: usize::MAX,
            one_way: &[],
        }
    }

    pub(super) fn target_cell(&self, crowd: GridCrowd) -> u32 {
        match self.target {
            Target::Goal(agent) => crowd.graph.goals[agent],
            Target::Cell(cell) => cell,
        }
    }
}
