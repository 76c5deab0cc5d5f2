//! Three agents on a small map, where even pairs give too weak a bound.
//!
//! A* then meets each position of the tightest pair again for every place where the third agent
//! might be idling. Here those places are one [`Board`], and move in a few word operations.
//!
//! The pair's positions are taken by their time plus their distance, and then by time. A step
//! never lowers that sum, so all that can arrive at a position and time has arrived when it is
//! taken, and each joint state is first met at its least time.

use std::{iter, mem};

use state_space::{BucketQueue, Meter, Reservation, Result};

use super::Paths;
use super::board::{Board, Squares};
use super::pairs::for_each_step;
use super::team::{Pair, Team};

const NONE: u32 = u32::MAX;

/// What is known of one position of the pair.
#[derive(Clone, Copy)]
struct PairNode {
    cells: [u32; 2],
    /// Where the third has been.
    seen: Board,
    /// Where it is about to be, by time modulo 3: a step raises the sum by at most 2.
    arriving: [Board; 3],
    latest_visit: u32,
}

/// The cells that the third first reached at one time, with the pair on one node.
#[derive(Clone, Copy)]
struct Visit {
    cells: Board,
    time: u32,
    earlier_visit: u32,
}

/// The allocations of the search.
#[derive(Default)]
pub(super) struct TrioScratch {
    /// For each position of the pair, its node.
    places: Vec<u32>,
    nodes: Vec<PairNode>,
    visits: Vec<Visit>,
    /// A node and a time.
    queue: BucketQueue<(u32, u32)>,
}

impl TrioScratch {
    pub fn bytes(&self) -> usize {
        size_of::<u32>() * self.places.capacity()
            + size_of::<PairNode>() * self.nodes.capacity()
            + size_of::<Visit>() * self.visits.capacity()
            + self.queue.bytes()
    }
}

pub(super) struct Trio<'a> {
    team: &'a Team<'a>,
    pair: &'a Pair,
    third: usize,
    squares: Squares,
    /// The pair's distance at the start.
    least: u32,
    scratch: &'a mut TrioScratch,
}

impl<'a> Trio<'a> {
    /// A search, if there are three members, a pair has a table, and the map fits on a board.
    pub fn new(team: &'a Team, scratch: &'a mut TrioScratch) -> Option<Self> {
        let pair = team.pairs.iter().max_by_key(|pair| team.distance(pair))?;
        let third = (team.len() == 3).then(|| 3 - pair.members[0] - pair.members[1])?;
        let squares = Squares::new(team.lattice?)?;
        Some(Self { team, pair, third, squares, least: team.distance(pair), scratch })
    }

    /// Finds the shortest plan if it has fewer than `cutoff` steps, and tells `proved` of each
    /// lower bound on the way. The pair alone must have a plan.
    pub fn run(
        mut self,
        cutoff: u64,
        meter: &mut Meter,
        mut proved: impl FnMut(u64),
    ) -> Result<Option<Paths>> {
        let mut memory = meter.budget().reserve(0)?;
        let members = &self.team.members;
        let third = &members[self.third];
        let starts = self.pair.members.map(|m| members[m].start);
        self.reset(&mut memory)?;
        self.arrive(starts, 0, self.squares.only(third.start));
        while let Some((_, (place, time))) = self.scratch.queue.pop() {
            let TrioScratch { nodes, visits, .. } = &mut *self.scratch;
            let node = &mut nodes[place as usize];
            let fresh = mem::take(&mut node.arriving[time as usize % 3]) - node.seen;
            if fresh.is_empty() {
                continue;
            }
            let (cells, distance) = (node.cells, self.pair.distances.get(node.cells));
            if u64::from(time + distance) >= cutoff {
                break;
            }
            proved(u64::from(time + distance));
            node.seen = node.seen | fresh;
            let earlier_visit = mem::replace(&mut node.latest_visit, visits.len() as u32);
            visits.push(Visit { cells: fresh, time, earlier_visit });
            if distance == 0 && fresh.meets(self.squares.only(third.goal)) {
                return Ok(Some(self.trace(cells, third.goal, time)));
            }
            meter.spend(1)?;
            self.charge(&mut memory)?;
            let spread = fresh.spread() & self.squares.open;
            for_each_step(
                self.team.graph,
                cells,
                #[inline(always)]
                |next| {
                    self.arrive(next, time + 1, self.third_after(fresh, spread, cells, next));
                },
            );
            // The pair may also wait for the third.
            self.arrive(cells, time + 1, self.third_after(fresh, spread, cells, cells));
        }
        Ok(None)
    }

    fn reset(&mut self, memory: &mut Reservation) -> Result {
        let positions = self.team.graph.cell_count().pow(2);
        if self.charge(memory).is_err() {
            *self.scratch = TrioScratch::default();
        }
        memory.resize(memory.bytes() + positions * size_of::<u32>())?;
        let TrioScratch { places, nodes, visits, queue } = &mut *self.scratch;
        places.clear();
        places.resize(positions, NONE);
        nodes.clear();
        visits.clear();
        queue.clear();
        Ok(())
    }

    /// Keeps room reserved for every list to double.
    fn charge(&self, memory: &mut Reservation) -> Result {
        let bytes = 2 * self.scratch.bytes();
        if bytes > memory.bytes() { memory.resize(bytes) } else { Ok(()) }
    }

    /// Where the third can be after a step from one of `before`, while the pair goes from `from`
    /// to `to`. `spread` is where it could be without the pair.
    #[inline(always)]
    fn third_after(&self, before: Board, spread: Board, from: [u32; 2], to: [u32; 2]) -> Board {
        let squares = &self.squares;
        if !self.team.graph.rules.allows_following() {
            let [left, entered] = [from, to].map(|[a, b]| squares.only(a) | squares.only(b));
            return ((before - entered).spread() & squares.open) - left - entered;
        }
        (0..2).fold(spread, |spread, member| {
            let (from, to) = (from[member], to[member]);
            squares.bar_exchange(spread, squares.beside(before, from), from, to) - squares.only(to)
        })
    }

    #[inline(always)]
    fn arrive(&mut self, cells: [u32; 2], time: u32, third: Board) {
        let index = self.index(cells);
        let TrioScratch { places, nodes, queue, .. } = &mut *self.scratch;
        if places[index] == NONE {
            places[index] = nodes.len() as u32;
            let empty = Board::default();
            nodes.push(PairNode { cells, seen: empty, arriving: [empty; 3], latest_visit: NONE });
        }
        let node = &mut nodes[places[index] as usize];
        let (fresh, arriving) = (third - node.seen, &mut node.arriving[time as usize % 3]);
        if arriving.is_empty() && !fresh.is_empty() {
            let table = &self.pair.distances;
            // A table that was cut short gives its ceiling too, which must not tie with the 0 of a
            // lesser sum.
            let distance = table.get(cells);
            let span = table.ceiling() + 1;
            let excess = time + distance - self.least;
            queue.push((excess * span + span - distance) as usize, (places[index], time));
        }
        *arriving = *arriving | fresh;
    }

    fn index(&self, [a, b]: [u32; 2]) -> usize {
        a as usize * self.team.graph.cell_count() + b as usize
    }

    /// The cells that the third first reached at `time`, with the pair on `cells`.
    fn reached(&self, cells: [u32; 2], time: u32) -> Board {
        let TrioScratch { places, nodes, visits, .. } = &*self.scratch;
        let node = nodes.get(places[self.index(cells)] as usize);
        let latest = node.and_then(|node| visits.get(node.latest_visit as usize));
        let mut all = iter::successors(latest, |visit| visits.get(visit.earlier_visit as usize));
        all.find(|visit| visit.time == time).map_or_else(Board::default, |visit| visit.cells)
    }

    /// Walks back from the goals. A step can be undone, so the same rules find the one before.
    fn trace(&self, mut pair: [u32; 2], mut third: u32, makespan: u32) -> Paths {
        let graph = self.team.graph;
        let mut steps = vec![[0; 3]; makespan as usize + 1];
        for time in (0..=makespan).rev() {
            let step = &mut steps[time as usize];
            [step[self.pair.members[0]], step[self.pair.members[1]]] = pair;
            step[self.third] = third;
            let (now, square) = (pair, self.squares.only(third));
            let options = iter::once(third).chain(*graph.sides(third));
            let mut consider = |before: [u32; 2]| {
                let allowed = self.third_after(square, square.spread(), now, before);
                let reached = self.reached(before, time.wrapping_sub(1)) & allowed;
                if let Some(cell) = options.clone().find(|&c| reached.meets(self.squares.only(c))) {
                    (pair, third) = (before, cell);
                }
            };
            for_each_step(graph, now, &mut consider);
            consider(now);
        }
        self.team.paths(steps.into_iter().map(IntoIterator::into_iter))
    }
}
