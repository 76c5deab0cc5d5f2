//! What a method is to the portfolio, and those that need no deadline.

use std::collections::VecDeque;

use state_space::{Meter, Stop};

use crate::ghosts::bounds::Bounds;
use crate::ghosts::crowd::Crowd;
use crate::ghosts::lacam::{Lacam, Progress};
use crate::ghosts::plan::Plan;
use crate::ghosts::{Reason, bottleneck, subset};
use crate::random::Random;

/// The work of LaCAM's first turn, for each step of each agent up to the lower bound. That is
/// usually enough for a plan, and then it has one before any slower method starts.
const FIRST_TURN: u64 = 8;

/// The most agents for which a joint search has a chance.
const JOINT_AGENTS: usize = 12;

/// The doors in a row that may fail to raise the bound, before little is hoped of the rest.
const LIKELY_DOORS: usize = 12;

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

/// The bottleneck bound at one door after another.
pub(super) struct Queues<'a> {
    crowd: &'a Crowd<'a>,
    doors: Option<Vec<Vec<u32>>>,
    /// The doors since the bound last rose.
    fruitless: usize,
}

impl<'a> Queues<'a> {
    pub(super) fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, doors: None, fruitless: 0 }
    }
}

impl Method for Queues<'_> {
    fn turn(&mut self, _: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let doors = match &mut self.doors {
            Some(doors) => doors,
            None => self.doors.insert(bottleneck::busiest_doors(self.crowd, meter)?),
        };
        let Some(door) = doors.pop() else { return Ok(Prospect::Done) };
        let bound = bottleneck::bound(self.crowd, &door, meter)?;
        self.fruitless += 1;
        if bound > bounds.lower() {
            bounds.raise(bound);
            self.fruitless = 0;
            // The cell before a narrow door has the same queue, and perhaps a few more in it.
            if let [cell] = door[..] {
                doors.extend(self.crowd.graph.neighbours(cell).iter().map(|&next| vec![next]));
            }
        }
        Ok(if self.fruitless < LIKELY_DOORS { Prospect::Good } else { Prospect::Poor })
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
        let mut parts = if crowd.len() > JOINT_AGENTS { crowd.parts(meter)? } else { Vec::new() };
        parts.retain(|part| (2..=JOINT_AGENTS).contains(&part.len()));
        parts.extend((crowd.len() <= JOINT_AGENTS).then(|| crowd.everyone()));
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
