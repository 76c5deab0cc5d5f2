//! A* on the number of moves. A state is a cell, with all the times at which the agent can be there
//! after so many moves, and after no fewer.

use std::ops::RangeInclusive;

use state_space::{BucketQueue, Budget, BudgetedVec, Meter, Reservation, Result};

use super::{BITS, Timetable};
use crate::Random;
use crate::ghosts::model::{DistanceTable, Graph};
use crate::ghosts::work;

const NONE: u32 = u32::MAX;

/// A whole path that is wanted.
pub struct Errand<'e> {
    pub start: u32,
    pub goal: u32,
    pub distances: &'e DistanceTable,
    /// It must be on its goal for good by then, which is within the timetable's horizon.
    pub deadline: usize,
    pub aim: Aim,
}

#[derive(Clone, Copy)]
pub enum Aim {
    Earliest,
    /// The fewest moves, and `most` at most. Of those ways, one that arrives by the time `soon`, or
    /// else the earliest.
    FewestMoves {
        most: usize,
        soon: usize,
    },
}

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    moves: u32,
    parent: u32,
}

/// What a search keeps, and hands on to the next.
pub struct Router {
    open: BucketQueue<Node>,
    open_memory: Reservation,
    closed: BudgetedVec<Node>,
    /// A row of zeros, and then the words of times of each closed node.
    times: BudgetedVec<u64>,
    words: usize,
    /// The cells that have been reached, and for each the free times that no node has yet.
    reached: BudgetedVec<u32>,
    untried: BudgetedVec<u64>,
    /// For each cell, its place among those.
    places: BudgetedVec<u32>,
}

impl Router {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        Ok(Self {
            open: BucketQueue::new(),
            open_memory: budget.reserve(0)?,
            closed: BudgetedVec::new(budget),
            times: BudgetedVec::new(budget),
            reached: BudgetedVec::new(budget),
            untried: BudgetedVec::new(budget),
            words: 0,
            places: BudgetedVec::filled(budget, graph.cell_count(), NONE)?,
        })
    }

    /// The path, if there is one, for an agent that is not in `timetable`. After an error, the
    /// router is of no more use.
    pub fn route(
        &mut self,
        timetable: &Timetable,
        errand: &Errand,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let Errand { start, goal, distances, mut deadline, aim } = *errand;
        let (mut most, soon) = match aim {
            Aim::Earliest => (deadline, 0),
            Aim::FewestMoves { most, soon } => (most, soon),
        };
        let (journey, earliest) = (distances.get(start) as usize, timetable.free_from(goal));
        self.reset(deadline)?;
        self.open.push(0, Node { cell: start, moves: 0, parent: NONE });
        let mut best = None;
        while let Some((detour, node)) = self.open.pop() {
            if journey + detour > most.min(deadline) || earliest > deadline {
                break;
            }
            let latest = deadline - distances.get(node.cell) as usize;
            meter.spend(work::touches(3 + (latest - node.moves as usize) / BITS))?;
            let Some(number) = self.close(timetable, node, node.moves as usize..=latest)? else {
                continue;
            };
            if node.cell == goal
                && let Some(arrival) = (earliest..=deadline).find(|&time| self.has(number, time))
            {
                best = Some((number, arrival));
                if arrival <= soon {
                    break;
                }
                deadline = arrival - 1;
                if matches!(aim, Aim::FewestMoves { .. }) {
                    most = node.moves as usize;
                }
            }
            let sides = timetable.graph.successors(node.cell);
            let (first, rest) = sides.split_at(random.bits() as usize % sides.len().max(1));
            for &cell in rest.iter().chain(first) {
                let least = node.moves as usize + 1 + distances.get(cell) as usize;
                if least <= most.min(deadline) {
                    self.open.push(
                        least - journey,
                        Node { cell, moves: node.moves + 1, parent: number },
                    );
                }
            }
        }
        Ok(best.map(|(number, arrival)| self.trace(timetable, number, arrival)))
    }

    fn reset(&mut self, deadline: usize) -> Result {
        self.reached.iter().for_each(|&cell| self.places[cell as usize] = NONE);
        self.reached.clear();
        self.open.clear();
        self.closed.clear();
        self.times.clear();
        self.untried.clear();
        self.words = deadline / BITS + 1;
        self.times.resize(self.words, 0)
    }

    fn has(&self, node: u32, time: usize) -> bool {
        self.times[(node as usize + 1) * self.words + time / BITS] >> (time % BITS) & 1 == 1
    }

    /// Works out the times of `node` within a `window`, and gives it a number if any are new.
    fn close(
        &mut self,
        timetable: &Timetable,
        node: Node,
        window: RangeInclusive<usize>,
    ) -> Result<Option<u32>> {
        let (words, (first, last)) = (self.words, window.into_inner());
        let span = first / BITS..last / BITS + 1;
        let place = &mut self.places[node.cell as usize];
        if *place == NONE {
            self.untried.extend((0..words).map(|word| timetable.free(node.cell, word)))?;
            self.reached.push(node.cell)?;
            *place = self.reached.len() as u32 - 1;
        }
        let untried = &mut self.untried[*place as usize * words..][..words];
        untried[span.end - 1] &= u64::MAX >> (span.end * BITS - 1 - last);
        // The first node's parent is a row of zeros.
        let (parent, own) = (node.parent.wrapping_add(1) as usize * words, self.times.len());
        let step = |before: &[u64], word: usize| {
            before[word] << 1 | word.checked_sub(1).map_or(0, |word| before[word] >> 63)
        };
        let before = &self.times[parent..][..words];
        let from = self.closed.get(node.parent as usize).map(|parent| parent.cell);
        if from.is_some() && span.clone().all(|word| step(before, word) & untried[word] == 0) {
            return Ok(None);
        }
        let back = from.and_then(|from| timetable.side([node.cell, from])).zip(from);
        self.times.resize(own + words, 0)?;
        let (before, times) = self.times[parent..].split_at_mut(own - parent);
        let mut carry = u64::from(from.is_none());
        for word in span {
            let oncoming = back.map_or(0, |(side, from)| timetable.entered(from, side, word));
            // The carry of a sum runs from each entry to the end of its safe interval.
            let free = untried[word];
            let entries = (step(before, word) & !oncoming | carry) & free;
            let stays = (free.wrapping_add(entries) ^ free | entries) & free;
            (times[word], untried[word], carry) = (stays, free ^ stays, stays >> 63);
        }
        if times.iter().all(|&word| word == 0) {
            self.times.truncate(own);
            return Ok(None);
        }
        self.closed.push(node)?;
        if self.closed.len().is_power_of_two() {
            self.open_memory.resize(4 * self.open.bytes())?;
        }
        Ok(Some(self.closed.len() as u32 - 1))
    }

    /// The way to be on the cell of a node at `time`. It does its waiting as early as it can.
    fn trace(&self, timetable: &Timetable, node: u32, mut time: usize) -> Vec<u32> {
        let mut node = self.closed[node as usize];
        let mut path = vec![self.closed[0].cell; time + 1];
        while let Some(&parent) = self.closed.get(node.parent as usize) {
            path[time] = node.cell;
            let step = [parent.cell, node.cell];
            if self.has(node.parent, time - 1) && !timetable.is_oncoming(step, time) {
                node = parent;
            }
            time -= 1;
        }
        path
    }
}
