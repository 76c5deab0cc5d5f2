//! What a method is to the portfolio, and the two that need no deadline.

use state_space::{Meter, Stop};

use crate::ghosts::bounds::Bounds;
use crate::ghosts::crowd::Crowd;
use crate::ghosts::lacam::{Lacam, Progress};
use crate::ghosts::plan::Plan;
use crate::ghosts::{Reason, subset};
use crate::random::Random;

/// The work of LaCAM's first turn, for each step of each agent up to the lower bound. That is
/// usually enough for a plan, and then it has one before any slower method starts.
const FIRST_TURN: u64 = 8;

/// What a method expects of more turns, which decides its share of the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prospect {
    /// It may well settle the instance.
    Good,
    /// It may improve a bound.
    Fair,
    /// It seems to be stuck.
    Poor,
    /// It has nothing more to give.
    Done,
}

pub(super) trait Method: Send {
    /// Does about `work` steps, or more where it cannot pause, and adds what it finds to `bounds`.
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop>;
}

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

/// The joint search of all agents, started again with ever more work.
pub(super) struct Exhaust<'a> {
    crowd: &'a Crowd<'a>,
    work: u64,
}

impl<'a> Exhaust<'a> {
    pub(super) fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, work: 0 }
    }
}

impl Method for Exhaust<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        self.work = work.max(self.work.saturating_mul(4));
        let paths = subset::solve(self.crowd, &self.crowd.everyone(), self.work, bounds, meter)?;
        if let Some(paths) = paths {
            bounds.offer(Plan::new(paths.into_iter(), bounds.lower(), meter.budget())?);
        }
        Ok(Prospect::Good)
    }
}
