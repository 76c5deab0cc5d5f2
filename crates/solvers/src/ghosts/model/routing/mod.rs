//! Routes one agent at a time through space and time, among the paths of the others.
//!
//! Every cell has a toll at every time, which grows with its users and with its history of
//! conflicts. Two routers find a cheap way through: [`Sweep`] on all but the largest maps, and
//! [`SpaceTimeAStar`] on those, or when memory is short.

mod astar;
mod conflicts;
mod layout;
mod reservations;
mod suspects;
mod sweep;
#[cfg(test)]
mod tests;
mod tolls;

use std::ops::Range;

use state_space::{Budget, Meter, Reservation, Stop};

use self::astar::SpaceTimeAStar;
use self::reservations::{ReservationTable, Usage, Vertex, headings};
use self::suspects::Suspects;
use self::sweep::Sweep;
pub(crate) use self::tolls::Conflicts;
use super::conflict::Claim;
use super::crowd::Crowd;
use super::plan::{Plan, arrival};
use crate::random::Random;

/// The bytes for a step of an agent in the paths and the suspects.
const STEP_BYTES: usize = size_of::<u32>() + size_of::<bool>();

/// A part of a path to be routed anew. Its two ends stay.
struct Leg<'p> {
    agent: usize,
    /// The time of the first cell.
    departure: usize,
    cells: &'p mut [u32],
}

enum Router {
    Sweep(Sweep),
    AStar(SpaceTimeAStar),
}

/// A path for every agent up to a deadline, conflicts and all, and the tolls that follow.
pub(crate) struct Routes<'a> {
    crowd: &'a Crowd<'a>,
    deadline: usize,
    paths: Vec<Vec<u32>>,
    conflicts: Conflicts,
    table: ReservationTable,
    router: Router,
    suspects: Suspects,
    /// The vertices that have a history, and the conflicts since it last faded.
    contested: Vec<Vertex>,
    blamed: usize,
    history_memory: Reservation,
    _memory: Reservation,
}

impl<'a> Routes<'a> {
    /// An empty map, which each agent must [`join`](Self::join).
    pub(crate) fn new(
        crowd: &'a Crowd,
        deadline: usize,
        conflicts: Conflicts,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        match Self::swept(crowd, deadline, conflicts, meter) {
            Err(Stop::Memory) => Self::searched(crowd, deadline, conflicts, meter.budget()),
            routes => routes,
        }
    }

    fn swept(
        crowd: &'a Crowd,
        deadline: usize,
        conflicts: Conflicts,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let sweep_bytes = Sweep::bytes(crowd, deadline).ok_or(Stop::Memory)?;
        let (times, cells) = (deadline + 1, crowd.graph.cell_count());
        let bytes = times * (cells * size_of::<Usage>() + crowd.len() * STEP_BYTES);
        let memory = meter.budget().reserve(sweep_bytes + bytes)?;
        meter.spend(((times + crowd.len() / 4) * cells / 16) as u64)?;
        let table =
            ReservationTable::Dense { usages: vec![Usage::default(); times * cells], cells };
        let router = Router::Sweep(Sweep::new(crowd, deadline));
        Self::of(crowd, deadline, conflicts, (table, router, memory), meter.budget())
    }

    fn searched(
        crowd: &'a Crowd,
        deadline: usize,
        conflicts: Conflicts,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let entries = crowd.graph.rules().headway();
        let each_time = crowd.len() * (STEP_BYTES + entries * ReservationTable::ENTRY_BYTES)
            + SpaceTimeAStar::TIME_BYTES;
        let memory = budget.reserve(each_time.saturating_mul(deadline + 1))?;
        let table = ReservationTable::Hashed(vec![Default::default(); deadline + 1]);
        Self::of(
            crowd,
            deadline,
            conflicts,
            (table, Router::AStar(SpaceTimeAStar::new(budget)?), memory),
            budget,
        )
    }

    fn of(
        crowd: &'a Crowd,
        deadline: usize,
        conflicts: Conflicts,
        (table, router, memory): (ReservationTable, Router, Reservation),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            crowd,
            deadline,
            paths: vec![Vec::new(); crowd.len()],
            conflicts,
            table,
            router,
            suspects: Suspects::new(crowd.len(), deadline),
            contested: Vec::new(),
            blamed: 0,
            history_memory: budget.reserve(0)?,
            _memory: memory,
        })
    }

    pub(crate) fn deadline(&self) -> usize {
        self.deadline
    }

    /// The paths, which must have no conflicts.
    pub(crate) fn plan(&self, budget: &Budget) -> Result<Plan, Stop> {
        Plan::new(self.paths.iter().cloned(), self.deadline, budget)
    }

    /// Puts `agent` on `path`, in place of any that it had. It must be at its goal by the deadline.
    pub(crate) fn join(
        &mut self,
        agent: usize,
        path: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if !self.paths[agent].is_empty() {
            self.lift(agent, 0..self.deadline);
        }
        self.paths[agent] = Vec::with_capacity(self.deadline + 1);
        self.paths[agent].extend(path.take(self.deadline + 1));
        self.lay(agent, 0..self.deadline);
        meter.spend(self.table.work(self.deadline))
    }

    /// Gives `agent` a cheap way between where it is at the two ends of `steps`. Where conflicts
    /// are forbidden, it gets to the second early and waits there.
    pub(crate) fn reroute(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.lift(agent, steps.clone());
        let cells = &mut self.paths[agent][steps.start..=steps.end];
        let leg = Leg { agent, departure: steps.start, cells };
        let routed = match &mut self.router {
            Router::Sweep(sweep) => {
                meter.spend(sweep.route(self.crowd, leg, self.conflicts, random))
            }
            Router::AStar(search) => {
                search.route(self.crowd, &self.table, leg, self.conflicts, random, meter)
            }
        };
        self.lay(agent, steps.clone());
        routed.and_then(|()| meter.spend(self.table.work(2 * steps.len())))
    }

    /// Sets the toll of `cell` at `times` for when it is empty. Conflicts must be forbidden.
    pub(crate) fn surcharge(
        &mut self,
        cell: u32,
        times: Range<usize>,
        toll: u16,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for time in times.clone() {
            self.update(Vertex::new(time, cell), |usage| usage.history = toll);
        }
        meter.spend(self.table.work(times.len()))
    }

    /// When `agent` reaches its goal for good.
    pub(crate) fn arrival(&self, agent: usize) -> usize {
        arrival(&self.paths[agent])
    }

    fn lay(&mut self, agent: usize, steps: Range<usize>) {
        for step in steps {
            self.book(agent, step, 1);
            self.mark(agent, step);
        }
    }

    fn lift(&mut self, agent: usize, steps: Range<usize>) {
        steps.for_each(|step| self.book(agent, step, -1));
    }

    /// Adds one step of an agent to the reservation table, or takes it out.
    #[inline]
    fn book(&mut self, agent: usize, step: usize, users: i16) {
        let (from, to) = (self.paths[agent][step], self.paths[agent][step + 1]);
        let [heading, _] = headings(self.crowd.graph, from, to);
        let claim = |usage: &mut Usage, heading: u16| {
            usage.users = usage.users.wrapping_add_signed(users);
            usage.agents ^= agent as u16;
            usage.headings ^= heading;
        };
        self.update(Vertex::new(step + 1, to), |usage| claim(usage, heading));
        if let Some(Claim::Cell(left)) = self.crowd.graph.rules().left_behind([from, to]) {
            self.update(Vertex::new(step + 1, left), |usage| claim(usage, 0));
        }
    }

    #[inline]
    fn update(&mut self, vertex: Vertex, change: impl FnOnce(&mut Usage)) -> Usage {
        let usage = self.table.update(vertex, change);
        if let Router::Sweep(sweep) = &mut self.router {
            sweep.set(vertex, self.conflicts.toll(usage), usage.opposed(self.crowd.graph.rules()));
        }
        usage
    }
}
