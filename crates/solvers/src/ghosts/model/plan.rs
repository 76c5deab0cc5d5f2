//! A plan as the methods pass it to one another.

use grid_core::Position;
use state_space::{Budget, Reservation, Stop};

use crate::ghosts::Objective;

/// Paths of cells that do not collide, each ending when its agent arrives for good.
pub(crate) struct Plan {
    paths: Vec<Vec<u32>>,
    makespan: usize,
    _memory: Reservation,
}

impl Plan {
    /// Copies `paths`, of which none has more than `steps` steps. The memory of the `Solution` is
    /// reserved too, so that a plan once found can always be handed over.
    pub(crate) fn new(
        paths: impl ExactSizeIterator<Item = Vec<u32>>,
        steps: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let bytes = (steps + 1) * (size_of::<u32>() + size_of::<Position>());
        let memory = budget.reserve(paths.len().saturating_mul(bytes))?;
        let mut paths: Vec<_> = paths.collect();
        paths.iter_mut().for_each(|path| path.truncate(arrival(path) + 1));
        let makespan = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0);
        Ok(Self { paths, makespan, _memory: memory })
    }

    pub(crate) fn paths(&self) -> &[Vec<u32>] {
        &self.paths
    }

    pub(crate) fn makespan(&self) -> usize {
        self.makespan
    }

    pub(crate) fn cost(&self, objective: Objective) -> u64 {
        objective.of(self.paths.iter().map(|path| path.len() as u64 - 1))
    }
}

/// The time of a path's last move.
pub(crate) fn arrival(path: &[u32]) -> usize {
    path.windows(2).rposition(|step| step[0] != step[1]).map_or(0, |time| time + 1)
}

/// The cells of a path, and then its last one for ever.
pub(crate) fn prolonged(path: &[u32]) -> impl Iterator<Item = u32> {
    path.iter().chain(path.last().into_iter().cycle()).copied()
}
