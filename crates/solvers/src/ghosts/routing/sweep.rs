//! The router for maps that fit in the caches: dynamic programming, a whole time layer at once.
//!
//! The cost of being on a square at one time is its toll plus the least of five costs at the time
//! before. Laid out as a padded grid of 16-bit numbers, that is a few vector instructions for 8 to
//! 32 squares, with no queue and no branch. It looks at far more states than A* would, and is still
//! some forty times faster in a crowd, where A* has to look at most of them too.

use std::ops::Range;

use multiversion::multiversion;

use super::ledger::Spot;
use super::{Conflicts, Leg, PROHIBITIVE};
use crate::ghosts::crowd::Crowd;
use crate::random::Random;

/// Squares to a block, the unit of vector work.
const LANES: usize = 32;

/// The toll of a wall, and the cost of a square out of reach. Sums saturate at it.
const CLOSED: u16 = u16::MAX;

/// The cost of a move over a wait. Without it agents wander, and settle three times more slowly.
const MOVE: u16 = 1;

/// The most squares times steps that are swept. Past this a route takes milliseconds.
const LARGEST: usize = 12 << 20;

/// The squares of a map in reading order, with a wall after each row and a margin at both ends.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
    /// Whole blocks that cover more than a row.
    margin: usize,
    size: usize,
}

impl Layout {
    fn new(crowd: &Crowd) -> Self {
        let grid = crowd.instance.grid();
        let stride = grid.width() as usize + 1;
        let margin = (stride + 1).next_multiple_of(LANES);
        let size = 2 * margin + (stride * grid.height() as usize).next_multiple_of(LANES);
        Self { stride, margin, size }
    }

    /// Whole blocks that hold every square within `steps` rows of `square`.
    fn around(self, square: usize, steps: usize) -> Range<usize> {
        let reach = steps * self.stride;
        let start = square.saturating_sub(reach).max(self.margin) / LANES * LANES;
        start..(square + reach + 1).next_multiple_of(LANES).min(self.size - self.margin)
    }
}

/// Numbers that start on a cache line, so that no block straddles two.
struct Aligned {
    numbers: Vec<u16>,
    offset: usize,
}

impl Aligned {
    fn new(count: usize) -> Self {
        let numbers = vec![0; count + LANES];
        Self { offset: numbers.as_ptr().align_offset(2 * LANES).min(LANES), numbers }
    }

    #[inline]
    fn from(&self, start: usize) -> &[u16] {
        &self.numbers[self.offset + start..]
    }

    #[inline]
    fn from_mut(&mut self, start: usize) -> &mut [u16] {
        &mut self.numbers[self.offset + start..]
    }
}

pub(super) struct Sweep {
    layout: Layout,
    /// For each time three layers: the tolls of the squares, of the edges to their right, and of
    /// the edges below them.
    tolls: Aligned,
    /// For each step of the leg being routed, the least cost of being on each square.
    costs: Aligned,
    /// For each spot of one time, where its toll is in those three layers.
    toll_places: Vec<u32>,
    /// The cell on each open square.
    cells: Vec<u32>,
}

impl Sweep {
    /// The memory that it takes, unless there is too much to sweep.
    pub(super) fn bytes(crowd: &Crowd, deadline: usize) -> Option<usize> {
        let squares = Layout::new(crowd).size.checked_mul(deadline + 3)?;
        let fits = squares <= LARGEST && deadline < usize::from(PROHIBITIVE) && super::K.c != 1;
        fits.then(|| 4 * squares * size_of::<u16>())
    }

    pub(super) fn new(crowd: &Crowd, deadline: usize) -> Self {
        let (graph, layout) = (crowd.graph, Layout::new(crowd));
        let Layout { stride, margin, size } = layout;
        let square = |cell| {
            let position = graph.position(cell);
            margin + position.y as usize * stride + position.x as usize
        };
        let (mut walls, mut cells) = (vec![CLOSED; size], vec![0; size]);
        let mut toll_places = vec![0; 3 * graph.cell_count()];
        for cell in 0..graph.cell_count() as u32 {
            let here = square(cell);
            (walls[here], cells[here]) = (0, cell);
            toll_places[Spot::cell(0, cell).index()] = here as u32;
            for &next in graph.neighbours(cell).iter().filter(|&&next| next > cell) {
                let layer = if square(next) == here + 1 { 1 } else { 2 };
                toll_places[Spot::edge(0, cell, next).index()] = (layer * size + here) as u32;
            }
        }
        let mut tolls = Aligned::new(3 * size * (deadline + 1));
        for time in 0..=deadline {
            tolls.from_mut(3 * size * time)[..size].copy_from_slice(&walls);
        }
        Self { layout, tolls, costs: Aligned::new(size * (deadline + 1)), toll_places, cells }
    }

    #[inline]
    pub(super) fn set_toll(&mut self, spot: Spot, toll: u16) {
        let place = self.toll_places[spot.index()] as usize;
        self.tolls.from_mut(3 * self.layout.size * spot.time as usize)[place] = toll;
    }

    /// Reroutes a leg, and returns the work done. Where conflicts are priced it takes the cheapest
    /// way, and where they are forbidden the one that arrives first.
    pub(super) fn route(&mut self, leg: Leg, conflicts: Conflicts, random: &mut Random) -> u64 {
        let Layout { margin, size, .. } = self.layout;
        let steps = leg.cells.len() - 1;
        let [source, target] = [leg.cells[0], leg.cells[steps]]
            .map(|cell| self.toll_places[Spot::cell(0, cell).index()] as usize);
        let tolls = self.tolls.from(3 * size * leg.departure);
        let (earliest, acceptable) = match conflicts {
            Conflicts::Priced => (steps, CLOSED),
            Conflicts::Forbidden => {
                let taken = (1..=steps).rfind(|step| tolls[3 * size * step + target] > 0);
                (taken.unwrap_or(0), PROHIBITIVE)
            }
        };

        let costs = self.costs.from_mut(0);
        costs[..size].fill(CLOSED);
        costs[source] = 0;
        let mut work = 2 * steps;
        for step in 1..=steps {
            let reached = self.layout.around(source, step);
            let useful = self.layout.around(target, steps - step);
            let span = reached.start.max(useful.start)..reached.end.min(useful.end);
            let (before, after) = costs[size * (step - 1)..].split_at_mut(size);
            relax(after, before, &tolls[3 * size * step..], self.layout, span.clone());
            // The next span is at most a margin wider, and reads a margin beyond itself.
            after[span.start.saturating_sub(2 * margin)..span.start].fill(CLOSED);
            after[span.end..(span.end + 2 * margin).min(size)].fill(CLOSED);
            work += span.len() / LANES;
            if step >= earliest && span.contains(&target) && after[target] < acceptable {
                self.trace(leg, step, target, random);
                break;
            }
        }
        work as u64 / 16
    }

    /// Writes the way that is on `square` after `steps`, and stays. It waits as late as it can, and
    /// breaks other ties at random.
    fn trace(&self, leg: Leg, steps: usize, mut square: usize, random: &mut Random) {
        let Layout { stride, size, .. } = self.layout;
        leg.cells[steps..].fill(self.cells[square]);
        for step in (1..=steps).rev() {
            leg.cells[step] = self.cells[square];
            let tolls = self.tolls.from(3 * size * (leg.departure + step));
            let before = self.costs.from(size * (step - 1));
            let cost = before[size + square] - tolls[square];
            if before[square] == cost {
                continue;
            }
            let ways = [
                (square - 1, size + square - 1),
                (square + 1, size + square),
                (square - stride, 2 * size + square - stride),
                (square + stride, 2 * size + square),
            ];
            let (mut cheapest, mut count) = ([0; 4], 0);
            for (from, edge) in ways {
                cheapest[count] = from;
                count += usize::from(before[from].saturating_add(tolls[edge]) == cost - MOVE);
            }
            square = cheapest[random.below(count)];
        }
    }
}

/// Fills `span` of one layer of costs from the layer before.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn relax(after: &mut [u16], before: &[u16], tolls: &[u16], layout: Layout, span: Range<usize>) {
    let Layout { stride, size, .. } = layout;
    let (at, count) = (span.start, span.len() / LANES);
    let blocks = |numbers, start| blocks(numbers, start, count);
    let (stay, toll) = (blocks(before, at), blocks(tolls, at));
    let sides = [
        (blocks(before, at - 1), blocks(tolls, size + at - 1)),
        (blocks(before, at + 1), blocks(tolls, size + at)),
        (blocks(before, at - stride), blocks(tolls, 2 * size + at - stride)),
        (blocks(before, at + stride), blocks(tolls, 2 * size + at)),
    ];
    let after = &mut after[at..].as_chunks_mut::<LANES>().0[..count];
    for block in 0..count {
        let mut costs = [0; LANES];
        for lane in 0..LANES {
            let way = |side: usize| {
                let (from, edge) = sides[side];
                from[block][lane].saturating_add(edge[block][lane])
            };
            let moved = way(0).min(way(1)).min(way(2).min(way(3))).saturating_add(MOVE);
            costs[lane] = moved.min(stay[block][lane]).saturating_add(toll[block][lane]);
        }
        after[block] = costs;
    }
}

#[inline(always)]
fn blocks(numbers: &[u16], start: usize, count: usize) -> &[[u16; LANES]] {
    &numbers[start..].as_chunks().0[..count]
}
