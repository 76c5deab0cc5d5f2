//! A* over the configurations of a few agents, for the sum of costs (Standley, 2010), in each part
//! of the map that has few enough of them.
//!
//! Puzzles and narrow mazes need it. There agents back out and take turns for dozens of steps,
//! which prices on single conflicts hardly notice.

#[cfg(test)]
mod tests;

use state_space::{AStar, Meter, Result, Stop, Verdict};

use crate::ghosts::certificate::{Argument, Group};
use crate::ghosts::model::{Bounds, Crowd, Plan};
use crate::ghosts::search::joint::costs::{CostSpace, MOST_AGENTS};
use crate::ghosts::witness;
use crate::ghosts::{Method, Prospect, Reason, work};

/// The most cells of a map. Each pair of agents has a table with the square of it.
pub const MOST_CELLS: usize = 1024;

/// The most configurations of a part: three agents on the largest map, or six on 40 cells.
const MOST_CONFIGURATIONS: f64 = 4e9;

/// The expansions of the first attempt. Each later one starts again, with four times as many.
const FIRST_ATTEMPT: u64 = 64;

/// The agents of one connected part of the map.
struct MapPart<'a> {
    agents: Vec<usize>,
    distances: u64,
    /// Their paths cost at least this.
    lower: u64,
    progress: PartStatus<'a>,
}

enum PartStatus<'a> {
    TooLarge,
    /// With the expansions that its next attempt gets.
    Open(u64, CostSpace<'a>),
    Solved(Vec<Vec<u32>>),
}

pub struct JointCosts<'a> {
    crowd: &'a Crowd<'a>,
    parts: Vec<MapPart<'a>>,
}

impl<'a> JointCosts<'a> {
    pub fn new(crowd: &'a Crowd, meter: &mut Meter) -> Result<Self> {
        let parts = crowd.graph.parts(&[], meter)?;
        let part = |&agent: &usize| parts[crowd.graph.starts[agent] as usize];
        let mut agents = crowd.everyone();
        agents.sort_by_key(part);
        // An exit adds nothing to the cells that agents contend for.
        let floor = &parts[..crowd.graph.without_exits().cell_count()];
        let parts = agents.chunk_by(|one, other| part(one) == part(other)).map(|agents| {
            let cells = floor.iter().filter(|&&own| own == part(&agents[0])).count();
            MapPart::new(crowd, agents.to_vec(), cells)
        });
        Ok(Self { crowd, parts: parts.collect() })
    }

    fn report(&self, bounds: &Bounds, meter: &Meter) -> Result {
        let lower = self.parts.iter().map(|part| part.lower).sum();
        witness::raise(bounds, self.crowd.instance, lower, |_| {
            let delayed = self.parts.iter().filter(|part| part.lower > part.distances);
            let group =
                |part: &MapPart| Group { agents: part.agents.clone(), bound: Some(part.lower) };
            Argument::Search { groups: delayed.map(group).collect() }
        });
        let mut paths = vec![&[][..]; self.crowd.len()];
        for part in &self.parts {
            let PartStatus::Solved(solved) = &part.progress else { return Ok(()) };
            part.agents.iter().zip(solved).for_each(|(&agent, path)| paths[agent] = path);
        }
        self.crowd.offer(Plan::copy(&paths, meter.budget())?, bounds);
        Ok(())
    }
}

impl Method for JointCosts<'_> {
    fn turn(&mut self, _: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let lower: u64 = self.parts.iter().map(|part| part.lower).sum();
        let open = self.parts.iter_mut().filter_map(|part| match part.progress {
            PartStatus::Open(expansions, _) => Some((expansions, part)),
            _ => None,
        });
        let Some((_, part)) = open.min_by_key(|&(expansions, _)| expansions) else {
            return self.report(bounds, meter).map(|()| Prospect::Done);
        };
        // The best plan has paths for this part that cost no more than it less the others' bounds.
        let most = bounds.upper().map(|upper| upper - (lower - part.lower));
        let ending = part.attempt(most, bounds, meter);
        self.report(bounds, meter).and(ending).map(|()| Prospect::Good)
    }
}

impl<'a> MapPart<'a> {
    fn new(crowd: &'a Crowd, agents: Vec<usize>, cells: usize) -> Self {
        let lower = agents.iter().map(|&agent| crowd.journey(agent) as u64).sum();
        let configurations: f64 = (0..agents.len()).map(|taken| (cells - taken) as f64).product();
        let progress = match agents[..] {
            [agent] => {
                let path = crowd.direct_path(agent).take(crowd.journey(agent) + 1);
                PartStatus::Solved(vec![path.collect()])
            }
            _ if agents.len() > MOST_AGENTS || configurations > MOST_CONFIGURATIONS => {
                PartStatus::TooLarge
            }
            _ => PartStatus::Open(FIRST_ATTEMPT, CostSpace::new(crowd, &agents)),
        };
        Self { agents, distances: lower, lower, progress }
    }

    /// One run of A*, for paths that cost at `most` so much.
    fn attempt(&mut self, most: Option<u64>, bounds: &Bounds, meter: &mut Meter) -> Result {
        let PartStatus::Open(expansions, space) = &mut self.progress else { return Ok(()) };
        // An easy case is over before the tables would be built.
        if *expansions > FIRST_ATTEMPT {
            space.add_tables(meter)?;
        }
        let costs = 0..most.map_or(u64::MAX, |most| most + 1);
        let budget = meter.lend(*expansions);
        let outcome = AStar::new().search_within(space, [space.start()], costs, &budget);
        let spent = meter.spend(work::lookups(outcome.counters().generated as usize));
        match outcome.into_verdict() {
            Verdict::Optimal(path) => {
                self.lower = path.cost();
                self.progress = PartStatus::Solved(space.paths(path.states()));
            }
            Verdict::Unsolvable(_) | Verdict::Stopped { stop: Stop::Cost, .. } => {
                bounds.refute(Reason::exhausted(space.crowd.instance, &self.agents))
            }
            Verdict::Stopped { stop, lower_bound, .. } => {
                self.lower = self.lower.max(lower_bound);
                *expansions *= 4;
                if stop != Stop::Work {
                    return Err(stop);
                }
            }
        }
        spent
    }
}
