//! A* on the number of moves. A node is a cell, with all the times at which the agent can be there
//! after so many moves, and after no fewer.
//!
//! Among nodes with the same detour, those with fewer moves go first. So all that lead to a node
//! are known when it is made, and it is made once.

use std::cmp::Reverse;
use std::{iter, mem};

use state_space::{Budget, BudgetedHeap, BudgetedVec, Meter, Result};

use super::{BITS, Timetable};
use crate::Random;
use crate::ghosts::model::{DistanceTable, Graph};
use crate::ghosts::work;

const NONE: u32 = u32::MAX;

/// The most cells that a glance tries after each number of moves.
const GLANCE: usize = 12;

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
    /// The fewest moves, and this many at most. Of those ways, the earliest.
    FewestMoves(usize),
    /// No detour, among just a few of the shortest ways. In the open that is far less work.
    Glance,
}

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    moves: u32,
    /// The node of its cell that has the next fewer moves.
    earlier: u32,
}

/// What is known of a cell that has been reached.
#[derive(Clone, Copy)]
struct Site {
    cell: u32,
    latest_node: u32,
    /// The moves with which it was last tried.
    tried: u32,
}

/// What a search keeps, and hands on to the next.
pub struct Router {
    /// The least moves in all, the moves so far, and the cell.
    open: BudgetedHeap<Reverse<[u32; 3]>>,
    /// Cells that have the present detour and moves, and one move more.
    layers: [BudgetedVec<u32>; 2],
    nodes: BudgetedVec<Node>,
    sites: BudgetedVec<Site>,
    /// So many words for each node, of its times; and for each site, of its free times that no node
    /// has yet.
    words: usize,
    times: BudgetedVec<u64>,
    untried: BudgetedVec<u64>,
    /// For each cell, the number of its site.
    places: BudgetedVec<u32>,
}

impl Router {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        Ok(Self {
            open: BudgetedHeap::new(budget),
            layers: [BudgetedVec::new(budget), BudgetedVec::new(budget)],
            nodes: BudgetedVec::new(budget),
            sites: BudgetedVec::new(budget),
            words: 0,
            times: BudgetedVec::new(budget),
            untried: BudgetedVec::new(budget),
            places: BudgetedVec::filled(budget, graph.cell_count(), NONE)?,
        })
    }

    /// The path, if there is one, for an agent that is not in `timetable`.
    pub fn route(
        &mut self,
        timetable: &Timetable,
        errand: &Errand,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let Errand { start, goal, distances, mut deadline, aim } = *errand;
        let (mut most, width) = match aim {
            Aim::Earliest => (deadline, usize::MAX),
            Aim::FewestMoves(most) => (most.min(deadline), usize::MAX),
            Aim::Glance => (distances.get(start) as usize, GLANCE),
        };
        let earliest = timetable.free_from(goal);
        self.reset(deadline);
        let ([mut least, mut moves], mut best) = ([distances.get(start), 0], None);
        self.layers[0].push(start)?;
        while least as usize <= most && earliest <= deadline {
            meter.spend(
                self.layers[0].len() as u64 + work::scans(self.layers[0].len() * self.words),
            )?;
            while let Some(cell) = self.layers[0].pop() {
                let latest = deadline - (least - moves) as usize;
                let Some(node) = self.make_node(timetable, cell, moves, latest)? else { continue };
                if cell == goal
                    && let Some(arrival) = (earliest..=deadline).find(|&time| self.has(node, time))
                {
                    (best, deadline) = (Some((node, arrival)), arrival.saturating_sub(1));
                    most = if matches!(aim, Aim::Earliest) { deadline } else { 0 };
                }
                for &next in timetable.graph.successors(cell) {
                    match distances.get(next).saturating_add(moves + 1) {
                        own if own as usize > most => {}
                        own if own == least => self.layers[1].push(next)?,
                        own => self.open.push(Reverse([own, moves + 1, next]))?,
                    }
                }
            }
            self.layers.swap(0, 1);
            self.layers[0].truncate(width);
            [least, moves] = match self.open.peek() {
                _ if !self.layers[0].is_empty() => [least, moves + 1],
                Some(&Reverse([least, moves, _])) => [least, moves],
                None => break,
            };
            while let Some(&Reverse([.., cell])) =
                self.open.peek().filter(|it| it.0[..2] == [least, moves])
            {
                self.open.pop();
                self.layers[0].push(cell)?;
            }
        }
        Ok(best.map(|(node, arrival)| self.trace(timetable, node, arrival, random)))
    }

    fn reset(&mut self, deadline: usize) {
        self.sites.iter().for_each(|site| self.places[site.cell as usize] = NONE);
        self.open.clear();
        self.layers.iter_mut().for_each(BudgetedVec::clear);
        self.nodes.clear();
        self.sites.clear();
        self.times.clear();
        self.untried.clear();
        self.words = deadline / BITS + 1;
    }

    fn has(&self, node: u32, time: usize) -> bool {
        self.times[node as usize * self.words + time / BITS] >> (time % BITS) & 1 == 1
    }

    fn node(&self, cell: u32, moves: u32) -> Option<u32> {
        let latest = self.sites.get(self.places[cell as usize] as usize)?.latest_node;
        let nodes =
            iter::successors(Some(latest), |&node| Some(self.nodes.get(node as usize)?.earlier));
        let mut nodes =
            nodes.map_while(|number| Some((number, self.nodes.get(number as usize)?.moves)));
        nodes
            .find(|&(_, own)| own <= moves)
            .filter(|&(_, own)| own == moves)
            .map(|(number, _)| number)
    }

    /// The node of `cell` after so many `moves`, unless it has no times up to the `latest`, or has
    /// been made.
    fn make_node(
        &mut self,
        timetable: &Timetable,
        cell: u32,
        moves: u32,
        latest: usize,
    ) -> Result<Option<u32>> {
        let (words, own) = (self.words, self.times.len());
        if self.places[cell as usize] == NONE {
            self.untried.extend((0..words).map(|word| timetable.free(cell, word)))?;
            self.sites.push(Site { cell, latest_node: NONE, tried: NONE })?;
            self.places[cell as usize] = self.sites.len() as u32 - 1;
        }
        let place = self.places[cell as usize] as usize;
        if mem::replace(&mut self.sites[place].tried, moves) == moves {
            return Ok(None);
        }
        let span = moves as usize / BITS..latest / BITS + 1;
        self.times.resize(own + words, 0)?;
        for &from in timetable.graph.predecessors(cell) {
            let Some(before) = moves.checked_sub(1).and_then(|moves| self.node(from, moves)) else {
                continue;
            };
            let (before, entries) =
                self.times[before as usize * words..].split_at_mut(own - before as usize * words);
            let back = timetable.side([cell, from]);
            let mut carry = span.start.checked_sub(1).map_or(0, |word| before[word] >> 63);
            for word in span.clone() {
                let oncoming = back.map_or(0, |side| timetable.entered(from, side, word));
                entries[word] |= (before[word] << 1 | carry) & !oncoming;
                carry = before[word] >> 63;
            }
        }
        let (times, untried) = (&mut self.times[own..], &mut self.untried[place * words..]);
        untried[span.end - 1] &= u64::MAX >> (span.end * BITS - 1 - latest);
        let mut carry = u64::from(moves == 0);
        for word in span {
            // The carry of a sum runs from each entry to the end of its safe interval.
            let (free, entries) = (untried[word], (times[word] | carry) & untried[word]);
            let stays = (free.wrapping_add(entries) ^ free | entries) & free;
            (times[word], untried[word], carry) = (stays, free ^ stays, stays >> 63);
        }
        if times.iter().all(|&word| word == 0) {
            self.times.truncate(own);
            return Ok(None);
        }
        let number = self.nodes.len() as u32;
        let earlier = mem::replace(&mut self.sites[place].latest_node, number);
        self.nodes.push(Node { cell, moves, earlier }).map(|()| Some(number))
    }

    /// A way to be on the cell of a node at `time`. It does its waiting as early as it can.
    fn trace(
        &self,
        timetable: &Timetable,
        node: u32,
        mut time: usize,
        random: &mut Random,
    ) -> Vec<u32> {
        let Node { mut cell, mut moves, .. } = self.nodes[node as usize];
        let mut path = vec![self.nodes[0].cell; time + 1];
        while moves > 0 {
            path[time] = cell;
            let leads_here = |&&from: &&u32| {
                self.node(from, moves - 1).is_some_and(|node| self.has(node, time - 1))
                    && !timetable.is_oncoming([from, cell], time)
            };
            let origins = timetable.graph.predecessors(cell);
            let (first, rest) = origins.split_at(random.bits() as usize % origins.len());
            if let Some(&from) = rest.iter().chain(first).find(leads_here) {
                (cell, moves) = (from, moves - 1);
            }
            time -= 1;
        }
        path
    }
}
