//! Lowers the sum of costs of a plan by large neighbourhood search (MAPF-LNS: Li, Chen, Harabor,
//! Stuckey and Koenig, 2021), with simulated annealing.
//!
//! A late agent and a few in its way are taken out, and planned again one after another. A dearer
//! result is kept now and then, which gets a crowd out of a bad order of passing. This proves
//! nothing. Any instance whose sum of costs is beyond proof owes its plan to it.

mod neighbourhood;
mod refinement;
mod replanner;
#[cfg(test)]
mod tests;
mod timetable;

use state_space::{Meter, Stop};

pub(crate) use self::refinement::refine;
use self::replanner::Replanner;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::{Method, Prospect};
use crate::random::Random;

/// The most agents in a neighbourhood.
const LARGEST_NEIGHBOURHOOD: usize = 8;

/// The mean loss, in steps, that is accepted at the start of a cooling.
const HOTTEST: f64 = 2.0;

/// The work of the first cooling, for each step of the agents' journeys. As the time that is left
/// is not known, each takes half as long again as the last.
const FIRST_COOLING: u64 = 64;

pub(crate) struct Lns<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    annealing: Option<Annealing<'a>>,
}

impl<'a> Lns<'a> {
    pub(crate) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, annealing: None }
    }
}

impl Method for Lns<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let (crowd, random) = (self.crowd, &mut self.random);
        let annealing = match (&mut self.annealing, bounds.best()) {
            (Some(annealing), _) => annealing,
            (none, Some(plan)) => {
                none.insert(Annealing::new(crowd, Replanner::new(crowd, &plan, meter)?))
            }
            (None, None) => return Ok(Prospect::Poor),
        };
        let ending = annealing.advance(work, bounds, random, meter);
        annealing.offer(bounds, meter)?;
        ending.map(|()| annealing.prospect())
    }
}

struct Annealing<'a> {
    crowd: &'a Crowd<'a>,
    replanner: Replanner<'a>,
    /// The agents that have not been replanned alone yet, which is the cheapest way to gain.
    unseen: Vec<usize>,
    work: u64,
    /// The work at which the present cooling ends, and its length.
    cold_at: u64,
    cooling: u64,
    /// The cost of the plan that it last offered or took, and the work at that time.
    record: (u64, u64),
}

impl<'a> Annealing<'a> {
    fn new(crowd: &'a Crowd, replanner: Replanner<'a>) -> Self {
        let journeys = crowd.sum_of_journeys() + crowd.len();
        let (cooling, record) = (FIRST_COOLING * journeys as u64, (replanner.cost(), 0));
        let unseen = crowd.farthest_first().to_vec();
        Self { crowd, replanner, unseen, work: 0, cold_at: cooling, cooling, record }
    }

    fn advance(
        &mut self,
        work: u64,
        bounds: &Bounds,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let pause = self.work.saturating_add(work);
        while self.work < pause && self.replanner.has_delays() {
            let before = meter.spent();
            if self.work >= self.cold_at {
                self.reheat(bounds, meter)?;
            }
            self.replan(random, meter)?;
            self.work += meter.spent() - before;
            // A plan takes far less work to copy than it has steps.
            let (cost, (record, recorded_at)) = (self.replanner.cost(), self.record);
            if cost < record && self.work - recorded_at >= cost {
                self.offer(bounds, meter)?;
                if bounds.is_settled() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn replan(&mut self, random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(agent) = self.unseen.pop() {
            return self.replanner.replan(&[agent], 0, random, meter);
        }
        let size = 1 + random.below(LARGEST_NEIGHBOURHOOD);
        let agents = self.replanner.survey().neighbourhood(size, random);
        let temperature = HOTTEST * (self.cold_at - self.work) as f64 / self.cooling as f64;
        // Metropolis's rule, drawn first, so that a dearer attempt can be given up early.
        let luck = random.between(1, 1 << 32) as f64 / (1u64 << 32) as f64;
        self.replanner.replan(&agents, (-temperature * luck.ln()) as usize, random, meter)
    }

    /// Starts a longer cooling, from the best plan if another method or thread has found that.
    fn reheat(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
        self.offer(bounds, meter)?;
        if let Some(plan) = bounds.best().filter(|_| bounds.upper() < Some(self.record.0)) {
            self.replanner = Replanner::new(self.crowd, &plan, meter)?;
            self.record.0 = self.replanner.cost();
        }
        self.cooling += self.cooling / 2;
        self.cold_at = self.work + self.cooling;
        Ok(())
    }

    fn offer(&mut self, bounds: &Bounds, meter: &Meter) -> Result<(), Stop> {
        if self.replanner.cost() < self.record.0 {
            self.record = (self.replanner.cost(), self.work);
            self.crowd.offer(self.replanner.plan(meter.budget())?, bounds);
        }
        Ok(())
    }

    fn prospect(&self) -> Prospect {
        match self.work / (self.record.1 + 1) {
            0..2 => Prospect::Good,
            2..16 => Prospect::Fair,
            _ => Prospect::Poor,
        }
    }
}
