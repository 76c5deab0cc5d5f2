//! Lowers the sum of costs of a plan by large neighbourhood search (MAPF-LNS: Li, Chen, Harabor,
//! Stuckey and Koenig, 2021), with simulated annealing.
//!
//! A late agent and a few in its way are taken out, and planned again one after another. A dearer
//! result is kept now and then, which gets a crowd out of a bad order of passing. This proves
//! nothing. Any instance whose sum of costs is beyond proof owes its plan to it.

mod bookings;
mod neighbourhood;
mod path_table;
mod refinement;
mod replanner;
#[cfg(test)]
mod tests;

use state_space::{Meter, Result};

pub(crate) use self::refinement::refine;
use self::replanner::Replanner;
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::{Method, Prospect, Technique};

/// The most agents in a neighbourhood.
const LARGEST_NEIGHBOURHOOD: usize = 8;

/// The mean loss, in steps, that is accepted at the start of a cooling.
const HOTTEST: f64 = 2.0;

/// The work of the first cooling, for each step of the agents' journeys. As the time that is left
/// is not known, each takes half as long again as the last.
const FIRST_COOLING: u64 = 64;

/// Once the bounds are close, the dives of branch-and-price find the better plans. Work without a
/// gain then counts so many times.
const IMPATIENCE: u64 = 8;

/// Within so many steps, it has little to add even while it gains.
const LAST_STEPS: u64 = 48;

pub struct Lns<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    replanner: Replanner<'a>,
    work: u64,
    /// The work at which the present cooling ends, and its length.
    cold_at: u64,
    cooling: u64,
    /// The cost of the plan that it last offered or took, and the work at that time.
    record: (u64, u64),
}

impl<'a> Lns<'a> {
    /// Starts from the best plan, of which there must be one.
    pub fn new(
        crowd: &'a Crowd,
        random: Random,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Self> {
        let replanner = Replanner::new(crowd, &bounds.best().expect("there is a plan"), meter)?;
        let cooling = FIRST_COOLING * (crowd.sum_of_journeys() + crowd.len()) as u64;
        let record = (replanner.cost(), 0);
        Ok(Self { crowd, random, replanner, work: 0, cold_at: cooling, cooling, record })
    }

    fn advance(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result {
        let pause = self.work.saturating_add(work);
        while self.work < pause && self.replanner.has_delays() {
            let before = meter.spent();
            if self.work >= self.cold_at {
                self.reheat(bounds, meter)?;
            }
            self.replan(meter)?;
            self.work += meter.spent() - before;
            // A plan takes far less work to copy than it has steps.
            let cost = self.replanner.cost();
            let (record, recorded_at) = self.record;
            if cost < record && self.work - recorded_at >= cost {
                self.offer(bounds, meter)?;
                if bounds.is_settled() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn replan(&mut self, meter: &mut Meter) -> Result {
        let random = &mut self.random;
        let size = 1 + random.below(LARGEST_NEIGHBOURHOOD);
        let agents = self.replanner.survey().neighbourhood(size, random);
        let temperature = HOTTEST * (self.cold_at - self.work) as f64 / self.cooling as f64;
        // Metropolis's rule, drawn first, so that a dearer attempt can be given up early.
        let luck = random.between(1, 1 << 32) as f64 / (1u64 << 32) as f64;
        let loss = if Technique::Annealing.is_on() { -temperature * luck.ln() } else { 0.0 };
        self.replanner.replan(&agents, loss as usize, random, meter)
    }

    /// Starts a longer cooling, from the best plan if another method or thread has found that.
    fn reheat(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result {
        self.offer(bounds, meter)?;
        if let Some(plan) = bounds.best().filter(|_| bounds.upper() < Some(self.record.0)) {
            self.replanner = Replanner::new(self.crowd, &plan, meter)?;
            self.record.0 = self.replanner.cost();
        }
        self.cooling += self.cooling / 2;
        self.cold_at = self.work + self.cooling;
        Ok(())
    }

    fn offer(&mut self, bounds: &Bounds, meter: &Meter) -> Result {
        if self.replanner.cost() < self.record.0 {
            self.record = (self.replanner.cost(), self.work);
            self.crowd.offer(Plan::copy(&self.replanner.table.paths, meter.budget())?, bounds);
        }
        Ok(())
    }
}

impl Method for Lns<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let ending = self.advance(work, bounds, meter);
        self.offer(bounds, meter).and(ending)?;
        let open = bounds.open();
        let is_narrow = self.crowd.is_narrow(&open);
        let impatience = if is_narrow { IMPATIENCE } else { 1 };
        Ok(match impatience * self.work / (self.record.1 + 1) {
            _ if is_narrow && open.end - open.start <= LAST_STEPS => Prospect::Poor,
            0..2 => Prospect::Good,
            2..16 => Prospect::Fair,
            _ => Prospect::Poor,
        })
    }
}
