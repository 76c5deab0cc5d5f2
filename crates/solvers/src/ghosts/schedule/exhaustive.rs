//! The two complete searches: if either runs out of states, there is no plan.

use std::collections::VecDeque;

use state_space::{Meter, Stop};

use super::method::{Method, Prospect};
use crate::ghosts::Reason;
use crate::ghosts::bounds::subset;
use crate::ghosts::methods::lacam::{Lacam, Progress};
use crate::ghosts::model::bounds::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::plan::Plan;
use crate::random::Random;

/// The work of LaCAM's first turn, for each step of each agent up to the lower bound. That is
/// usually enough for a plan, and then it has one before any slower method starts.
const FIRST_TURN: u64 = 8;

/// The most agents for which a joint search has a chance.
const JOINT_AGENTS: usize = 12;

/// LaCAM, until there is a plan.
pub(super) struct AnyPlan<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    search: Option<Lacam<'a>>,
}

impl<'a> AnyPlan<'a> {
    pub(super) fn new(crowd: &'a Crowd, random: Random) -> Self {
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
                work.max(FIRST_TURN * self.crowd.len() as u64 * bounds.lower() as u64),
            ),
        };
        match search.advance(work, meter)? {
            Progress::Searching => return Ok(Prospect::Good),
            Progress::Found(plan) => bounds.offer(plan),
            Progress::Exhausted => {
                bounds.refute(Reason::exhausted(self.crowd.instance, &self.crowd.everyone()));
            }
        }
        Ok(Prospect::Done)
    }
}

/// The joint search of each part of the map that has few agents, started again with ever more work.
pub(super) struct Exhaust<'a> {
    crowd: &'a Crowd<'a>,
    /// The agents of each part that is still unsolved, and the work that it had last.
    parts: VecDeque<(Vec<usize>, u64)>,
}

impl<'a> Exhaust<'a> {
    pub(super) fn new(crowd: &'a Crowd, meter: &mut Meter) -> Result<Self, Stop> {
        let parts = if crowd.len() <= JOINT_AGENTS {
            vec![crowd.everyone()]
        } else {
            let mut parts = crowd.parts(meter)?;
            parts.retain(|part| (2..=JOINT_AGENTS).contains(&part.len()));
            parts
        };
        Ok(Self { crowd, parts: parts.into_iter().map(|part| (part, 0)).collect() })
    }
}

impl Method for Exhaust<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let Some((part, last)) = self.parts.pop_front() else { return Ok(Prospect::Done) };
        let whole = part.len() == self.crowd.len();
        let least = subset::straight_work(part.len(), bounds.lower());
        let work = work.max(least).max(last.saturating_mul(4));
        match subset::solve(self.crowd, &part, work, bounds, meter)? {
            Some(paths) if whole => {
                bounds.offer(Plan::new(paths.into_iter(), bounds.lower(), meter.budget())?);
            }
            Some(_) => {}
            None => self.parts.push_back((part, work)),
        }
        Ok(if whole { Prospect::Good } else { Prospect::Fair })
    }
}
