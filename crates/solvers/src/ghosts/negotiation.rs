//! Looks for a plan that meets one deadline, by negotiated congestion.
//!
//! Every agent has a path that arrives in time, whatever it runs into. Round after round, those in
//! a conflict take their cheapest way instead, while the contested spots grow dearer, so that in
//! the end the agent with the best alternative gives way. This finds plans, and proves nothing.

use std::ops::Range;

use rustc_hash::FxHashMap;
use state_space::{Meter, Stop};

use super::crowd::Crowd;
use super::plan::{Plan, prolonged};
use super::routing::{Conflicts, K, Traffic};
use crate::random::Random;

/// The rounds for which an imposed path is kept, while the others get out of its way.
const IMPOSED_ROUNDS: u64 = 32;

/// The most pairs of agents whose conflicts are counted.
const MOST_QUARRELS: usize = 3584;

/// For pairs of agents, the lower number first, how often they have collided.
pub(super) type Quarrels = FxHashMap<[usize; 2], u32>;

pub(super) struct Negotiation<'a> {
    traffic: Traffic<'a>,
    order: Vec<usize>,
    round: u64,
    /// For each agent, the first round in which it may be rerouted.
    free_from: Vec<u64>,
    quarrels: Quarrels,
    random: Random,
    /// The work done, the fewest conflicts so far, and the work that it took to get so few.
    work: u64,
    fewest: usize,
    work_to_fewest: u64,
}

impl<'a> Negotiation<'a> {
    /// Starts from those paths of `earlier` that meet the deadline, and routes the other agents.
    /// No agent may be too far from its goal to arrive.
    pub(super) fn new(
        crowd: &'a Crowd,
        deadline: usize,
        earlier: Option<&Plan>,
        mut random: Random,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let before = meter.spent();
        let mut traffic = Traffic::new(crowd, deadline, Conflicts::Priced, meter)?;
        let mut late = Vec::new();
        for &agent in crowd.farthest_first() {
            match earlier.map(|plan| &plan.paths()[agent]) {
                Some(path) if path.len() <= deadline + 1 => {
                    traffic.join(agent, prolonged(path), meter)?;
                }
                _ => late.push(agent),
            }
        }
        for agent in late {
            traffic.join(agent, crowd.direct_path(agent), meter)?;
            traffic.reroute(agent, 0..deadline, &mut random, meter)?;
        }
        let work = meter.spent() - before;
        Ok(Self {
            order: (0..crowd.len()).collect(),
            round: 0,
            free_from: vec![0; crowd.len()],
            quarrels: Quarrels::default(),
            random,
            work,
            fewest: traffic.excess(),
            work_to_fewest: work,
            traffic,
        })
    }

    pub(super) fn deadline(&self) -> usize {
        self.traffic.deadline()
    }

    pub(super) fn fewest(&self) -> usize {
        self.fewest
    }
    pub(super) fn work(&self) -> u64 {
        self.work
    }
    pub(super) fn round(&self) -> u64 {
        self.round
    }

    /// Whether most of its work has passed since the conflicts last fell to a new low.
    pub(super) fn has_stalled(&self, patience: u64) -> bool {
        self.work > self.work_to_fewest.saturating_mul(patience)
    }

    /// Negotiates for about `work` steps, or until there is a plan.
    pub(super) fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let pause = self.work.saturating_add(work);
        while self.traffic.excess() > 0 {
            if self.work >= pause {
                return Ok(None);
            }
            let before = meter.spent();
            self.play_round(meter)?;
            self.work += meter.spent() - before;
            if self.traffic.excess() < self.fewest {
                (self.fewest, self.work_to_fewest) = (self.traffic.excess(), self.work);
            }
        }
        self.traffic.plan(meter).map(Some)
    }

    /// The cell with the most history, over all times.
    pub(super) fn most_contested(&self) -> Option<u32> {
        self.traffic.most_contested()
    }

    /// Who has collided with whom since this was last asked.
    pub(super) fn take_quarrels(&mut self) -> Quarrels {
        std::mem::take(&mut self.quarrels)
    }

    /// Puts `agent` on `path`, which must meet the deadline, and keeps it there for a while.
    pub(super) fn impose(
        &mut self,
        agent: usize,
        path: &[u32],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.free_from[agent] = self.round + IMPOSED_ROUNDS;
        self.traffic.join(agent, prolonged(path), meter)
    }

    /// Most conflicts can be mended close by, so most rounds cut time into short windows, each of
    /// which stays in the cache while its agents are rerouted.
    fn play_round(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.round += 1;
        self.random.shuffle(&mut self.order);
        let deadline = self.deadline();
        let window = K.w as usize;
        let whole = self.round.is_multiple_of(K.f as u64);
        let (mut start, mut end) =
            (0, if whole { deadline } else { 1 + self.random.below(window) });
        while start < deadline {
            self.mend(start..end.min(deadline), meter)?;
            (start, end) = (end, end + window);
        }
        if self.round.is_multiple_of(K.de as u64) {
            self.traffic.forget(meter)?;
        }
        Ok(())
    }

    /// Reroutes, within `steps`, every agent that has a conflict there.
    fn mend(&mut self, steps: Range<usize>, meter: &mut Meter) -> Result<(), Stop> {
        let Self { traffic, quarrels, random, .. } = self;
        for &agent in &self.order {
            if !traffic.suspects(agent) {
                continue;
            }
            meter.spend(steps.len() as u64 / 8)?;
            let count = |rival: usize| {
                if quarrels.len() < MOST_QUARRELS {
                    *quarrels.entry([agent.min(rival), agent.max(rival)]).or_default() += 1;
                }
            };
            if traffic.blame(agent, steps.clone(), count) && self.round >= self.free_from[agent] {
                traffic.reroute(agent, steps.clone(), random, meter)?;
            }
        }
        meter.spend(self.order.len() as u64 / 32 + 1)
    }
}
