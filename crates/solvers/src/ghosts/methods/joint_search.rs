//! The [joint search](crate::ghosts::search::joint) of a few agents, started again with ever more
//! work (Standley, 2010).
//!
//! Tight puzzles need it: it finds plans too intricate to negotiate, and proves that there is none.

use state_space::{Meter, Result};

use crate::ghosts::bounds::subset;
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::{Method, Prospect};

/// The most agents for which a joint search has a chance.
pub const JOINT_AGENTS: usize = 12;

/// With more agents and more configurations than these, it ends within this work or hardly ever.
const MANY_AGENTS: usize = 6;
const MANY_CONFIGURATIONS: usize = 1 << 40;
const AT_ONCE: u64 = 1 << 16;

pub struct JointSearch<'a> {
    crowd: &'a Crowd<'a>,
    /// The work of its last turn.
    work: u64,
}

impl<'a> JointSearch<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, work: 0 }
    }
}

impl Method for JointSearch<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let crowd = self.crowd;
        let least = subset::straight_work(crowd, crowd.len(), bounds.lower());
        self.work = work.max(least).max(self.work.saturating_mul(4));
        if let Some(paths) = subset::solve(crowd, &crowd.everyone(), self.work, bounds, meter)? {
            crowd.offer(Plan::copy(&paths, meter.budget())?, bounds);
        }
        let is_lost = crowd.len() > MANY_AGENTS && crowd.configurations() > MANY_CONFIGURATIONS;
        Ok(if is_lost && self.work > AT_ONCE { Prospect::Poor } else { Prospect::Good })
    }
}
