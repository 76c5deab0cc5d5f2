//! Rounds a node's fractions to a plan. This proves nothing.
//!
//! Each agent's heaviest path earns a reward that grows from round to round, while prices, cuts and
//! new paths keep the agents apart. It is the reinforcement of message passing (Braunstein and
//! Zecchina, 2006), on a linear programme. No choice is final, so there is nothing to backtrack.
//!
//! The fractions know who should yield to whom across the whole map. So where the bounds are close,
//! a dive finds plans that a search among a few agents at a time does not.

use state_space::{Meter, Result};

use super::cuts;
use super::master::{Master, Snapshot};
use super::relaxation::{FULL_PENALTY, NodeSolver};
use super::support::Support;
use crate::ghosts::model::Bounds;

const MOST_ROUNDS: usize = 60;

/// A round's reward in steps at first, its growth, and its limit.
const FIRST_REWARD: f64 = 0.1;
const REWARD_GROWTH: f64 = 1.1;
const FULL_REWARD: f64 = 0.3;

/// The prices must rise faster as the rewards mount.
const STIFFENING: f64 = 1.03;

/// The cost seldom falls again by more than this many steps.
const RECOVERY: f64 = 1.0;

impl NodeSolver<'_> {
    /// The node's decisions do not bind it: any plan is welcome.
    pub fn dive(&mut self, from: &Snapshot, bounds: &Bounds, meter: &mut Meter) -> Result {
        let mut master = Master::restore(self.crowd, from, &[], meter)?;
        let (mut reward, mut penalty) = (FIRST_REWARD, FULL_PENALTY);
        for _ in 0..MOST_ROUNDS {
            master.reward_heaviest(reward);
            reward = FULL_REWARD.min(reward * REWARD_GROWTH);
            penalty *= STIFFENING;
            master.optimise(penalty, meter)?;
            let support = Support::new(self.crowd, master.routes(), &mut self.marks, meter)?;
            if support.offer(bounds, meter)? || master.cost() > bounds.open().end as f64 + RECOVERY
            {
                break;
            }
            let rows = cuts::overloaded(&support, &master, &mut self.lifter, meter)?;
            master.add_rows(&rows, meter)?;
            master.optimise(penalty, meter)?;
            master.age()?;
            let mut pass = self.pricer.begin(&master, &[], meter)?;
            while self.pricer.advance(&mut pass, &mut master, 0, meter)? {}
        }
        Ok(())
    }
}
