//! The door bound: of the agents that must all cross a door of k cells, at most k are in it at one
//! time. If following is forbidden, at most k are in it at any two times in a row.
//!
//! None can be there before its distance from its start, and each then has its distance to its
//! goal to go. So any group of them needs the least distance to the door, the time for all to pass,
//! and the least distance from it (Carlier, 1982). With following, some order of passing meets the
//! greatest of these bounds (Horn, 1974).
//!
//! Crowds that queue at a narrow place need it, since distances alone count no waiting.

mod separators;
mod slots;

use std::cmp::Reverse;

use state_space::{Meter, Result};

pub(crate) use self::separators::Separators;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::witness;
use crate::ghosts::work;

/// Any few distinct cells, which need not touch, and the agents that cannot go round them.
pub struct Door<'a> {
    crowd: &'a Crowd<'a>,
    cells: &'a [u32],
    crossing: Vec<usize>,
}

impl<'a> Door<'a> {
    pub fn new(crowd: &'a Crowd, cells: &'a [u32], meter: &mut Meter) -> Result<Self> {
        let graph = crowd.graph;
        let sides = graph.parts(cells, meter)?;
        let crosses = |&agent: &usize| {
            sides[graph.starts[agent] as usize] != sides[graph.goals[agent] as usize]
        };
        Ok(Self { crowd, cells, crossing: (0..graph.agent_count()).filter(crosses).collect() })
    }

    /// Raises the lower bound by the queue here, and says whether it then rests on such a queue.
    pub fn raise_by_queue(&self, bounds: &Bounds, meter: &mut Meter) -> Result<bool> {
        let width = self.cells.len();
        let headway = self.crowd.graph.rules.headway();
        let legs = self.legs(self.cells, meter)?;
        let Queue { steps, agents, before, after } =
            slowest_queue(legs.iter().flatten().copied().collect(), width, headway, meter)?;
        let is_queued = |&index: &usize| {
            legs[index].is_some_and(|legs| legs.0 as usize >= before && legs.1 as usize >= after)
        };
        self.raise(steps as u64, (0..legs.len()).filter(is_queued).take(agents), bounds);
        Ok(agents > width && steps as u64 == bounds.lower())
    }

    /// For each agent that crosses, its distances to the nearest of `cells` and from the nearest,
    /// if any is in its reach.
    fn legs(&self, cells: &[u32], meter: &mut Meter) -> Result<Vec<Option<(u32, u32)>>> {
        if self.crossing.is_empty() {
            return Ok(Vec::new());
        }
        let graph = self.crowd.graph;
        let before = graph.distances_to(cells, &[], meter)?;
        let after =
            (!graph.is_two_way()).then(|| graph.distances_from(cells, meter)).transpose()?;
        let after = after.as_ref().unwrap_or(&before);
        let legs =
            |&agent: &usize| before.find(graph.starts[agent]).zip(after.find(graph.goals[agent]));
        Ok(self.crossing.iter().map(legs).collect())
    }

    /// The agents at these `places` among those that cross need `steps`.
    fn raise(&self, steps: u64, places: impl Iterator<Item = usize>, bounds: &Bounds) {
        let instance = self.crowd.instance;
        witness::raise(bounds, instance, steps, |deadline| Argument::Door {
            deadline,
            agents: places.map(|place| self.crossing[place]).collect(),
            cells: self.cells.iter().map(|&cell| instance.square(cell)).collect(),
        });
    }
}

/// So many agents, each at least `before` from a door and with at least `after` to go from there.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Queue {
    /// When the last of them can arrive.
    steps: usize,
    agents: usize,
    before: usize,
    after: usize,
}

/// The group that takes longest, of agents with these distances to a door and from it.
fn slowest_queue(
    mut crossing: Vec<(u32, u32)>,
    width: usize,
    headway: usize,
    meter: &mut Meter,
) -> Result<Queue> {
    crossing.sort_unstable_by(|a, b| b.cmp(a));
    let mut onward = Vec::new();
    let mut slowest = Queue::default();
    for equally_far in crossing.chunk_by(|a, b| a.0 == b.0) {
        onward.extend(equally_far.iter().map(|&(_, after)| Reverse(after as usize)));
        onward.sort();
        meter.spend(work::scans(onward.len()))?;
        let before = equally_far[0].0 as usize;
        for (turn, &Reverse(after)) in onward.iter().step_by(width).enumerate() {
            let steps = before + headway * turn + after;
            slowest = slowest.max(Queue { steps, agents: turn * width + 1, before, after });
        }
    }
    Ok(slowest)
}
