//! A plan as the methods pass it to one another.

use std::ops::Deref;

use grid_core::Position;
use state_space::{Budget, Reservation, Result};

use super::{Graph, Step};
use crate::ghosts::{Instance, Objective, Solution};

/// Paths of cells that do not conflict, each ending when its agent arrives for good.
pub struct Plan {
    paths: Vec<Vec<u32>>,
    makespan: usize,
    _memory: Reservation,
}

impl Plan {
    /// Copies `paths`, of which none has more than `steps` steps. The memory of the `Solution` is
    /// reserved too, so that a plan once found can always be handed over.
    pub fn new(
        paths: impl ExactSizeIterator<Item = Vec<u32>>,
        steps: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let bytes = (steps + 1) * (size_of::<u32>() + size_of::<Position>());
        let memory = budget.reserve(paths.len().saturating_mul(bytes))?;
        let mut paths: Vec<_> = paths.collect();
        paths.iter_mut().for_each(|path| path.truncate(arrival(path) + 1));
        let makespan = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0);
        Ok(Self { paths, makespan, _memory: memory })
    }

    /// As [`new`](Self::new), for paths that are at hand.
    pub fn copy(paths: &[impl Deref<Target = [u32]>], budget: &Budget) -> Result<Self> {
        let steps = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0);
        Self::new(paths.iter().map(|path| path.to_vec()), steps, budget)
    }

    /// Sends each agent that has an exit there, as soon as it has reached its goal.
    pub fn leave_at_once(&mut self, graph: &Graph) {
        for (agent, path) in self.paths.iter_mut().enumerate() {
            let Some(station) = graph.station(agent) else { return };
            let arrival = path.iter().take_while(|&&cell| cell != station).count();
            path.splice(arrival + 1.., [graph.goals[agent]]);
        }
        self.makespan = self.paths.iter().map(|path| path.len() - 1).fold(0, usize::max);
    }

    pub fn paths(&self) -> &[Vec<u32>] {
        &self.paths
    }

    pub fn makespan(&self) -> usize {
        self.makespan
    }

    pub fn cost(&self, objective: Objective) -> u64 {
        objective.of(self.paths.iter().map(|path| path.len() as u64 - 1))
    }
}

/// The time of a path's last move.
pub fn arrival(path: &[u32]) -> usize {
    path.windows(2).rposition(|step| step[0] != step[1]).map_or(0, |time| time + 1)
}

/// The cells of a path, and then its last one for ever.
pub fn prolonged(path: &[u32]) -> impl Iterator<Item = u32> {
    path.iter().chain(path.last().into_iter().cycle()).copied()
}

/// Where a path is at `time`. After its end, the agent rests.
pub fn cell_at(path: &[u32], time: usize) -> u32 {
    path[time.min(path.len() - 1)]
}

/// The step of a path from `time` to the next.
pub fn step_at(path: &[u32], time: usize) -> Step {
    [cell_at(path, time), cell_at(path, time + 1)]
}

/// The solution in which each agent follows its path, and then disappears, or waits for the last to
/// arrive.
pub fn solution(instance: &Instance, paths: &[Vec<u32>]) -> Solution {
    let (floor, longest) = (instance.floor(), paths.iter().map(Vec::len).max().unwrap_or(0));
    let positions = |(path, (_, goal)): (&Vec<u32>, (u32, u32))| {
        let times = match instance.rules().disappears_at_goal() {
            true => 1 + path.iter().take_while(|&&cell| cell != goal).count(),
            false => longest,
        };
        (0..times).map(|time| floor.position(cell_at(path, time))).collect()
    };
    Solution::new(paths.iter().zip(instance.cells()).map(positions).collect())
}
