//! The router for all but the largest maps: dynamic programming, a whole time layer at once.
//!
//! The cost of being on a square at one time is its congestion plus the least of five costs at the
//! time before. Laid out as a padded grid of 16-bit numbers, that is a few vector instructions for
//! 8 to 32 squares, with no queue. It looks at more states than A* would, and is still many times
//! faster in a crowd, where A* has to look at most of them too.

use std::ops::Range;

use multiversion::multiversion;

use super::Reroute;
use super::congestion::{MOVE, PROHIBITIVE};
use super::layout::{BLOCK, Layout, Reach};
use super::reservations::{DOWN, LEFT, RIGHT, UP, Vertex};
use crate::Random;
use crate::ghosts::model::GridCrowd;
use crate::ghosts::{Technique, work};

/// A wall, and the cost of a square out of reach. Sums saturate at it.
const CLOSED: u16 = u16::MAX;

/// The bits of a square that hold its congestion. The rest are the headings of the agents on it.
const CONGESTION: u16 = !(LEFT | RIGHT | UP | DOWN);

/// The most squares times steps that are swept. Past this a route takes milliseconds.
const LARGEST: usize = 24 << 20;

/// Numbers that start on a cache line, so that no block straddles two.
struct Aligned {
    numbers: Vec<u16>,
    offset: usize,
}

impl Aligned {
    fn filled(value: u16, count: usize) -> Self {
        let numbers = vec![value; count + BLOCK];
        Self { offset: numbers.as_ptr().align_offset(2 * BLOCK).min(BLOCK), numbers }
    }

    fn tail(&self, start: usize) -> &[u16] {
        &self.numbers[self.offset + start..]
    }

    fn tail_mut(&mut self, start: usize) -> &mut [u16] {
        &mut self.numbers[self.offset + start..]
    }
}

pub(super) struct Sweep {
    layout: Layout,
    reach: Reach,
    /// For each time, the congestion and the headings on each square. The sweep waits on memory, so
    /// they share two bytes.
    congestion: Aligned,
    /// For each step of the leg being routed, the least cost of being on each square. Where the
    /// end of the leg is out of reach the cost may be stale, as nothing of use follows from it.
    costs: Aligned,
    /// For each block, lower bounds on the steps from the start of that leg, and to its end.
    gaps: [Vec<u16>; 2],
    /// The square of each cell.
    squares: Vec<u32>,
    /// The cell on each open square.
    cells: Vec<u32>,
}

impl Sweep {
    /// The memory that it takes, unless there is too much to sweep.
    pub fn bytes(crowd: GridCrowd, deadline: usize) -> Option<usize> {
        let layout = Layout::new(crowd);
        let squares = layout.size.checked_mul(deadline + 4)?;
        let fits = (squares <= LARGEST || !Technique::SpaceTimeAStar.is_on())
            && deadline < usize::from(PROHIBITIVE);
        fits.then(|| 2 * squares * size_of::<u16>() + Reach::bytes(crowd, layout))
    }

    pub fn new(crowd: GridCrowd, deadline: usize) -> Self {
        let graph = crowd.graph;
        let layout = Layout::new(crowd);
        let size = layout.size;
        let (mut walls, mut cells) = (vec![CLOSED; size], vec![0; size]);
        let squares: Vec<_> =
            (0..graph.cell_count() as u32).map(|cell| layout.square(crowd, cell) as u32).collect();
        for (&square, cell) in squares.iter().zip(0..) {
            (walls[square as usize], cells[square as usize]) = (0, cell);
        }
        let mut congestion = Aligned::filled(0, size * (deadline + 1));
        for time in 0..=deadline {
            congestion.tail_mut(size * time)[..size].copy_from_slice(&walls);
        }
        Self {
            layout,
            reach: Reach::new(crowd, layout),
            congestion,
            costs: Aligned::filled(CLOSED, size * (deadline + 1)),
            gaps: [vec![0; size / BLOCK], vec![0; size / BLOCK]],
            squares,
            cells,
        }
    }

    pub fn set(&mut self, Vertex { time, cell }: Vertex, congestion: u16, headings: u16) {
        let square = self.squares[cell as usize] as usize;
        self.congestion.tail_mut(self.layout.size * time as usize)[square] =
            congestion | headings & !CONGESTION;
    }

    /// Gives a leg its cheapest way, and returns the work done.
    pub fn route(&mut self, crowd: GridCrowd, leg: Reroute, random: &mut Random) -> u64 {
        let layout = self.layout;
        let size = self.layout.size;
        let steps = leg.cells.len() - 1;
        let ends = [leg.cells[0], leg.cells[steps]];
        let squares @ [source, target] = ends.map(|cell| layout.square(crowd, cell));
        for (cell, gaps) in ends.into_iter().zip(&mut self.gaps) {
            self.reach.measure(crowd, leg.agent, cell, layout.span(squares, steps, steps), gaps);
        }
        let congestion = self.congestion.tail(size * leg.departure);
        let costs = self.costs.tail_mut(0);
        costs[source] = 0;
        let mut work = 0;
        for step in 1..=steps {
            let span = layout.span(squares, step, steps - step);
            let (before, after) = costs[size * (step - 1)..].split_at_mut(size);
            let congestion = &congestion[size * step..];
            let limits = [step as u16, (steps - step) as u16];
            let layer = LayerInputs { before, congestion, gaps: &self.gaps, limits };
            work += 4 + span.len() / 4 + relax(after, layer, layout, span);
        }
        if costs[size * steps + target] < CLOSED {
            self.trace(leg, target, random);
        }
        self.costs.tail_mut(0)[source] = CLOSED;
        work::scans(work)
    }

    /// Writes the way that ends on `square`. It waits as late as it can, and
    /// breaks other ties at random.
    fn trace(&self, leg: Reroute, mut square: usize, random: &mut Random) {
        let Layout { stride, size, .. } = self.layout;
        for step in (1..leg.cells.len()).rev() {
            leg.cells[step] = self.cells[square];
            let congestion = self.congestion.tail(size * (leg.departure + step));
            let before = self.costs.tail(size * (step - 1));
            let cost = before[size + square] - (congestion[square] & CONGESTION);
            if before[square] == cost {
                continue;
            }
            let (mut cheapest, mut count) = ([0; 4], 0);
            for (from, oncoming) in sides(square, stride) {
                cheapest[count] = from;
                count +=
                    usize::from(leaving(before[from], congestion[from], oncoming) == cost - MOVE);
            }
            square = cheapest[random.below(count)];
        }
    }
}

/// What one layer of costs follows from.
struct LayerInputs<'s> {
    before: &'s [u16],
    congestion: &'s [u16],
    gaps: &'s [Vec<u16>; 2],
    /// The steps from the start of the leg, and to its end.
    limits: [u16; 2],
}

/// Fills the blocks in `span` of a layer of costs. Returns how many were in reach of both ends.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn relax(after: &mut [u16], layer: LayerInputs, layout: Layout, span: Range<usize>) -> usize {
    let LayerInputs { before, congestion, gaps, limits: [since, until] } = layer;
    let (at, count) = (span.start * BLOCK, span.len());
    let blocks = |start| (blocks(before, start, count), blocks(congestion, start, count));
    let [left, right, above, below] = sides(at, layout.stride);
    let sides = [
        (blocks(left.0), left.1),
        (blocks(right.0), right.1),
        (blocks(above.0), above.1),
        (blocks(below.0), below.1),
    ];
    let (stay, here) = blocks(at);
    let (from_start, to_end) = (&gaps[0][span.start..][..count], &gaps[1][span.start..][..count]);
    let after = &mut after[at..].as_chunks_mut::<BLOCK>().0[..count];
    let mut swept = 0;
    for block in 0..count {
        if to_end[block] > until {
            continue;
        }
        let mut costs = [CLOSED; BLOCK];
        if from_start[block] <= since {
            swept += 1;
            for place in 0..BLOCK {
                let way = |side: usize| {
                    let ((cost, congestion), oncoming) = sides[side];
                    leaving(cost[block][place], congestion[block][place], oncoming)
                };
                let moved = way(0).min(way(1)).min(way(2).min(way(3))).saturating_add(MOVE);
                let square = here[block][place];
                let due = if square == CLOSED { CLOSED } else { square & CONGESTION };
                costs[place] = moved.min(stay[block][place]).saturating_add(due);
            }
        }
        after[block] = costs;
    }
    swept
}

/// The neighbours of a square, each with the heading of a move to it.
#[inline(always)]
fn sides(square: usize, stride: usize) -> [(usize, u16); 4] {
    [(square - 1, LEFT), (square + 1, RIGHT), (square - stride, UP), (square + stride, DOWN)]
}

/// The cost of leaving a square. If somebody enters it the opposite way, its congestion is due.
#[inline(always)]
fn leaving(cost: u16, congestion: u16, oncoming: u16) -> u16 {
    cost.saturating_add(if congestion & oncoming != 0 { congestion & CONGESTION } else { 0 })
}

#[inline(always)]
fn blocks(numbers: &[u16], start: usize, count: usize) -> &[[u16; BLOCK]] {
    &numbers[start..].as_chunks().0[..count]
}
