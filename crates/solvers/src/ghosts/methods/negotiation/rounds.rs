//! The rounds of a negotiation for one deadline.

use std::ops::Range;

use state_space::{Meter, Result};

use crate::Random;
use crate::ghosts::bounds::components::ConflictGraph;
use crate::ghosts::model::{Crowd, Plan, prolonged};
use crate::ghosts::search::routing::Routes;
use crate::ghosts::work;

/// The steps in a window, and how often a round reroutes whole paths instead.
const WINDOW: usize = 24;
const ROUNDS_PER_WHOLE: u64 = 8;

/// The rounds for which an imposed path is kept, while the others get out of its way.
const IMPOSED_ROUNDS: u64 = 32;

/// The rounds without a new low that may be put down to chance.
const SHORTEST_STALL: u64 = 24;

pub struct Negotiation<'a> {
    crowd: &'a Crowd<'a>,
    pub deadline: usize,
    /// The agents that have no path yet, the next one last. In a maze, routing them takes minutes.
    late: Vec<usize>,
    routes: Routes<'a>,
    order: Vec<usize>,
    round: u64,
    /// For each agent, the first round in which it may be rerouted.
    free_from: Vec<u64>,
    /// Who has conflicted with whom since the conflicts last fell to a new low.
    pub conflict_graph: ConflictGraph,
    random: Random,
    pub work: u64,
    /// The fewest conflicts in a round, and the round and the work that it took to get so few.
    fewest: usize,
    low_point: (u64, u64),
}

impl<'a> Negotiation<'a> {
    /// Starts from those paths of `earlier` that meet the deadline, and will route the others.
    /// No agent may be too far from its goal to arrive.
    pub fn new(
        crowd: &'a Crowd,
        deadline: usize,
        earlier: Option<&[Vec<u32>]>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self> {
        let random = Random::new(random.bits());
        let before = meter.spent();
        let mut routes = Routes::new(crowd, deadline, meter)?;
        let mut late = Vec::new();
        for &agent in &crowd.farthest_first {
            match earlier.map(|paths| &paths[agent]) {
                Some(path) if (1..=deadline + 1).contains(&path.len()) => {
                    routes.join(agent, prolonged(path), meter)?;
                }
                _ => late.push(agent),
            }
        }
        late.reverse();
        let work = meter.spent() - before;
        Ok(Self {
            crowd,
            late,
            deadline,
            order: crowd.everyone(),
            round: 0,
            free_from: vec![0; crowd.len()],
            conflict_graph: ConflictGraph::default(),
            random,
            work,
            fewest: usize::MAX,
            low_point: (0, work),
            routes,
        })
    }

    /// Whether it has gone on, since the conflicts last fell to a new low, for `patience` times as
    /// long as it took to get there: in rounds or in work, whichever is sooner.
    pub fn has_stalled(&self, patience: u64) -> bool {
        let (round, work) = self.low_point;
        let idle = self.round - round;
        idle > patience * SHORTEST_STALL
            && (idle > 8 * patience * round || self.work - work > patience * work / 2)
    }

    /// Negotiates for about `work` steps, or until there is a plan.
    pub fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<Option<Plan>> {
        let pause = self.work.saturating_add(work);
        while self.work < pause {
            let before = meter.spent();
            if let Some(agent) = self.late.pop() {
                self.routes.join(agent, self.crowd.direct_path(agent), meter)?;
                self.routes.reroute(agent, 0..self.deadline, &mut self.random, meter)?;
                self.work += meter.spent() - before;
                self.low_point = (0, self.work);
                continue;
            }
            let conflicts = self.play_round(meter)?;
            if conflicts == 0 {
                return Plan::copy(&self.routes.paths, meter.budget()).map(Some);
            }
            self.work += meter.spent() - before;
            if conflicts + conflicts / 8 < self.fewest {
                (self.fewest, self.low_point) = (conflicts, (self.round, self.work));
                self.conflict_graph.clear();
            }
        }
        Ok(None)
    }

    /// Puts `agent` on `path`, which must meet the deadline, and keeps it there for a while.
    pub(super) fn impose(&mut self, agent: usize, path: &[u32], meter: &mut Meter) -> Result {
        self.free_from[agent] = self.round + IMPOSED_ROUNDS;
        self.routes.join(agent, prolonged(path), meter)
    }

    /// Returns the conflicts met with. Most can be mended close by, so most rounds cut time into
    /// short windows, each of which stays in the cache while its agents are rerouted.
    fn play_round(&mut self, meter: &mut Meter) -> Result<usize> {
        self.round += 1;
        self.random.shuffle(&mut self.order);
        let deadline = self.deadline;
        if self.round.is_multiple_of(ROUNDS_PER_WHOLE) {
            self.routes.forget(meter)?;
            return self.mend(0..deadline, meter);
        }
        let mut window = 0..1 + self.random.below(WINDOW);
        let mut conflicts = 0;
        while window.start < deadline {
            conflicts += self.mend(window.start..window.end.min(deadline), meter)?;
            window = window.end..window.end + WINDOW;
        }
        Ok(conflicts)
    }

    /// Reroutes, within `steps`, every agent that has a conflict there, and counts the conflicts.
    fn mend(&mut self, steps: Range<usize>, meter: &mut Meter) -> Result<usize> {
        let mut conflicts = 0;
        let Self { routes, conflict_graph, random, .. } = self;
        for &agent in &self.order {
            if !routes.suspects.includes(agent) {
                continue;
            }
            let count = |rival| conflict_graph.add(agent, rival);
            let found = routes.blame(agent, steps.clone(), count)?;
            conflicts += found;
            if found > 0 && self.round >= self.free_from[agent] {
                routes.reroute(agent, steps.clone(), random, meter)?;
            }
        }
        meter.spend(work::scans(self.order.len())).map(|()| conflicts)
    }
}
