//! The paths of a plan, in the form in which an agent is routed among them fastest.

use state_space::{Budget, BudgetedVec, Meter, Result};

use crate::Random;
use crate::ghosts::model::{Crowd, GridCrowd};
use crate::ghosts::search::timetable::{Aim, Errand, Router, Timetable};
use crate::ghosts::search::wavefront::{Occupancy, Request, Tiling, Wavefront};

/// The steps by which a timetable lets the paths grow.
const HEADROOM: usize = 64;

pub(super) enum Bookings<'a> {
    Grid(GridCrowd<'a>, Occupancy, Wavefront<'a>),
    Graph(&'a Crowd<'a>, Timetable<'a>, Router),
}

/// An agent's earliest arrival, if that is by `deadline`. On a grid, the search looks so far behind
/// its leading tile.
pub(super) struct Wish {
    pub agent: usize,
    pub deadline: usize,
    pub depth: usize,
}

impl<'a> Bookings<'a> {
    /// With no paths yet, for a plan of this `makespan`.
    pub fn new(crowd: &'a Crowd, makespan: usize, budget: &Budget) -> Result<Self> {
        let Some(grid) = crowd.on_grid() else {
            let timetable = Timetable::new(crowd.graph, makespan + HEADROOM, budget)?;
            return Ok(Self::Graph(crowd, timetable, Router::new(crowd.graph, budget)?));
        };
        let tiling = Tiling::new(grid, budget)?;
        let wavefront = Wavefront::new(grid, &tiling, budget)?;
        Ok(Self::Grid(grid, Occupancy::new(tiling, budget)?, wavefront))
    }

    /// Adds a path, or takes it out again.
    pub fn toggle(&mut self, path: &[u32]) -> Result {
        match self {
            Self::Grid(_, occupancy, _) => occupancy.toggle(path)?,
            Self::Graph(_, timetable, _) => timetable.toggle(path),
        }
        Ok(())
    }

    pub fn is_taken(&self, cell: u32, time: usize) -> bool {
        match self {
            Self::Grid(_, occupancy, _) => {
                let square = occupancy.tiling.square(cell);
                occupancy.timeline(square.tile()).taken(time, 1) & square.bit() != 0
            }
            Self::Graph(_, timetable, _) => timetable.is_taken(cell, time),
        }
    }

    /// Whether a step that ends at `time` would exchange cells with another agent.
    pub fn is_oncoming(&self, step: [u32; 2], time: usize) -> bool {
        match self {
            Self::Grid(_, occupancy, _) => occupancy.is_oncoming(step, time),
            Self::Graph(_, timetable, _) => timetable.is_oncoming(step, time),
        }
    }

    /// Writes a `path` that grants the wish, if there is one. Of equally early ones, a grid has
    /// the steps with the least `penalty`, and a graph few moves.
    pub fn route(
        &mut self,
        Wish { agent, deadline, depth }: Wish,
        penalty: impl FnMut([u32; 2], usize) -> i64,
        path: &mut BudgetedVec<u32>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        match self {
            Self::Grid(crowd, occupancy, wavefront) => {
                let request =
                    Request { depth, ..Request::path(*crowd, occupancy, agent, deadline) };
                let is_found = wavefront.spread(occupancy, &request, meter)?.is_some();
                is_found
                    .then(|| wavefront.trace(occupancy, &request, path, penalty))
                    .transpose()?;
                Ok(is_found)
            }
            Self::Graph(crowd, timetable, router) => {
                let (start, goal) = (crowd.graph.starts[agent], crowd.graph.goals[agent]);
                let (distances, deadline) = (crowd.table(agent), deadline.min(timetable.horizon()));
                let errand = Errand { start, goal, distances, deadline, aim: Aim::Earliest };
                let Some(found) = router.route(timetable, &errand, random, meter)? else {
                    return Ok(false);
                };
                path.clear();
                path.extend(found).map(|()| true)
            }
        }
    }
}
