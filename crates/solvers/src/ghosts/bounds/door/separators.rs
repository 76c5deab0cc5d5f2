//! Doors of any shape: the fewest cells that part one end of the map from the other, by maximum
//! flow, as in inertial flow (Schild and Sommer, 2015).
//!
//! Rooms joined by several doors need it: each door has a way round, so only all together hold
//! anybody up.

use rustc_hash::FxHashSet;
use state_space::{BudgetedVec, Meter, Result};

use self::SplitVertex::{In, Out};
use super::Door;
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd, Graph, UNREACHABLE, WIDEST};
use crate::ghosts::{Method, Prospect, work};

/// The tries in a row that may fail to raise the bound, before little is hoped, and then nothing.
const LIKELY_TRIES: usize = 16;
const MOST_TRIES: usize = 128;

pub struct Separators<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    seen: FxHashSet<Vec<u32>>,
    fruitless: usize,
}

impl<'a> Separators<'a> {
    pub fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, seen: FxHashSet::default(), fruitless: 0 }
    }

    /// A least vertex separator between the cells near some agent's goal and those far from it.
    /// Each of the two holds up to half of the starts and goals.
    fn next_separator(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        let (crowd, graph) = (self.crowd, self.crowd.graph);
        let agent = self.random.below(crowd.len());
        let ends = graph.starts.iter().chain(&graph.goals);
        let distances = ends.map(|&cell| crowd.distance(agent, cell));
        let mut distances: Vec<_> = distances.filter(|&it| it != UNREACHABLE as usize).collect();
        distances.sort_unstable();
        meter.spend(distances.len() as u64)?;
        let near = distances[self.random.below(distances.len() / 2)];
        let far = distances[distances.len() - 1 - self.random.below(distances.len() / 2)];
        let is_source = |cell| crowd.distance(agent, cell) <= near;
        let is_sink = |cell| crowd.distance(agent, cell) >= far.max(near + 2);
        least_separator(graph, is_source, is_sink, meter)
    }
}

impl Method for Separators<'_> {
    fn turn(&mut self, _: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let graph = self.crowd.graph;
        let before = bounds.lower();
        if let Some(cut) = self.next_separator(meter)?.filter(|cut| self.seen.insert(cut.clone())) {
            let door = Door::new(self.crowd, &cut, meter)?;
            door.raise_by_queue(bounds, meter)?;
            door.raise_by_slots(bounds, meter)?;
        }
        self.fruitless = if bounds.lower() > before { 0 } else { self.fruitless + 1 };
        // With fewer agents than this, two doors pass them all in a fraction of the time.
        let crowded = (self.crowd.len() * graph.rules.headway()) as u64 > before;
        Ok(match self.fruitless {
            ..LIKELY_TRIES if crowded => Prospect::Fair,
            ..MOST_TRIES => Prospect::Poor,
            _ => Prospect::Done,
        })
    }
}

/// A cell is two nodes, its way in and its way out, joined by an arc with room for one path.
#[derive(Clone, Copy, PartialEq)]
enum SplitVertex {
    In(u32),
    Out(u32),
}

impl SplitVertex {
    fn index(self) -> usize {
        match self {
            Self::In(cell) => 2 * cell as usize,
            Self::Out(cell) => 2 * cell as usize + 1,
        }
    }
}

/// The fewest cells, if a door may have so many, that every way from a source to a sink passes.
/// They are as many as there are such ways with no cell in common (Menger, 1927).
fn least_separator(
    graph: &Graph,
    is_source: impl Fn(u32) -> bool,
    is_sink: impl Fn(u32) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>> {
    let budget = meter.budget();
    let cells = 0..graph.cell_count() as u32;
    let on_rim =
        |&cell: &u32| is_source(cell) && !graph.successors(cell).iter().all(|&it| is_source(it));
    let rim = BudgetedVec::collect(budget, cells.clone().filter(on_rim).map(Out))?;
    // For each cell on one of the ways, the cell before it.
    let mut behind = BudgetedVec::filled(budget, cells.len(), None)?;
    for _ in 0..=WIDEST {
        meter.spend(work::scans(cells.len()))?;
        let mut parents = BudgetedVec::filled(budget, 2 * cells.len(), None)?;
        let mut queue = BudgetedVec::collect(budget, rim.iter().copied())?;
        let mut next = 0;
        rim.iter().for_each(|&node| parents[node.index()] = Some(node));
        let mut node = loop {
            let Some(&node) = queue.get(next) else {
                let reached = |node: SplitVertex| parents[node.index()].is_some();
                let cut = cells.filter(|&cell| reached(In(cell)) && !reached(Out(cell)));
                return Ok(Some(cut.collect()));
            };
            next += 1;
            meter.spend(1)?;
            let mut reach = |onward: SplitVertex| match parents[onward.index()] {
                Some(_) => Ok(()),
                None => {
                    parents[onward.index()] = Some(node);
                    queue.push(onward)
                }
            };
            match node {
                In(cell) if is_sink(cell) => break node,
                In(cell) => reach(Out(behind[cell as usize].unwrap_or(cell)))?,
                Out(cell) => {
                    let back = behind[cell as usize].map(|_| cell);
                    let onward = graph.successors(cell).iter().copied().chain(back);
                    onward.filter(|&it| !is_source(it)).try_for_each(|it| reach(In(it)))?;
                }
            }
        };
        while let Some(parent) = parents[node.index()].filter(|&parent| parent != node) {
            if let (Out(from), In(to)) = (parent, node) {
                behind[to as usize] = (from != to).then_some(from);
            }
            node = parent;
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use state_space::Budget;

    use super::*;
    use crate::ghosts::tests::{scattered, with_crowd};

    #[test]
    fn a_cut_parts_the_two_ends_and_no_smaller_set_does() {
        let (budget, mut wide) = (Budget::unlimited(), 0);
        for seed in 0..200 {
            with_crowd(&scattered(seed, (4, 5), 12, 1), |crowd, _| {
                let (graph, far) = (crowd.graph, 5..UNREACHABLE as usize);
                let (is_source, is_sink) = (
                    |cell| crowd.distance(0, cell) <= 1,
                    |cell| far.contains(&crowd.distance(0, cell)),
                );
                let parts = |cells: &[u32]| {
                    let reached =
                        graph.distances_to(&graph.goals, cells, &mut budget.meter()).unwrap();
                    !(0..graph.cell_count() as u32)
                        .any(|cell| is_sink(cell) && reached.find(cell).is_some())
                };
                let cut = least_separator(graph, is_source, is_sink, &mut budget.meter())
                    .unwrap()
                    .unwrap();
                assert!(parts(&cut), "{cut:?} in {:?}", crowd.instance);
                let between = (0..graph.cell_count() as u32)
                    .filter(|&cell| (2..5).contains(&crowd.distance(0, cell)));
                let between: Vec<_> = between.collect();
                for set in (0..1_u32 << between.len())
                    .filter(|set| set.count_ones() as usize + 1 == cut.len())
                {
                    let cells = (0..between.len()).filter(|bit| set >> bit & 1 == 1);
                    assert!(!parts(&cells.map(|bit| between[bit]).collect::<Vec<_>>()));
                }
                wide += usize::from(cut.len() > 1);
            });
        }
        assert!(wide > 50, "only {wide} cuts had several cells");
    }
}
