//! Takes a few agents out of a plan, and plans for them again one after another.
//!
//! The weights were tuned on the MovingAI benchmarks' mazes, rooms, warehouses and cities.

use state_space::{BudgetedVec, Meter, Result};

use super::bookings::{Bookings, Wish};
use super::neighbourhood::Survey;
use super::path_table::PathTable;
use crate::Random;
use crate::ghosts::model::{Crowd, Plan};
use crate::ghosts::work;

/// How far behind its leading tile a search looks. One search in `THOROUGH_ODDS` looks everywhere,
/// or an agent that must go round a parked one by a long way could never be replanned.
const DEPTH: usize = 16;
const THOROUGH_ODDS: usize = 16;

// Among equally early paths, the penalties for a step: onto the old path of an agent that is still
// to be planned; onto the goal of one that could be there by then; for moving at all; and for being
// a step nearer the goal, since one that must wait is least in the way if it waits early.
const DISPLACING: i64 = 128;
const ON_A_GOAL: i64 = 96;
const MOVING: i64 = 4;
const NEARER: i64 = 24;

pub(super) struct Replanner<'a> {
    crowd: &'a Crowd<'a>,
    /// Always a valid plan, even once a limit has ended the replanning.
    pub table: PathTable,
    bookings: Bookings<'a>,
    /// For each cell that is a goal, when its agent could be there.
    due: BudgetedVec<u32>,
    /// The sum of the agents' journeys.
    journeys: usize,
    drafts: Vec<BudgetedVec<u32>>,
}

impl<'a> Replanner<'a> {
    pub fn new(crowd: &'a Crowd, plan: &Plan, meter: &mut Meter) -> Result<Self> {
        let budget = meter.budget();
        let mut bookings = Bookings::new(crowd, plan.makespan(), budget)?;
        let mut due = BudgetedVec::filled(budget, crowd.graph.cell_count(), u32::MAX)?;
        for (agent, path) in plan.paths().iter().enumerate() {
            meter.spend(work::touches(path.len()))?;
            bookings.toggle(path)?;
            due[crowd.graph.goals[agent] as usize] = crowd.journey(agent) as u32;
        }
        let table = PathTable::new(plan, budget)?;
        let journeys = crowd.sum_of_journeys();
        Ok(Self { crowd, table, bookings, due, journeys, drafts: Vec::new() })
    }

    pub fn cost(&self) -> u64 {
        self.table.sum_of_costs as u64
    }

    pub fn has_delays(&self) -> bool {
        self.table.sum_of_costs > self.journeys
    }

    pub fn survey(&self) -> Survey<'_> {
        Survey { crowd: self.crowd, paths: &self.table, bookings: &self.bookings }
    }

    /// Gives `agents`, in this order, each its earliest arrival, unless that would raise the sum of
    /// costs by more than `loss`. After an error, only the plan may be asked for.
    pub fn replan(
        &mut self,
        agents: &[usize],
        loss: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result {
        let mut delays_ahead = 0;
        for &agent in agents {
            self.bookings.toggle(self.table.path(agent))?;
            delays_ahead += self.survey().delay(agent);
            meter.spend(1 + work::touches(self.table.path(agent).len()))?;
        }
        let depth = if random.below(THOROUGH_ODDS) == 0 { usize::MAX } else { DEPTH };
        let mut slack = loss + delays_ahead;
        for (index, &agent) in agents.iter().enumerate() {
            // Those still to come seldom shed over half of their delay, so that much is kept back.
            delays_ahead -= self.survey().delay(agent);
            let deadline = self.crowd.journey(agent) + slack.saturating_sub(delays_ahead / 2);
            if !self.draft(index, agents, Wish { agent, deadline, depth }, random, meter)? {
                return self.restore(agents, index);
            }
            slack -= self.drafts[index].len() - 1 - self.crowd.journey(agent);
        }
        self.table.exchange(agents, &mut self.drafts)
    }

    /// Takes out so many drafts, and puts back the old paths.
    fn restore(&mut self, agents: &[usize], drafts: usize) -> Result {
        self.drafts[..drafts].iter().try_for_each(|draft| self.bookings.toggle(draft))?;
        agents.iter().try_for_each(|&agent| self.bookings.toggle(self.table.path(agent)))
    }

    /// Picks a path for the agent at `index`, from all that arrive as early as can be, if any does.
    fn draft(
        &mut self,
        index: usize,
        agents: &[usize],
        wish: Wish,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        if self.drafts.len() <= index {
            self.drafts.push(BudgetedVec::new(meter.budget()));
        }
        let (agent, salt) = (agents[index], random.bits() | 1);
        let waiting = &agents[index + 1..];
        let crowd = self.crowd;
        let goal = crowd.graph.goals[agent];
        let penalty = |[from, to]: [u32; 2], time: usize| {
            let old = self.table.configuration(time);
            let displaces = waiting.iter().any(|&other| old[other] == from);
            let is_on_a_goal = from != goal && self.due[from as usize] as usize <= time;
            let hash = (u64::from(from) << 32 | time as u64).wrapping_mul(salt);
            let noise = (hash.rotate_left(32).wrapping_mul(salt) >> 60) as i64;
            DISPLACING * i64::from(displaces)
                + ON_A_GOAL * i64::from(is_on_a_goal)
                + MOVING * i64::from(from != to)
                - NEARER * crowd.distance(agent, from) as i64
                + noise
        };
        let draft = &mut self.drafts[index];
        if !self.bookings.route(wish, penalty, draft, random, meter)? {
            return Ok(false);
        }
        self.bookings.toggle(draft)?;
        meter.spend(draft.len() as u64 - 1).map(|()| true)
    }
}
