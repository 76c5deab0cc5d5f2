//! Reduction to satisfiability (Surynek et al., 2016), here for the makespan and in [`costs`] for
//! the sum of costs.
//!
//! A SAT solver is asked for a plan that meets the lower bound. Such a plan is optimal, and if there
//! is none the bound rises by a step.
//!
//! Small crowded rooms and one-wide aisles need it. Negotiation finds their optimal plans, but too
//! many agents are in one another's way for a joint search to rule out a shorter one.
//!
//! Where the formula for all agents is too large, it has those with the least time to spare: if
//! they have no plan alone, they have none among the others.

mod costs;
mod formula;
mod solver;

use state_space::{Meter, Result};

pub use self::costs::SatCosts;
use self::formula::Formula;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::witness::Witness;
use crate::ghosts::{Method, Prospect};

/// The nodes of the first formula, and of the largest, which takes some 150 MiB.
const LEAST_ROOM: usize = 1 << 12;
const MOST_ROOM: usize = 1 << 17;

/// The work that formulas for a small part of the agents may take without raising the bound. Those
/// that raise it mostly do so within a few hundred conflicts.
const FRUITLESS_WORK: u64 = 1 << 22;

/// With the bounds so close it goes on all the same: a few agents in a door may be all that is left.
const LAST_STEPS: u64 = 2;

/// With no more configurations than this, the joint search is sure to end soon.
const FEW_CONFIGURATIONS: usize = 1 << 23;

pub struct Sat<'a> {
    crowd: &'a Crowd<'a>,
    /// The nodes that a formula may have.
    room: usize,
    formula: Option<Formula<'a>>,
    /// The work since it last raised the bound.
    fruitless: u64,
    has_raised: bool,
    /// Whether the last formula had under a quarter of the agents.
    is_partial: bool,
}

impl<'a> Sat<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        Self {
            crowd,
            room: LEAST_ROOM,
            formula: None,
            fruitless: 0,
            has_raised: false,
            is_partial: false,
        }
    }

    /// With so many `quarters` of the agents in its formula.
    fn prospect(&self, quarters: usize, is_close: bool) -> Prospect {
        let is_fresh = self.fruitless <= FRUITLESS_WORK / if is_close { 1 } else { 8 };
        if self.crowd.configurations() <= FEW_CONFIGURATIONS {
            Prospect::Poor
        } else if quarters >= 3 || is_close && (self.has_raised || is_fresh) {
            Prospect::Good
        } else if quarters >= 1 || is_close || is_fresh {
            Prospect::Fair
        } else {
            Prospect::Poor
        }
    }
}

impl Method for Sat<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let open = bounds.open();
        let (deadline, is_close) = (open.start as u32, open.end - open.start <= LAST_STEPS);
        if self.is_partial && self.fruitless > FRUITLESS_WORK && !is_close {
            return Ok(Prospect::Waiting);
        }
        let before = meter.spent();
        let mut formula = match self.formula.take().filter(|old| old.deadline == deadline) {
            Some(formula) => formula,
            None => Formula::new(self.crowd, deadline, self.room, meter)?,
        };
        let quarters = 4 * formula.agents.len() / self.crowd.len();
        let has_plan = formula.solver.solve(work, meter)?;
        self.fruitless += meter.spent() - before;
        match has_plan {
            None => self.formula = Some(formula),
            Some(false) => {
                bounds.raise(u64::from(deadline) + 1, || refutation(formula).into());
                (self.fruitless, self.has_raised) = (0, true);
            }
            Some(true) if formula.agents.len() == self.crowd.len() => {
                self.crowd.offer(formula.plan(meter)?, bounds);
            }
            Some(true) if self.room == MOST_ROOM => return Ok(Prospect::Done),
            Some(true) => self.room *= 2,
        }
        self.is_partial = quarters == 0;
        Ok(self.prospect(quarters, is_close))
    }
}

fn refutation(formula: Formula) -> Witness {
    let (deadline, mut agents) = (formula.deadline, formula.agents.to_vec());
    agents.sort_unstable();
    let argument = |clauses| Argument::Refutation { deadline, agents, clauses };
    formula.into_witness(u64::from(deadline) + 1, argument)
}
