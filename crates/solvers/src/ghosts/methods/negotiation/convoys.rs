//! Negotiation from the timetable of the [corridor bound](crate::ghosts::bounds::corridor).
//!
//! Where a corridor or a door of one cell is busy nearly all the time, a plan at the bound sends
//! long convoys through it, and changes direction as seldom as it can. Negotiation never finds that
//! order by itself, since no one agent gains by moving towards it. But it keeps the order if it
//! starts from it: each agent waits for its turn, and then takes a shortest path.

use std::iter;

use state_space::{Meter, Result};

use super::rounds::Negotiation;
use crate::Random;
use crate::ghosts::bounds::corridor::CorridorTraffic;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::{Method, Prospect};

/// Of the busiest corridors, so many may be the one that sets the pace.
const LIKELY_CORRIDORS: usize = 8;

/// The deadlines tried are the lower bound, and that with 1, 3, 7, … steps to spare.
const MOST_MISSES: u32 = 8;

pub struct Convoys<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    /// That of a corridor that is busy for two thirds of the lower bound.
    traffic: Option<CorridorTraffic>,
    negotiation: Option<Negotiation<'a>>,
    misses: u32,
}

impl<'a> Convoys<'a> {
    pub fn new(
        crowd: &'a Crowd,
        random: Random,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut convoys = Self { crowd, random, traffic: None, negotiation: None, misses: 0 };
        let corridors = crowd.chokepoints(meter)?.iter().filter_map(|narrow| narrow.corridor);
        for corridor in corridors.take(LIKELY_CORRIDORS) {
            if let Some(traffic) = CorridorTraffic::new(crowd.graph, corridor, meter)?
                && 3 * traffic.busy_time() as u64 >= 2 * bounds.lower()
            {
                traffic.raise(crowd.instance, bounds, meter)?;
                convoys.traffic = Some(traffic);
                break;
            }
        }
        Ok(convoys)
    }

    /// `None` if there is no timetable for `deadline`.
    fn start(&mut self, deadline: usize, meter: &mut Meter) -> Result<Option<Negotiation<'a>>> {
        let (crowd, Some(traffic)) = (self.crowd, &self.traffic) else { return Ok(None) };
        let Some(delays) = traffic.delays(deadline, meter)? else { return Ok(None) };
        let _memory = meter.budget().reserve(delays.len() * (deadline + 1) * size_of::<u32>())?;
        let mut drafts = vec![Vec::new(); crowd.len()];
        for (agent, delay) in delays {
            let waiting = iter::repeat_n(crowd.graph.starts[agent], delay);
            drafts[agent] = waiting.chain(crowd.direct_path(agent)).take(deadline + 1).collect();
        }
        Negotiation::new(crowd, deadline, Some(&drafts), &mut self.random, meter).map(Some)
    }
}

impl Method for Convoys<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let open = bounds.open();
        let deadline = open.start + (1 << self.misses) - 1;
        if self.traffic.is_none() || self.misses == MOST_MISSES || !open.contains(&deadline) {
            return Ok(Prospect::Done);
        }
        let negotiation =
            match self.negotiation.take().filter(|old| old.deadline as u64 == deadline) {
                None => self.start(deadline as usize, meter)?,
                going_on => going_on,
            };
        if let Some(mut negotiation) = negotiation {
            if let Some(plan) = negotiation.advance(work, meter)? {
                self.crowd.offer(plan, bounds);
                return Ok(Prospect::Done);
            }
            self.negotiation = Some(negotiation).filter(|it| !it.has_stalled(1));
        }
        self.misses += u32::from(self.negotiation.is_none());
        Ok(if self.misses < 2 { Prospect::Good } else { Prospect::Fair })
    }
}
