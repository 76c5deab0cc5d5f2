//! The way to the nearest goal that no agent has taken.

use state_space::{Bfs, BudgetedVec, Meter, Stop};

use super::timetable::FlowTimetable;
use crate::ghosts::model::graph::Graph;

/// Measuring this many cells takes about as long as one step of the search.
const CELLS_PER_STEP: u64 = 8;

/// Distances to the goals that were free when it last looked. They only order the search, so stale
/// ones cost time and no more.
pub(super) struct Compass<'a> {
    graph: &'a Graph<'a>,
    distances: BudgetedVec<u32>,
    bfs: Bfs<u32>,
    /// The work spent when it last looked.
    measured: u64,
}

impl<'a> Compass<'a> {
    /// With every goal free.
    pub(super) fn new(graph: &'a Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let distances = BudgetedVec::filled(meter.budget(), graph.cell_count(), 0)?;
        let mut compass = Self { graph, distances, bfs: Bfs::new(), measured: 0 };
        compass.measure(graph.goals(), meter)?;
        Ok(compass)
    }

    /// Looks again, once the search has done as much work as that takes.
    pub(super) fn refresh(
        &mut self,
        timetable: &FlowTimetable,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if (meter.spent() - self.measured) * CELLS_PER_STEP < self.graph.cell_count() as u64 {
            return Ok(());
        }
        let goals = self.graph.goals().iter().copied();
        self.measure(&goals.filter(|&goal| !timetable.is_taken(goal)).collect::<Vec<_>>(), meter)
    }

    fn measure(&mut self, goals: &[u32], meter: &mut Meter) -> Result<(), Stop> {
        for (&cell, distance) in self.graph.flood(goals, &[], &mut self.bfs, meter)?.distances() {
            self.distances[cell as usize] = distance as u32;
        }
        self.measured = meter.spent();
        Ok(())
    }

    #[inline]
    pub(super) fn distance(&self, cell: u32) -> u32 {
        self.distances[cell as usize]
    }

    /// Whether `cell` is a goal, though perhaps only if that is free. It must be in a part of the
    /// map that has a free goal.
    #[inline]
    pub(super) fn is_goal(&self, cell: u32) -> bool {
        self.distance(cell) == 0
    }
}
