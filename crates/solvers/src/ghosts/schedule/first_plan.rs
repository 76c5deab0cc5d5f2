//! Whether there is a plan does not depend on the objective. So until a fair one is known, the
//! methods for the makespan work for the sum of costs too, with bounds of their own.
//!
//! Unsolvable instances need it, in which a few agents among many are stuck. So do jams on one-way
//! lanes, where LaCAM's plan can be a hundred times too long.

use state_space::{Meter, Result, Stop};

use super::portfolio::Portfolio;
use super::row::{Commons, Row};
use crate::ghosts::bounds::distance;
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::{Method, Prospect};

/// A plan is fair if it costs at most so many times the lower bound.
const FAIR: u64 = 4;

pub(super) struct FirstPlan<'a> {
    crowd: &'a Crowd<'a>,
    methods: Portfolio<'a>,
    /// Those on the makespan.
    bounds: Bounds<'a>,
}

impl<'a> FirstPlan<'a> {
    pub fn new(rows: &'a [Row], crowd: &'a Crowd, commons: &'a Commons) -> Self {
        let any = &commons.feasibility;
        let bounds = Bounds::new(&any.budget, |plan: &Plan| Ok(plan.makespan() as u64));
        let (agent, journey) = (crowd.farthest_first[0], crowd.longest_journey() as u64);
        bounds.raise(journey, || distance::witness(crowd.instance, agent, journey).into());
        Self { crowd, methods: Portfolio::new(rows, &any.crowd, commons, 0), bounds }
    }
}

impl Method for FirstPlan<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        if bounds.upper().is_some_and(|upper| upper <= FAIR * bounds.lower()) {
            return Ok(Prospect::Done);
        }
        let before = self.bounds.upper();
        let ending = self.methods.run(work, &self.bounds, meter);
        if let Some(plan) = self.bounds.best().filter(|_| self.bounds.upper() != before) {
            self.crowd.offer(Plan::copy(plan.paths(), meter.budget())?, bounds);
        } else if let Some(reason) = self.bounds.reason() {
            bounds.refute(reason);
        }
        match ending {
            // Its own methods have all ended, which is no limit on the others.
            Err(Stop::Work) if self.methods.is_empty() => Ok(Prospect::Done),
            Ok(()) if self.bounds.is_settled() => Ok(Prospect::Done),
            ending => ending.map(|()| Prospect::Good),
        }
    }
}
