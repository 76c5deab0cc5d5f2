//! For the sum of costs, the solver is asked for a plan that is cheaper than the best one, again
//! and again until there is none.
//!
//! Knots need it, where a few agents reorder in a dead end among others who must make room. Tolls
//! hardly notice such detours, and there are too many agents for a joint search.

use std::cmp::Reverse;

use batsat::Lit;
use state_space::{Meter, Result};

use super::MOST_ROOM;
use super::formula::Formula;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::witness::Witness;
use crate::ghosts::{Method, Prospect};

/// While the best plan is poor, the delay that is asked for is at most so many times what is known
/// to be needed, plus so many steps.
const REACH: usize = 3;
const LEAST_REACH: usize = 32;

pub struct SatCosts<'a> {
    crowd: &'a Crowd<'a>,
    question: Option<Question<'a>>,
}

struct Question<'a> {
    formula: Formula<'a>,
    /// In the order in which their delays are added up.
    agents: Vec<usize>,
    /// True if the delays add up to more than 0, to more than 1, and so on.
    exceeds: Vec<Lit>,
}

impl<'a> SatCosts<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, question: None }
    }
}

impl<'a> Question<'a> {
    /// For plans with as much of the `wanted` delay in all as has room, unless not even the `needed`
    /// has.
    fn new(
        crowd: &'a Crowd,
        [needed, wanted]: [usize; 2],
        best: &Plan,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let deadline = |delay: usize| (crowd.longest_journey() + delay) as u32;
        let mut delay = wanted;
        while !Formula::fits(crowd, deadline(delay), MOST_ROOM, meter)? {
            if delay == needed {
                return Ok(None);
            }
            delay = needed.midpoint(delay);
        }
        let mut formula = Formula::new(crowd, deadline(delay), MOST_ROOM, meter)?;
        // The knot comes first, so that the solver can learn what it costs as a whole.
        let mut agents = crowd.everyone();
        agents.sort_by_key(|&agent| Reverse(best.paths()[agent].len() - crowd.journey(agent)));
        let mut exceeds = Vec::new();
        for &agent in &agents {
            let own = formula.count_delay(agent, meter)?;
            exceeds = formula.solver.add_up(&exceeds, &own, delay + 1, meter)?;
        }
        Ok(Some(Self { formula, agents, exceeds }))
    }

    /// The most delay that it can be asked about.
    fn room(&self) -> usize {
        self.exceeds.len() - 1
    }

    fn into_witness(self, bound: u64) -> Witness {
        let Self { formula, agents, .. } = self;
        let deadline = formula.deadline;
        formula.into_witness(bound, |clauses| Argument::Delays { bound, deadline, agents, clauses })
    }
}

impl Method for SatCosts<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let crowd = self.crowd;
        let (best, open) = (bounds.best(), bounds.open());
        let Some(best) = best.filter(|_| !open.is_empty()) else { return Ok(Prospect::Waiting) };
        let distances = crowd.sum_of_journeys() as u64;
        let needed = (open.start - distances) as usize;
        let wanted = ((open.end - 1 - distances) as usize).min(REACH * needed + LEAST_REACH);
        // A formula with much more room than is wanted is slower than a new one.
        let serves = |old: &Question| (needed..=2 * wanted).contains(&old.room());
        let question = match self.question.take().filter(serves) {
            Some(old) => Some(old),
            None => Question::new(crowd, [needed, wanted], &best, meter)?,
        };
        let Some(mut question) = question else { return Ok(Prospect::Done) };
        // For one formula this never rises, so what was learnt before still follows.
        let delay = wanted.min(question.room());
        let solver = &mut question.formula.solver;
        solver.at_least_one([!question.exceeds[delay]], meter)?;
        match solver.solve(work, meter)? {
            None => self.question = Some(question),
            Some(true) => {
                crowd.offer(question.formula.plan(meter)?, bounds);
                self.question = Some(question);
            }
            Some(false) => {
                let bound = distances + delay as u64 + 1;
                bounds.raise(bound, || question.into_witness(bound).into());
            }
        }
        Ok(Prospect::Good)
    }
}
