//! Finds each agent's cheapest path at the master problem's prices. That gives it new columns, and
//! a lower bound (Lagrangian relaxation; Geoffrion, 1974).
//!
//! The paths of a plan overload no row, so they pay each toll at most once. So a plan costs at
//! least the agents' cheapest paths, tolls included, less all the tolls.

mod arrivals;
mod avoidance;
mod booths;
mod label;
mod labelling;
#[cfg(test)]
mod tests;
mod tolls;

use state_space::{Meter, Result};

use self::avoidance::AvoidanceTable;
use self::labelling::{LabelScratch, Priced};
use self::tolls::Tolls;
use super::master::Master;
use super::row::{Decision, UNIT};
use crate::ghosts::model::Crowd;
use crate::ghosts::work;

/// The figures of a lower bound, in [`UNIT`]s.
#[derive(Clone, Copy, Default)]
pub(super) struct DualBound {
    /// The agents' cheapest paths cost at least this, tolls included.
    pub paths: u64,
    /// The sum of all the tolls.
    pub all_tolls: u64,
    /// How many rows have a price.
    pub rows: usize,
}

impl DualBound {
    pub fn bound(self) -> u64 {
        self.paths.saturating_sub(self.all_tolls)
    }
}

/// One pass through the agents, at fixed prices.
pub(super) struct PricingPass {
    tolls: Tolls,
    /// The agents to come, from the last to the first.
    waiting: Vec<usize>,
    /// Those count with their distances, so this is a bound at all times.
    pub dual: DualBound,
    /// The agents whose cheapest paths cost more than their distances, and how much.
    pub prices: Vec<(usize, u64)>,
}

pub(super) struct Pricer<'a> {
    crowd: &'a Crowd<'a>,
    avoidance: AvoidanceTable,
    scratch: LabelScratch,
}

impl<'a> Pricer<'a> {
    pub fn new(crowd: &'a Crowd<'a>, meter: &Meter) -> Result<Self> {
        let avoidance = AvoidanceTable::new(crowd, meter.budget())?;
        Ok(Self { crowd, avoidance, scratch: LabelScratch::new(crowd, meter.budget())? })
    }

    pub fn begin(
        &mut self,
        master: &Master,
        decisions: &[Decision],
        meter: &mut Meter,
    ) -> Result<PricingPass> {
        let mut waiting = self.crowd.everyone();
        for &agent in &waiting {
            meter.spend(self.avoidance.set(agent, master.columns(agent)))?;
        }
        // An agent with no path goes last, when it is known how dear a path is worth seeking.
        waiting.sort_by_key(|&agent| !master.columns(agent).is_empty());
        let dual = DualBound {
            paths: waiting.iter().map(|&agent| self.alone(agent)).sum(),
            all_tolls: master.prices().map(|(_, price)| u64::from(price)).sum(),
            rows: master.prices().count(),
        };
        meter.spend(work::lookups(dual.rows))?;
        let tolls = Tolls::new(self.crowd, master.prices(), decisions, meter.budget())?;
        Ok(PricingPass { tolls, waiting, dual, prices: Vec::new() })
    }

    /// Prices one more agent, and says whether there was one. An agent with no known path is left
    /// without one only if the bound then reaches `enough`.
    pub fn advance(
        &mut self,
        pass: &mut PricingPass,
        master: &mut Master,
        enough: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Some(agent) = pass.waiting.pop() else { return Ok(false) };
        let (alone, known) = (self.alone(agent), master.least_price(agent));
        if known.is_some_and(|known| known <= alone) {
            return Ok(true);
        }
        let DualBound { paths, all_tolls, .. } = pass.dual;
        let hopeless = (enough + all_tolls).saturating_sub(paths - alone);
        meter.spend(self.avoidance.set(agent, &[]))?;
        let mut limit = known.unwrap_or(alone + 1);
        let found = loop {
            let Self { crowd, avoidance, scratch } = self;
            let found = scratch.cheapest(crowd, agent, &pass.tolls, avoidance, limit, meter)?;
            if found.is_some() || known.is_some() || limit >= hopeless {
                break found;
            }
            limit = hopeless.min(limit + UNIT.max((limit - alone) / 2));
        };
        let price = found.as_ref().map_or(limit, |found| found.price);
        pass.dual.paths += price - alone;
        pass.prices.extend((price > alone).then_some((agent, price)));
        if let Some(Priced { path, .. }) = found {
            master.add_column(agent, path.into(), f64::from(known.is_none()), meter)?;
        }
        meter.spend(self.avoidance.set(agent, master.columns(agent)))?;
        Ok(true)
    }

    fn alone(&self, agent: usize) -> u64 {
        self.crowd.journey(agent) as u64 * UNIT
    }
}
