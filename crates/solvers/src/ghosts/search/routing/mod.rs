//! Routes one agent at a time through space and time, among the paths of the others.
//!
//! Every cell has a cost of congestion at every time, which grows with its users and with its
//! history of conflicts. A cheap way through is found by [`Sweep`] on a lattice and by [`Layers`]
//! elsewhere; or by [`SpaceTimeAStar`] on the largest maps, or when memory is short.

mod astar;
mod conflicts;
mod congestion;
mod layers;
mod layout;
mod reservations;
mod suspects;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::Range;

use state_space::{Budget, BudgetedVec, Meter, Reservation, Result, Stop};

use self::astar::SpaceTimeAStar;
use self::layers::Layers;
use self::reservations::{ReservationTable, Usage, Vertex, headings};
use self::suspects::Suspects;
use self::sweep::Sweep;
use crate::Random;
use crate::ghosts::model::{Claim, Crowd, GridCrowd};
use crate::ghosts::work;

/// The most cells times steps for which [`Layers`] keeps tables with every vertex.
const DENSE_VERTICES: usize = 1 << 22;

/// A part of a path to be routed anew. Its two ends stay.
struct Reroute<'p> {
    agent: usize,
    /// The time of the first cell.
    departure: usize,
    cells: &'p mut [u32],
}

enum AnyRouter<'a> {
    Sweep { sweep: Sweep, grid: GridCrowd<'a>, _memory: Reservation },
    Layers(Layers, SpaceTimeAStar),
    AStar(SpaceTimeAStar),
}

/// A path for every agent up to a deadline, conflicts and all, and the congestion that follows.
/// After an error it is of no more use.
pub struct Routes<'a> {
    crowd: &'a Crowd<'a>,
    pub deadline: usize,
    pub paths: Vec<Vec<u32>>,
    table: ReservationTable,
    router: AnyRouter<'a>,
    /// If nobody is among them, the paths are a valid plan.
    pub suspects: Suspects,
    /// The vertices that have a history, and the conflicts since it last faded.
    contested: BudgetedVec<Vertex>,
    blamed: usize,
    /// For the paths.
    _memory: Reservation,
}

impl<'a> Routes<'a> {
    /// An empty map, which each agent must [`join`](Self::join).
    pub fn new(crowd: &'a Crowd, deadline: usize, meter: &mut Meter) -> Result<Self> {
        let quick = match crowd.on_grid() {
            _ if !Self::is_quick(crowd, deadline) => Err(Stop::Memory),
            Some(_) => Self::swept(crowd, deadline, meter),
            None => Self::layered(crowd, deadline, meter),
        };
        match quick {
            Err(Stop::Memory) => Self::searched(crowd, deadline, meter),
            routes => routes,
        }
    }

    /// Whether the map is small enough for routing to be quick.
    pub fn is_quick(crowd: &Crowd, deadline: usize) -> bool {
        match crowd.on_grid() {
            Some(grid) => Sweep::bytes(grid, deadline).is_some(),
            None => (deadline + 1).saturating_mul(crowd.graph.cell_count()) <= DENSE_VERTICES,
        }
    }

    fn swept(crowd: &'a Crowd, deadline: usize, meter: &mut Meter) -> Result<Self> {
        let budget = meter.budget();
        let times = deadline + 1;
        let cells = crowd.graph.cell_count();
        let grid = crowd.on_grid().ok_or(Stop::Memory)?;
        let memory = budget.reserve(Sweep::bytes(grid, deadline).ok_or(Stop::Memory)?)?;
        let table = ReservationTable::dense(times, cells, budget)?;
        meter.spend(work::scans(times * cells))?;
        let router = AnyRouter::Sweep { sweep: Sweep::new(grid, deadline), grid, _memory: memory };
        Self::of(crowd, deadline, table, router, budget)
    }

    fn layered(crowd: &'a Crowd, deadline: usize, meter: &mut Meter) -> Result<Self> {
        let (budget, times, cells) = (meter.budget(), deadline + 1, crowd.graph.cell_count());
        let table = ReservationTable::dense(times, cells, budget)?;
        let router = AnyRouter::Layers(
            Layers::new(cells, times, budget)?,
            SpaceTimeAStar::new(deadline, budget)?,
        );
        meter.spend(work::scans(times * cells))?;
        Self::of(crowd, deadline, table, router, budget)
    }

    fn searched(crowd: &'a Crowd, deadline: usize, meter: &mut Meter) -> Result<Self> {
        let budget = meter.budget();
        let router = AnyRouter::AStar(SpaceTimeAStar::new(deadline, budget)?);
        let table = ReservationTable::hashed(deadline + 1, budget)?;
        Self::of(crowd, deadline, table, router, budget)
    }

    fn of(
        crowd: &'a Crowd,
        deadline: usize,
        table: ReservationTable,
        router: AnyRouter<'a>,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self {
            crowd,
            deadline,
            paths: vec![Vec::new(); crowd.len()],
            table,
            router,
            suspects: Suspects::new(crowd.len(), deadline, budget)?,
            contested: BudgetedVec::new(budget),
            blamed: 0,
            _memory: budget.reserve(crowd.len() * (deadline + 1) * size_of::<u32>())?,
        })
    }

    /// Puts `agent` on `path`, in place of any that it had. It must be at its goal by the deadline.
    pub fn join(
        &mut self,
        agent: usize,
        path: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result {
        if !self.paths[agent].is_empty() {
            self.lift(agent, 0..self.deadline)?;
        }
        self.paths[agent] = Vec::with_capacity(self.deadline + 1);
        self.paths[agent].extend(path.take(self.deadline + 1));
        self.lay(agent, 0..self.deadline)?;
        meter.spend(self.table.work(self.deadline))
    }

    /// Gives `agent` a cheap way between where it is at the two ends of `steps`.
    pub fn reroute(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result {
        self.lift(agent, steps.clone())?;
        let cells = &mut self.paths[agent][steps.start..=steps.end];
        let mut leg = Reroute { agent, departure: steps.start, cells };
        match &mut self.router {
            AnyRouter::Sweep { sweep, grid, .. } => meter.spend(sweep.route(*grid, leg, random))?,
            AnyRouter::Layers(layers, search) => {
                if !layers.route(self.crowd, &mut leg, random, meter)? {
                    search.route(self.crowd, &self.table, leg, random, meter)?;
                }
            }
            AnyRouter::AStar(search) => {
                search.route(self.crowd, &self.table, leg, random, meter)?
            }
        }
        self.lay(agent, steps.clone())?;
        meter.spend(self.table.work(2 * steps.len()))
    }

    fn lay(&mut self, agent: usize, mut steps: Range<usize>) -> Result {
        steps.try_for_each(|step| self.book(agent, step, 1).map(|()| self.mark(agent, step)))
    }

    fn lift(&mut self, agent: usize, mut steps: Range<usize>) -> Result {
        steps.try_for_each(|step| self.book(agent, step, -1))
    }

    /// Adds one step of an agent to the reservation table, or takes it out.
    fn book(&mut self, agent: usize, step: usize, users: i16) -> Result {
        let (from, to) = (self.paths[agent][step], self.paths[agent][step + 1]);
        let [heading, _] = headings(self.crowd, from, to);
        let claim = |usage: &mut Usage, heading: u16| {
            usage.users = usage.users.wrapping_add_signed(users);
            usage.agents ^= agent as u16;
            usage.headings ^= heading;
        };
        self.update(Vertex::new(step + 1, to), |usage| claim(usage, heading))?;
        if let Some(Claim::Cell(left)) = self.crowd.graph.rules.left_behind([from, to]) {
            self.update(Vertex::new(step + 1, left), |usage| claim(usage, 0))?;
        }
        Ok(())
    }

    fn update(&mut self, vertex: Vertex, change: impl FnOnce(&mut Usage)) -> Result<Usage> {
        let usage = self.table.update(vertex, change)?;
        let (cost, opposed) = (congestion::cost(usage), usage.opposed(self.crowd.graph.rules));
        match &mut self.router {
            AnyRouter::Sweep { sweep, .. } => sweep.set(vertex, cost, opposed),
            AnyRouter::Layers(layers, _) => layers.set(vertex, cost, opposed),
            AnyRouter::AStar(_) => {}
        }
        Ok(usage)
    }
}
