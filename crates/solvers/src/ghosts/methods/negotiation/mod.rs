//! Plans that meet a deadline, by negotiated congestion (PathFinder: McMurchie and Ebeling, 1995).
//!
//! Every agent has a path that arrives in time, whatever it runs into. Round after round, those in
//! a conflict take their cheapest way instead, while the contested vertices grow dearer, so that in
//! the end the agent with the best alternative gives way. It finds the optimal plans of crowds.

mod convoys;
mod rounds;

use state_space::{Meter, Result};

pub(crate) use self::convoys::Convoys;
pub(super) use self::rounds::Negotiation;
use super::joint_search::JOINT_AGENTS;
use crate::Random;
use crate::ghosts::bounds::components;
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::search::routing::Routes;
use crate::ghosts::{Method, Prospect, Technique};

/// The work after which less is hoped of a negotiation at the lower bound, and then little. One
/// that succeeds seldom needs more, and in a large crowd working down from a plan is faster.
const LIKELY_WORK: u64 = 2 << 20;
const UNLIKELY_WORK: u64 = 6 << 20;

/// Up to so many agents times steps, a negotiation is quick and its success a matter of luck, so it
/// is better started often, and every other time from nothing. Crowded 8×8 rooms need that.
const RESTARTED: usize = 1 << 10;

/// On a map too large to route quickly, only a plan within this part of the lower bound is worth
/// cutting, and within so many steps: they come off one at a time.
const NEARLY: usize = 8;
const MOST_CUTS: usize = 32;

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
    ) -> Result<Self> {
        let earlier = earlier.map(Plan::paths);
        let negotiation = Negotiation::new(crowd, deadline, earlier, random, meter)?;
        Ok(Self { crowd, negotiation, examined: 0 })
    }

    fn advance(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result {
        if let Some(plan) = self.negotiation.advance(work, meter)? {
            self.crowd.offer(plan, bounds);
            return Ok(());
        }
        let work = self.negotiation.work;
        if self.negotiation.has_stalled(1)
            && work >= 2 * self.examined
            && Technique::Components.is_on()
        {
            self.examined = work;
            self.examine(bounds, meter)?;
        }
        Ok(())
    }

    fn hangs_on_few_agents(&self) -> bool {
        self.negotiation.conflict_graph.has_few_components()
    }

    /// Tries the subset bound where the conflicts are. If the deadline survives, agents whose
    /// component was solved take the paths that were found for them.
    fn examine(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result {
        let decisive =
            self.negotiation.deadline == bounds.lower() as usize && self.hangs_on_few_agents();
        let work = if decisive { 4 * self.examined } else { self.examined / 8 };
        let conflicts = &self.negotiation.conflict_graph;
        let solved = components::solve(self.crowd, conflicts, work, bounds, meter)?;
        if bounds.lower() <= self.negotiation.deadline as u64 {
            for (agent, path) in solved {
                self.negotiation.impose(agent, &path, meter)?;
            }
        }
        Ok(())
    }
}

/// Negotiation at the lower bound, where a plan is optimal. Dense crowds on small maps need it,
/// and so does any crowd in which a few agents hold the makespan up.
pub struct NegotiationAtBound<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
}

impl<'a> NegotiationAtBound<'a> {
    pub fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, attempt: None }
    }
}

impl Method for NegotiationAtBound<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let lower = bounds.lower() as usize;
        self.attempt.take_if(|attempt| attempt.negotiation.deadline < lower);
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            None => {
                // Routing everybody anew is better, where it can be afforded.
                let best = bounds.best().filter(|_| !Routes::is_quick(self.crowd, lower));
                let new = Attempt::new(self.crowd, lower, best.as_deref(), &mut self.random, meter);
                self.attempt.insert(new?)
            }
        };
        attempt.advance(work, bounds, meter)?;
        Ok(match attempt.negotiation.work / self.crowd.slowness() {
            _ if attempt.negotiation.has_stalled(2) => match attempt.hangs_on_few_agents() {
                true => Prospect::Good,
                false => Prospect::Poor,
            },
            ..LIKELY_WORK => Prospect::Good,
            LIKELY_WORK..UNLIKELY_WORK => Prospect::Fair,
            _ => Prospect::Poor,
        })
    }
}

/// Negotiation just below the best plan, starting from that plan. Large crowds on small maps need
/// it: most of the order at their bottlenecks carries over from one deadline to the next.
pub struct NegotiationFromPlan<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
    /// The makespan that the last attempt started from, and the attempts given up there.
    ceiling: usize,
    misses: u32,
}

impl<'a> NegotiationFromPlan<'a> {
    pub fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, attempt: None, ceiling: 0, misses: 0 }
    }

    /// `None` if there is no plan worth cutting.
    fn next_attempt(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<Option<Attempt<'a>>> {
        let Some(best) = bounds.best() else { return Ok(None) };
        let (lower, ceiling) = (bounds.lower() as usize, best.makespan());
        let gap = ceiling.saturating_sub(lower);
        if gap == 0 || gap > MOST_CUTS.min(lower / NEARLY) && !Routes::is_quick(self.crowd, ceiling)
        {
            return Ok(None);
        }
        if ceiling != self.ceiling {
            (self.ceiling, self.misses) = (ceiling, 0);
        }
        let earlier = Some(&*best).filter(|_| !self.restarts() || self.misses.is_multiple_of(2));
        // With no lattice the plan is LaCAM's, far above the bound, and each attempt is dear.
        let cut = if self.crowd.lattice.is_some() {
            1
        } else {
            (gap >> (1 + self.misses.min(16))).max(1)
        };
        Attempt::new(self.crowd, ceiling - cut, earlier, &mut self.random, meter).map(Some)
    }

    fn restarts(&self) -> bool {
        self.crowd.len() * self.ceiling <= RESTARTED && Technique::Restarts.is_on()
    }
}

impl Method for NegotiationFromPlan<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let open = bounds.open();
        if self
            .attempt
            .as_ref()
            .is_none_or(|old| !open.contains(&(old.negotiation.deadline as u64)))
        {
            self.attempt = None;
            self.attempt = self.next_attempt(bounds, meter)?;
        }
        // Success is much a matter of luck, so the first attempts are given up soon.
        let patience = match self.restarts() {
            true => 1 + u64::from(self.misses),
            false => 1 << self.misses.min(16),
        };
        let Some(attempt) = &mut self.attempt else { return Ok(Prospect::Waiting) };
        attempt.advance(work, bounds, meter)?;
        if attempt.negotiation.has_stalled(patience) {
            (self.attempt, self.misses) = (None, self.misses + 1);
        }
        Ok(match self.misses {
            0 if Routes::is_quick(self.crowd, self.ceiling) && self.crowd.lattice.is_some() => {
                Prospect::Good
            }
            0..=2 => Prospect::Fair,
            // A few agents that no restart has helped are a case for the joint search.
            _ if self.restarts() && self.crowd.len() > JOINT_AGENTS => Prospect::Fair,
            _ => Prospect::Poor,
        })
    }
}
