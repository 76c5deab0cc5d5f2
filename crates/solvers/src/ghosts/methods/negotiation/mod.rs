//! Plans that meet a deadline, by negotiated congestion (PathFinder: McMurchie and Ebeling, 1995).
//!
//! Every agent has a path that arrives in time, whatever it runs into. Round after round, those in
//! a conflict take their cheapest way instead, while the contested vertices grow dearer, so that in
//! the end the agent with the best alternative gives way. It finds the optimal plans of crowds.

mod convoys;
mod rounds;

use state_space::{Meter, Stop};

pub(crate) use self::convoys::Convoys;
use self::rounds::Negotiation;
use crate::ghosts::bounds::components;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::{Method, Prospect};
use crate::ghosts::model::plan::Plan;
use crate::random::Random;

/// With no plan yet, deadlines of up to this many times the lower bound are tried.
const LOOSEST: usize = 32;

/// A negotiation that stops now and then to see whether its conflicts can be avoided at all.
struct Attempt<'a> {
    crowd: &'a Crowd<'a>,
    negotiation: Negotiation<'a>,
    /// The work of negotiation that has paid for a look at its conflicts.
    examined: u64,
}

impl<'a> Attempt<'a> {
    fn new(
        crowd: &'a Crowd,
        deadline: usize,
        earlier: Option<&Plan>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let random = Random::new(random.bits());
        let negotiation =
            Negotiation::new(crowd, deadline, earlier.map(Plan::paths), random, meter)?;
        Ok(Self { crowd, negotiation, examined: 0 })
    }

    fn deadline(&self) -> usize {
        self.negotiation.deadline()
    }

    fn advance(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(plan) = self.negotiation.advance(work, meter)? {
            self.crowd.offer(plan, bounds);
            return Ok(());
        }
        let work = self.negotiation.work();
        if self.negotiation.has_stalled(1) && work >= 2 * self.examined {
            self.examined = work;
            self.examine(bounds, meter)?;
        }
        Ok(())
    }

    fn hangs_on_few_agents(&self) -> bool {
        self.negotiation.conflict_graph().has_few_components()
    }

    /// Tries the subset bound where the conflicts are. If the deadline survives, agents whose
    /// component was solved take the paths that were found for them.
    fn examine(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
        let decisive = self.deadline() == bounds.lower() as usize && self.hangs_on_few_agents();
        let work = if decisive { 4 * self.examined } else { self.examined / 8 };
        let conflicts = self.negotiation.conflict_graph();
        let solved = components::solve(self.crowd, conflicts, work, bounds, meter)?;
        if bounds.lower() <= self.deadline() as u64 {
            for (agent, path) in solved {
                self.negotiation.impose(agent, &path, meter)?;
            }
        }
        Ok(())
    }
}

/// Negotiation at the lower bound, where a plan is optimal.
pub(crate) struct MeetBound<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
}

impl<'a> MeetBound<'a> {
    pub(crate) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, attempt: None }
    }
}

impl Method for MeetBound<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let lower = bounds.lower() as usize;
        self.attempt.take_if(|attempt| attempt.deadline() < lower);
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            None => {
                self.attempt.insert(Attempt::new(self.crowd, lower, None, &mut self.random, meter)?)
            }
        };
        attempt.advance(work, bounds, meter)?;
        let stuck = attempt.negotiation.has_stalled(2) && !attempt.hangs_on_few_agents();
        Ok(if stuck { Prospect::Poor } else { Prospect::Good })
    }
}

/// Negotiation at deadlines between the last that was missed and the best plan.
pub(crate) struct Shorten<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
    /// The deadline that was last given up, and how many times in a row.
    missed: usize,
    misses: u64,
    /// How much further down it aims, so that threads try different deadlines.
    lead: usize,
}

impl<'a> Shorten<'a> {
    pub(crate) fn new(crowd: &'a Crowd, lead: usize, random: Random) -> Self {
        Self { crowd, random, attempt: None, missed: 0, misses: 0, lead }
    }

    /// A miss costs more than a success, so the next deadline is just a third of the way down.
    fn next_attempt(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<Attempt<'a>, Stop> {
        let (lower, best) = (bounds.lower() as usize, bounds.best());
        let floor = self.missed.max(lower);
        let ceiling = match &best {
            Some(plan) => plan.makespan(),
            None => (3 * floor).min(LOOSEST * lower),
        };
        let cut = (ceiling.saturating_sub(floor) / 3).max(1);
        let deadline = ceiling.saturating_sub(cut + self.lead).max(lower);
        // The best plan is a quick start for a small cut, but a poor one for a new order of passing.
        let earlier = best.filter(|_| cut == 1 && self.random.below(2) == 0);
        Attempt::new(self.crowd, deadline, earlier.as_deref(), &mut self.random, meter)
    }
}

impl Method for Shorten<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let open = bounds.open();
        let mut attempt =
            match self.attempt.take().filter(|old| open.contains(&(old.deadline() as u64))) {
                Some(attempt) => attempt,
                None => self.next_attempt(bounds, meter)?,
            };
        attempt.advance(work, bounds, meter)?;
        let misses = if attempt.deadline() == self.missed { self.misses } else { 0 };
        if attempt.negotiation.has_stalled(1 + misses) {
            (self.missed, self.misses) = (attempt.deadline(), misses + 1);
        } else {
            self.attempt = Some(attempt);
        }
        Ok(Prospect::Fair)
    }
}
