//! Prioritised planning (Erdmann and Lozano-Pérez, 1987): each agent in turn takes its earliest
//! arrival among those before it, the longest journeys first.
//!
//! An agent that waits on its start or its goal would block a passage for all who come after. So at
//! first each is on the map only for its *trip*, which fills the [`lanes`] without gaps. Then each
//! finds a way to keep clear before and after. Agents that end late go earlier in the next pass
//! (squeaky wheel optimisation: Joslin and Clements, 1999).
//!
//! Large maps need it, above all those whose traffic meets head-on in passages two cells wide. In
//! smaller crowds it gives the plan from which negotiation works down.

mod lanes;
mod pass;
mod router;
#[cfg(test)]
mod tests;
mod tracer;

use state_space::{Meter, Result};

use self::pass::Pass;
use self::router::Router;
use super::negotiation::Negotiation;
use crate::Random;
use crate::ghosts::model::{Bounds, GridCrowd, Plan};
use crate::ghosts::{Method, Prospect};

/// An agent is promoted if it arrives later than this part short of the lower bound.
const MARGIN: usize = 32;

/// The passes in a row that may bring no better plan, before little is hoped of more.
const LIKELY_PASSES: usize = 3;

/// One pass in so many goes against the better of following the traffic or not.
const TRIALS: usize = 4;

/// When so few are late, they move halfway to the front, and another pass is worth a try: so many
/// times in a run.
const FEW_LATE: usize = 12;
const MOST_RETRIES: usize = 8;

enum Stage<'a> {
    Start,
    Trips,
    /// The trips become whole paths that arrive by this time.
    Paths(usize),
    /// Some agents found no whole path, and negotiate for one.
    Negotiating(Box<Negotiation<'a>>),
}

pub struct Prioritised<'a> {
    crowd: GridCrowd<'a>,
    random: Random,
    pass: Pass<'a>,
    stage: Stage<'a>,
    /// For each agent, twice its journey and then all the steps that it has been late.
    urgency: Vec<usize>,
    passes: usize,
    /// Whether this pass follows the traffic, and the earliest ends of those that did not, and did.
    follows_traffic: bool,
    records: [Option<usize>; 2],
    /// The passes begun since one last gave a better plan.
    fruitless: usize,
    retries: usize,
}

impl<'a> Prioritised<'a> {
    pub fn new(crowd: GridCrowd<'a>, mut random: Random, meter: &mut Meter) -> Result<Self> {
        let pass = Pass::new(crowd, Router::new(crowd, Random::new(random.bits()), meter)?);
        let urgency = (0..crowd.len()).map(|agent| 2 * crowd.journey(agent)).collect();
        Ok(Self {
            crowd,
            random,
            pass,
            stage: Stage::Start,
            urgency,
            passes: 0,
            follows_traffic: false,
            records: [None; 2],
            fruitless: 0,
            retries: 0,
        })
    }

    /// Sees to one agent, or goes on to the next stage.
    fn advance(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result {
        let pass = &mut self.pass;
        let lower = bounds.lower() as usize;
        match (&mut self.stage, pass.queue.pop()) {
            (Stage::Trips, Some(agent)) => return pass.book_trip(agent, lower, meter),
            (Stage::Paths(deadline), Some(agent)) => {
                return pass.book_path(agent, *deadline, meter);
            }
            (Stage::Start, _) => {
                let [plain, following] = self.records;
                // A way that has no record yet counts as the better.
                let is_trial = self.passes % TRIALS == TRIALS - 1;
                self.follows_traffic = (following < plain) != is_trial;
                pass.queue_trips(&self.urgency, self.follows_traffic);
                (self.passes, self.fruitless) = (self.passes + 1, self.fruitless + 1);
                self.stage = Stage::Trips;
            }
            (Stage::Trips, None) => self.promote(bounds),
            (&mut Stage::Paths(deadline), None) if !pass.stranded => {
                let plan = Plan::new(pass.paths(), deadline, meter.budget())?;
                self.offer(plan, bounds);
            }
            (&mut Stage::Paths(deadline), None) => {
                let _memory =
                    meter.budget().reserve(self.crowd.len() * deadline * size_of::<u32>())?;
                let paths: Vec<_> = pass.paths().collect();
                let new = Negotiation::new(
                    self.crowd.crowd,
                    deadline,
                    Some(&paths),
                    &mut self.random,
                    meter,
                );
                self.stage = Stage::Negotiating(Box::new(new?));
            }
            (Stage::Negotiating(negotiation), _) => match negotiation.advance(1, meter)? {
                Some(plan) => self.offer(plan, bounds),
                None if negotiation.has_stalled(1) => self.stage = Stage::Start,
                None if !bounds.open().contains(&(negotiation.deadline as u64)) => {
                    self.stage = Stage::Start
                }
                None => {}
            },
        }
        meter.spend(1)
    }

    /// Learns from the trips, and goes on with them if they may give a better plan.
    fn promote(&mut self, bounds: &Bounds) {
        let pass = &mut self.pass;
        let lower = bounds.lower() as usize;
        let is_near = pass.arrivals().filter(|&arrival| arrival > lower).count() <= FEW_LATE;
        let first = self.urgency.iter().fold(0, |most, &urgency| urgency.max(most));
        for (urgency, arrival) in self.urgency.iter_mut().zip(pass.arrivals()) {
            *urgency += arrival.saturating_sub(lower - lower / MARGIN);
            if is_near && arrival > lower {
                *urgency = urgency.midpoint(first).max(*urgency);
            }
        }
        let deadline = pass.arrivals().fold(lower, usize::max);
        let record = &mut self.records[usize::from(self.follows_traffic)];
        *record = Some(record.map_or(deadline, |record| record.min(deadline)));
        self.stage = Stage::Start;
        let open = bounds.open();
        // Whole paths cost far more than trips, so a small gain is not worth them at once.
        let is_small_gain = deadline as u64 > open.start.midpoint(open.end);
        if is_near && is_small_gain && self.retries < MOST_RETRIES {
            (self.retries, self.fruitless) = (self.retries + 1, 0);
        } else if open.contains(&(deadline as u64)) {
            pass.queue_paths();
            self.stage = Stage::Paths(deadline);
        }
    }

    fn offer(&mut self, plan: Plan, bounds: &Bounds) {
        if (plan.makespan() as u64) < bounds.open().end {
            self.fruitless = 0;
            self.crowd.offer(plan, bounds);
        }
        self.stage = Stage::Start;
    }
}

impl Method for Prioritised<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let pause = meter.spent().saturating_add(work);
        while meter.spent() < pause && !bounds.is_settled() {
            self.advance(bounds, meter)?;
        }
        Ok(match self.fruitless {
            ..=1 => Prospect::Good,
            2..=LIKELY_PASSES => Prospect::Fair,
            _ => Prospect::Poor,
        })
    }
}
