//! A* over the joint state of some agents: the complete method, and the one that proves that
//! there is no solution.
//!
//! The largest single distance is usually the answer, and a short dive at that bound shows it.
//! Where the dive fails, it has seen which agents get in each other's way. Those pairs get tables
//! of their exact distances, which are a far better bound in passages, and the search starts
//! again with more work allowed.

mod one_by_one;
mod packed;
mod pairs;
mod team;
#[cfg(test)]
mod tests;
mod together;

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use state_space::{AStar, Bfs, Budget, Counters, Exhausted, Meter, Outcome, Space, Stop, Verdict};

use super::graph::{Distances, Graph, IDLE_BYTES};
use one_by_one::OneByOne;
use team::Team;
use together::Together;

/// For each agent, its cell at every time up to the makespan.
type Paths = Vec<Vec<u32>>;

/// A way to turn the steps of a team into the moves of a search.
trait Moves {
    type State: Clone + Eq + Hash;

    fn space(team: &Team) -> impl Space<State = Self::State>;

    fn start(team: &Team) -> Self::State;

    /// The cell of each member, unless the state lies within a step.
    fn cells(team: &Team, state: &Self::State) -> Option<impl Iterator<Item = u32>>;
}

/// The joint search. It keeps a few allocations from call to call, and no results.
#[derive(Default)]
pub(super) struct Joint {
    astar: AStar<u64>,
    bfs: Bfs<u32>,
}

impl Joint {
    /// Finds the shortest plan for `agents`, with all others removed from the map, and gives
    /// their paths in that order.
    ///
    /// `makespans` is what the caller knows: `0..u64::MAX` if nothing. Any plan of at most
    /// `makespans.start` steps counts as optimal, and no lower bound is less. Plans of
    /// `makespans.end` steps or more are not sought, so unsolvable means that none is shorter.
    ///
    /// A stopped search has no plan. Its work is the states expanded, those of tables included;
    /// each takes time in proportion to the number of agents.
    pub(super) fn search(
        &mut self,
        graph: &Graph,
        distances: &Distances,
        agents: &[usize],
        makespans: Range<u64>,
        budget: &Budget,
    ) -> Outcome<Paths> {
        let mut search = Search::new(makespans, budget);
        let team = Team::new(graph, distances, agents, &mut search.meter);
        let ending = team.and_then(|mut team| {
            let (team, bfs) = (&mut team, &mut self.bfs);
            if Together::suits(team) {
                return search.run::<Together>(team, &mut self.astar, bfs);
            }
            match packed::words(team) {
                ..=1 => search.run::<OneByOne<1>>(team, &mut AStar::new(), bfs),
                2 => search.run::<OneByOne<2>>(team, &mut AStar::new(), bfs),
                3..=4 => search.run::<OneByOne<4>>(team, &mut AStar::new(), bfs),
                5..=16 => search.run::<OneByOne<16>>(team, &mut AStar::new(), bfs),
                17..=256 => search.run::<OneByOne<256>>(team, &mut AStar::new(), bfs),
                _ => search.run::<OneByOne<{ packed::MOST_WORDS }>>(team, &mut AStar::new(), bfs),
            }
        });
        search.outcome(ending)
    }
}

/// One call: what is proved so far, and what it took.
struct Search<'b> {
    /// No plan is shorter than the start, and none as long as the end is wanted.
    makespans: Range<u64>,
    meter: Meter<'b>,
    generated: u64,
}

impl<'b> Search<'b> {
    fn new(makespans: Range<u64>, budget: &'b Budget) -> Self {
        Self { makespans, meter: budget.meter(), generated: 0 }
    }

    /// Returns `None` if there is no plan.
    fn run<M: Moves>(
        &mut self,
        team: &mut Team,
        astar: &mut AStar<M::State>,
        bfs: &mut Bfs<u32>,
    ) -> Result<Option<Paths>, Stop> {
        // Enough to walk the longest path, and to step aside a few times.
        let moves_per_step = if Together::suits(team) { 1 } else { team.len() as u64 };
        let mut work = 0;
        loop {
            self.raise(M::space(team).bound(&M::start(team)));
            if self.makespans.is_empty() {
                return Ok(None);
            }
            let least = self.makespans.start;
            let dive = (tune("A", 2) * least.min(1 << 32) + tune("B", 32)) * moves_per_step;
            let dive = dive.max(work / 8);
            if let ControlFlow::Break(plan) =
                self.attempt::<M>(team, astar, least..least + 1, dive)?
            {
                return Ok(plan);
            }
            work = work.max(dive);
            if team.add_pair_tables(work.saturating_mul(tune("C", 128)), bfs, &mut self.meter)? {
                continue;
            }
            work = if team.has_every_pair() { u64::MAX } else { work.saturating_mul(4) };
            // From 0, since a floor would make the order depth-first, which reopens states.
            let all = 0..self.makespans.end;
            if let ControlFlow::Break(plan) = self.attempt::<M>(team, astar, all, work)? {
                return Ok(plan);
            }
        }
    }

    /// One run of A* within `costs`. It breaks with the answer, or else raises the lower bound.
    fn attempt<M: Moves>(
        &mut self,
        team: &Team,
        astar: &mut AStar<M::State>,
        costs: Range<u64>,
        work: u64,
    ) -> Result<ControlFlow<Option<Paths>>, Stop> {
        let (outer, known) = (self.meter.budget().clone(), self.makespans.start);
        let budget = self.meter.lend(work).with_progress(move |bound, _| {
            if known < bound && bound < u64::MAX {
                outer.report(bound, None);
            }
        });
        let outcome =
            astar.search_within(&M::space(team), [M::start(team)], costs.clone(), &budget);
        if astar.bytes() > IDLE_BYTES {
            *astar = AStar::new();
        }
        let counters = outcome.counters();
        self.generated += counters.generated;
        let spent = self.meter.spend(counters.expanded);
        match outcome.into_verdict() {
            Verdict::Optimal(path) => {
                let steps = path.states().iter().filter_map(|state| M::cells(team, state));
                return Ok(ControlFlow::Break(Some(team.paths(steps))));
            }
            Verdict::Unsolvable(Exhausted) if costs.end == self.makespans.end => {
                return Ok(ControlFlow::Break(None));
            }
            Verdict::Unsolvable(Exhausted) => self.raise(costs.end),
            Verdict::Stopped { stop, lower_bound, .. } => {
                self.raise(lower_bound);
                if stop != Stop::Work || counters.expanded < work {
                    return Err(stop);
                }
            }
        }
        spent.map(ControlFlow::Continue)
    }

    fn raise(&mut self, bound: u64) {
        if bound > self.makespans.start {
            self.makespans.start = bound;
            if bound < self.makespans.end {
                self.meter.budget().report(bound, None);
            }
        }
    }

    fn outcome(self, ending: Result<Option<Paths>, Stop>) -> Outcome<Paths> {
        let verdict = match ending {
            Ok(Some(paths)) => Verdict::Optimal(paths),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => Verdict::Stopped { stop, lower_bound: self.makespans.start, best: None },
        };
        Outcome::new(verdict, Counters::new(self.meter.spent(), self.generated))
    }
}
fn tune(_n: &str, d: u64) -> u64 {
    d
}
