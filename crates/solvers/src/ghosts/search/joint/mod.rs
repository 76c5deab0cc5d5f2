//! A* over the joint state of some agents, with operator decomposition (Standley, 2010) and pattern
//! databases of pairs (Culberson and Schaeffer, 1998). It is complete.
//!
//! The largest single distance is usually the answer, and a short dive at that bound shows it.
//! Where the dive fails, it has seen which agents get in each other's way. Those pairs get databases
//! of their exact distances, which are a far better bound in passages, and the search starts
//! again with more work allowed. Three agents on a small map that even those do not settle are
//! finished by the [`trio`] search, which moves one of them as a bit set. [`costs`] is the same
//! search for the sum of costs.

mod board;
pub(crate) mod costs;
mod decomposition;
mod packed;
mod pairs;
mod team;
#[cfg(test)]
pub mod tests;
mod trio;

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use state_space::{
    AStar, Bfs, Budget, Counters, Exhausted, Meter, Outcome, Result, Space, Stop, Verdict,
};

use crate::ghosts::Technique;
use crate::ghosts::model::Distances;
use decomposition::OperatorDecomposition;
use packed::Packed;
use team::Team;
use trio::{Trio, TrioScratch};

/// The most agents in one search. It seldom ends with half as many.
pub const MOST_AGENTS: usize = 31;

/// The most that an engine keeps between searches, when no budget is charged for it.
const IDLE_BYTES: usize = 8 << 20;

/// The steps that a dive may lose, besides those of the plan.
const DIVE_DETOUR: u64 = 32;

/// The states of pattern databases that one expansion justifies. An expansion takes as long as
/// about 20, and a failed search is likely to be far from its end.
const TABLE_STATES_PER_EXPANSION: u64 = 256;

/// For each agent, its cell at every time up to the makespan.
type Paths = Vec<Vec<u32>>;

/// The joint search. It keeps a few allocations from call to call, and no results.
#[derive(Default)]
pub struct Joint {
    astar: AStar<Packed<1>>,
    bfs: Bfs<u32>,
    scratch: TrioScratch,
}

impl Joint {
    /// Finds the shortest plan for up to [`MOST_AGENTS`], with all others removed from the map, and
    /// gives their paths in that order.
    ///
    /// `makespans` is what the caller knows: `0..u64::MAX` if nothing. Any plan of at most
    /// `makespans.start` steps counts as optimal, and no lower bound is less. Plans of
    /// `makespans.end` steps or more are not sought, so unsolvable means that none is shorter.
    ///
    /// A stopped search has no plan. Its work is the states expanded, those of tables included;
    /// each takes time in proportion to the number of agents.
    pub fn search(
        &mut self,
        distances: &Distances,
        agents: &[usize],
        makespans: Range<u64>,
        budget: &Budget,
    ) -> Outcome<Paths> {
        let Self { astar, bfs, scratch } = self;
        let mut search = Run { makespans, meter: budget.meter(), generated: 0, bfs, scratch };
        let team = Team::new(distances, agents, &mut search.meter);
        let ending = team.and_then(|team| match packed::words(&team) {
            ..=1 => search.run(team, astar),
            2 => search.run::<2>(team, &mut AStar::new()),
            3..=4 => search.run::<4>(team, &mut AStar::new()),
            5..=packed::MOST_WORDS => search.run::<{ packed::MOST_WORDS }>(team, &mut AStar::new()),
            _ => Err(Stop::Memory),
        });
        let outcome = search.outcome(ending);
        if self.scratch.bytes() > IDLE_BYTES {
            self.scratch = TrioScratch::default();
        }
        outcome
    }
}

/// One call: what is proved so far, and what it took.
struct Run<'b> {
    /// No plan is shorter than the start, and none as long as the end is wanted.
    makespans: Range<u64>,
    meter: Meter<'b>,
    generated: u64,
    bfs: &'b mut Bfs<u32>,
    scratch: &'b mut TrioScratch,
}

impl Run<'_> {
    /// Returns `None` if there is no plan.
    fn run<const WORDS: usize>(
        &mut self,
        mut team: Team,
        astar: &mut AStar<Packed<WORDS>>,
    ) -> Result<Option<Paths>> {
        let mut work = 0;
        loop {
            let space = OperatorDecomposition::<WORDS>::new(&team);
            self.raise(space.bound(&space.start()));
            if self.makespans.is_empty() {
                return Ok(None);
            }
            let least = self.makespans.start;
            let straight = (least.min(1 << 32) + DIVE_DETOUR) * team.len() as u64;
            let dive = straight.max(work / 8);
            if let Break(plan) = self.attempt(&team, astar, least..least + 1, dive)? {
                return Ok(plan);
            }
            work = work.max(dive);
            // Two or three agents seldom need much longer than their tightest pair.
            let enough = if team.len() <= 3 { least } else { u64::MAX };
            let states = work.saturating_mul(TABLE_STATES_PER_EXPANSION);
            if team.add_databases(states, enough, self.bfs, &mut self.meter)? {
                continue;
            }
            if Technique::Trio.is_on()
                && let Some(trio) = Trio::new(&team, self.scratch)
            {
                let makespans = &mut self.makespans;
                let budget = self.meter.budget();
                return trio
                    .run(makespans.end, &mut self.meter, |bound| raise(makespans, bound, budget));
            }
            work = if team.has_every_pair() { u64::MAX } else { work.saturating_mul(4) };
            // From 0, since a floor would make the order depth-first, which reopens states.
            if let Break(plan) = self.attempt(&team, astar, 0..self.makespans.end, work)? {
                return Ok(plan);
            }
        }
    }

    /// One run of A* within `costs`. It breaks with the answer, or else raises the lower bound.
    fn attempt<const WORDS: usize>(
        &mut self,
        team: &Team,
        astar: &mut AStar<Packed<WORDS>>,
        costs: Range<u64>,
        work: u64,
    ) -> Result<ControlFlow<Option<Paths>>> {
        let outer = self.meter.budget().clone();
        let known = self.makespans.start;
        let budget = self.meter.lend(work).with_progress(move |bound, _| {
            if known < bound && bound < u64::MAX {
                outer.report(bound, None);
            }
        });
        let space = OperatorDecomposition::new(team);
        let outcome = astar.search_within(&space, [space.start()], costs.clone(), &budget);
        if astar.bytes() > IDLE_BYTES {
            *astar = AStar::new();
        }
        let counters = outcome.counters();
        self.generated += counters.generated;
        let spent = self.meter.spend(counters.expanded);
        match outcome.into_verdict() {
            Verdict::Optimal(path) => return Ok(Break(Some(space.paths(path.states())))),
            Verdict::Unsolvable(Exhausted) | Verdict::Stopped { stop: Stop::Cost, .. } => {
                if costs.end == self.makespans.end {
                    return Ok(Break(None));
                }
                self.raise(costs.end);
            }
            Verdict::Stopped { stop, lower_bound, .. } => {
                self.raise(lower_bound);
                if stop != Stop::Work || counters.expanded < work {
                    return Err(stop);
                }
            }
        }
        spent.map(Continue)
    }

    fn raise(&mut self, bound: u64) {
        raise(&mut self.makespans, bound, self.meter.budget());
    }

    fn outcome(self, ending: Result<Option<Paths>>) -> Outcome<Paths> {
        let verdict = match ending {
            Ok(Some(paths)) => Verdict::Optimal(paths),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => Verdict::Stopped { stop, lower_bound: self.makespans.start, best: None },
        };
        Outcome::new(verdict, Counters::new(self.meter.spent(), self.generated))
    }
}

/// Takes `bound` as proved, and reports it if it is news.
fn raise(makespans: &mut Range<u64>, bound: u64, budget: &Budget) {
    if bound > makespans.start {
        makespans.start = bound;
        if bound < makespans.end {
            budget.report(bound, None);
        }
    }
}
