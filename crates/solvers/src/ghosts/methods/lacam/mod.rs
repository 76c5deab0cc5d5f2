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
mod search;

use state_space::{Meter, Stop};

use self::search::{Lacam, Progress};
use crate::ghosts::Reason;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::{Method, Prospect};
use crate::random::Random;

/// The work of LaCAM's first turn, for each step of each agent up to the lower bound. That is
/// usually enough for a plan, and then it has one before any slower method starts.
const FIRST_TURN: u64 = 8;

/// LaCAM, until there is a plan.
pub(crate) struct AnyPlan<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    search: Option<Lacam<'a>>,
}

impl<'a> AnyPlan<'a> {
    pub(crate) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, search: None }
    }
}

impl Method for AnyPlan<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        if bounds.best().is_some() {
            return Ok(Prospect::Done);
        }
        let (search, work) = match &mut self.search {
            Some(search) => (search, work),
            None => (
                self.search.insert(Lacam::new(self.crowd, self.random.clone(), meter.budget())?),
                work.max(FIRST_TURN * (self.crowd.len() * self.crowd.longest_journey()) as u64),
            ),
        };
        match search.advance(work, meter)? {
            Progress::Searching => return Ok(Prospect::Good),
            Progress::Found(plan) => self.crowd.offer(plan, bounds),
            Progress::Exhausted => {
                bounds.refute(Reason::exhausted(self.crowd.instance, &self.crowd.everyone()));
            }
        }
        Ok(Prospect::Done)
    }
}
