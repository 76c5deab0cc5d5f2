//! Some plan, soon: LaCAM (Okumura, 2023).
//!
//! A depth-first search over configurations of the agents, which makes successors one at a time with
//! [`pibt`]. The first usually leads on to the goals. Each return to a configuration constrains the
//! moves of a few more agents, until every successor has been made, so the search is complete.
//!
//! Where following is forbidden it forbids only rotations, and then retimes its plan. Any other
//! step can be made one agent at a time, so the same configurations are in reach.
//!
//! Crowds need it for a first plan, and for any plan at all where negotiation stalls.

mod pibt;
mod priorities;
mod reruns;
mod search;

use std::mem;

use state_space::{Budget, Meter, Result};

use self::priorities::Priorities;
pub(crate) use self::reruns::Reruns;
use self::search::{Progress, Search};
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd, Plan, retime};
use crate::ghosts::{Method, Prospect, Reason};

/// The work of the first turn, for each step of each agent up to the lower bound. That is usually
/// enough for a plan, and then it has one before any slower method starts.
const FIRST_TURN: usize = 8;

pub struct Lacam<'a> {
    crowd: &'a Crowd<'a>,
    /// Until it has found a plan.
    search: Option<Search<'a>>,
    /// The least work of its next turn.
    least_work: u64,
}

impl<'a> Lacam<'a> {
    pub fn new(crowd: &'a Crowd, random: Random, budget: &Budget) -> Result<Self> {
        let priorities = Priorities::new(crowd);
        let search = Search::new(crowd, &crowd.graph.starts, priorities, random, budget)?;
        let least_work = (FIRST_TURN * crowd.len() * crowd.longest_journey()) as u64;
        Ok(Self { crowd, search: Some(search), least_work })
    }
}

impl Method for Lacam<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let crowd = self.crowd;
        let (Some(search), None) = (&mut self.search, bounds.best()) else {
            return Ok(Prospect::Done);
        };
        match search.advance(work.max(mem::take(&mut self.least_work)), meter)? {
            Progress::Paused => return Ok(Prospect::Good),
            Progress::Found(line) if crowd.graph.rules.allows_following() => {
                let path = |agent| line.iter().map(|cells| cells[agent]).collect();
                let (steps, budget) = (line.len() - 1, meter.budget());
                let memory = budget.reserve(line.len() * size_of_val(line[0]))?;
                let paths = Vec::from_iter((0..crowd.len()).map(path));
                // A plan reserves three times as much, for which this makes room.
                drop((memory, self.search.take()));
                crowd.offer(Plan::new(paths.into_iter(), steps, budget)?, bounds);
            }
            Progress::Found(line) => {
                crowd.offer(retime::earliest(crowd.graph, &line, meter)?, bounds)
            }
            Progress::Exhausted => {
                bounds.refute(Reason::exhausted(crowd.instance, &crowd.everyone()))
            }
        }
        Ok(Prospect::Done)
    }
}
