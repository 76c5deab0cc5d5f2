//! The door bound: of the agents that must all cross a door of k cells, at most k are in it at one
//! time. If following is forbidden, at most k are in it at any two times in a row.
//!
//! None can be there before its distance from its start, and each then has its distance to its
//! goal to go. So any group of them needs the least distance to the door, the time for all to pass,
//! and the least distance from it (Carlier, 1982). With following, some order of passing meets the
//! greatest of these bounds (Horn, 1974).
//!
//! Crowds that queue at a narrow place need it, since distances alone count no waiting.

mod cuts;
mod slots;
mod straight;

use std::cmp::Reverse;

use state_space::{Bfs, BudgetedVec, Meter, Proof, Stop};

pub(crate) use self::cuts::Cuts;
pub(crate) use self::straight::busiest;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::graph::Graph;

/// The most cells in a door.
const WIDEST: usize = 12;

/// Any few distinct cells, which need not touch, and the agents that cannot go round them.
pub(crate) struct Door<'a> {
    graph: &'a Graph<'a>,
    cells: &'a [u32],
    crossing: Vec<usize>,
}

impl<'a> Door<'a> {
    pub(crate) fn new(graph: &'a Graph, cells: &'a [u32], meter: &mut Meter) -> Result<Self, Stop> {
        let mut sides = BudgetedVec::filled(meter.budget(), graph.cell_count(), 0_u8)?;
        let mut bfs = Bfs::new();
        for (&neighbour, side) in cells.iter().flat_map(|&cell| graph.neighbours(cell)).zip(1..) {
            if sides[neighbour as usize] == 0 && !cells.contains(&neighbour) {
                let reached = graph.flood(&[neighbour], cells, &mut bfs, meter)?;
                reached.iter().flatten().for_each(|&cell| sides[cell as usize] = side);
            }
        }
        let crosses = |&agent: &usize| {
            sides[graph.starts()[agent] as usize] != sides[graph.goals()[agent] as usize]
        };
        Ok(Self { graph, cells, crossing: (0..graph.agent_count()).filter(crosses).collect() })
    }

    /// Raises the lower bound by the queue here, and says whether it then rests on such a queue.
    pub(crate) fn raise_by_queue(&self, bounds: &Bounds, meter: &mut Meter) -> Result<bool, Stop> {
        let (width, headway) = (self.cells.len(), self.graph.rules().headway());
        let legs = self.legs(self.cells, meter)?.into_iter().flatten().collect();
        let Queue { steps, agents, before, after } = slowest_queue(legs, width, headway, meter)?;
        bounds.raise(steps as u64, || {
            let pace = if headway == 1 { "at a time" } else { "in two steps" };
            Proof::new(format!(
                "{agents} agents must pass {}, {width} {pace}, with at least {before} to go \
                 before it and {after} after, so the last needs {steps} steps",
                self.name()
            ))
        });
        Ok(agents > width && steps as u64 == bounds.lower())
    }

    /// For each agent that crosses, its distances to the nearest of `cells` and from the nearest,
    /// if any is in its reach.
    fn legs(&self, cells: &[u32], meter: &mut Meter) -> Result<Vec<Option<(u32, u32)>>, Stop> {
        if self.crossing.is_empty() {
            return Ok(Vec::new());
        }
        let graph = self.graph;
        let mut distances = BudgetedVec::filled(meter.budget(), graph.cell_count(), None)?;
        for (&cell, distance) in graph.flood(cells, &[], &mut Bfs::new(), meter)?.distances() {
            distances[cell as usize] = Some(distance as u32);
        }
        let legs = |&agent: &usize| {
            distances[graph.starts()[agent] as usize].zip(distances[graph.goals()[agent] as usize])
        };
        Ok(self.crossing.iter().map(legs).collect())
    }

    fn name(&self) -> String {
        let cells = self.cells.iter().map(|&cell| self.graph.position(cell).to_string());
        let noun = if self.cells.len() == 1 { "door" } else { "cut" };
        format!("the {noun} at {}", cells.collect::<Vec<_>>().join(", "))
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
) -> Result<Queue, Stop> {
    crossing.sort_unstable_by(|a, b| b.cmp(a));
    let (mut onward, mut slowest) = (Vec::new(), Queue::default());
    for equally_far in crossing.chunk_by(|a, b| a.0 == b.0) {
        onward.extend(equally_far.iter().map(|&(_, after)| Reverse(after as usize)));
        onward.sort();
        meter.spend(onward.len() as u64 / 16)?;
        let before = equally_far[0].0 as usize;
        for (turn, &Reverse(after)) in onward.iter().step_by(width).enumerate() {
            let steps = before + headway * turn + after;
            slowest = slowest.max(Queue { steps, agents: turn * width + 1, before, after });
        }
    }
    Ok(slowest)
}
