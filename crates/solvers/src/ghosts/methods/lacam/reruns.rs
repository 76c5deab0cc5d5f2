//! Shorter plans, by running LaCAM again from some time of the best one (Okumura, 2024).
//!
//! Each plan is [retimed](retime), after which only the order of the agents at each cell counts. So
//! a run can afford to hold back all who would go one way through a busy corridor, until the others
//! have come through.
//!
//! Crowded mazes need it, where no other method finds a plan, and luck decides its length.

use state_space::{BudgetedVec, Meter, Result};

use super::priorities::Priorities;
use super::search::{Progress, Search};
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd, Plan, cell_at, retime};
use crate::ghosts::{Method, Prospect, work};

/// The runs that begin at the starts. The others begin at any time, so most are far shorter.
const WHOLE_RUNS: usize = 4;

/// A run is given up once it has made so many configurations for each step that it has to beat.
const PATIENCE: usize = 2;

/// Of the busiest corridors, so many may be the one to clear. One run in `FREE_ODDS` clears none.
const LIKELY_CORRIDORS: usize = 4;
const FREE_ODDS: usize = 4;

/// Little is hoped after so many times the runs that it took to find the best plan.
const HOPE: usize = 8;

pub struct Reruns<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    run: Option<Run<'a>>,
    /// The runs begun, and those up to the last that gave a better plan.
    runs: usize,
    fruitful: usize,
}

struct Run<'a> {
    /// The configurations that it keeps, one after another. The search starts from the last.
    kept: BudgetedVec<u32>,
    search: Search<'a>,
    most_size: usize,
}

impl<'a> Reruns<'a> {
    pub fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, run: None, runs: 0, fruitful: 0 }
    }

    fn start(&mut self, best: &Plan, meter: &mut Meter) -> Result<Run<'a>> {
        let (crowd, random) = (self.crowd, &mut self.random);
        let time = match self.runs {
            // The first only retimes the plan.
            0 => best.makespan(),
            runs if runs <= WHOLE_RUNS => 0,
            // Later times cost less, and more often gain. The last eighth has little left to gain.
            _ => random.below(best.makespan()).max(random.below(best.makespan())) * 7 / 8,
        };
        self.runs += 1;
        let cells = |time| best.paths().iter().map(move |path| cell_at(path, time));
        let kept = BudgetedVec::collect(meter.budget(), (0..=time).flat_map(cells))?;
        meter.spend(work::touches(kept.len()))?;
        let first = &kept[time * crowd.len()..];
        let mut priorities = Priorities::new(crowd);
        let corridors = crowd.chokepoints(meter)?.iter().filter_map(|narrow| narrow.corridor);
        let corridors = Vec::from_iter(corridors.take(LIKELY_CORRIDORS));
        if !corridors.is_empty() && random.below(FREE_ODDS) > 0 {
            let entrance = corridors[random.below(corridors.len())].entrances[random.below(2)];
            priorities.hold_back(first, entrance, meter)?;
        }
        let search =
            Search::new(crowd, first, priorities, Random::new(random.bits()), meter.budget())?;
        Ok(Run { kept, search, most_size: PATIENCE * (best.makespan() - time) })
    }
}

impl Method for Reruns<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let (crowd, Some(best)) = (self.crowd, bounds.best()) else { return Ok(Prospect::Waiting) };
        // It is no way to a plan within half as much again as the bound.
        if 2 * best.makespan() as u64 <= 3 * bounds.lower() {
            return Ok(Prospect::Done);
        }
        let mut run = match self.run.take() {
            Some(run) => run,
            None => self.start(&best, meter)?,
        };
        let is_late = run.search.size() > run.most_size;
        match run.search.advance(work, meter)? {
            Progress::Found(line) => {
                let whole = run.kept.chunks(crowd.len()).chain(line.into_iter().skip(1));
                let plan = retime::earliest(crowd.graph, &Vec::from_iter(whole), meter)?;
                if plan.makespan() < best.makespan() {
                    self.fruitful = self.runs;
                    crowd.offer(plan, bounds);
                }
            }
            Progress::Paused if !is_late => self.run = Some(run),
            Progress::Paused | Progress::Exhausted => {}
        }
        Ok(if self.runs < HOPE * (self.fruitful + WHOLE_RUNS) {
            Prospect::Good
        } else {
            Prospect::Poor
        })
    }
}
