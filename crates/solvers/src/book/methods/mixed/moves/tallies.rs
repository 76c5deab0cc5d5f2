//! A quick look at whether a move leaves a ring that one reversal can sort with no slack.
//!
//! It checks two sums that follow from the chords of each cycle. They spare the searches most of
//! the moves that they would make only to rule them out. `docs/proofs.md` has the argument.

use derive_more::{Add, Sub};

use crate::book::model::{Blocks, BreakpointGraph};

/// Sums over a cycle, or over a part of one.
#[derive(Add, Clone, Copy, Default, Sub)]
struct Tally {
    /// Switches of strand at its breakpoints, and twisted edges.
    switches: i32,
    /// The minus ends by which it leaves a gap, less those by which it enters one.
    charge: i32,
}

impl Tally {
    fn of_gap(blocks: &Blocks, entry: u32, exit: u32) -> Self {
        let charge = i32::from(blocks.is_minus(exit)) - i32::from(blocks.is_minus(entry));
        Self { switches: charge.abs(), charge }
    }

    /// A transposition keeps the charge and mends two switches at most. The reversal mends four,
    /// and a charge of 2.
    fn fits(self, length: u32) -> bool {
        let even = 1 - length as i32 % 2;
        self.charge.abs() == 2 * even && self.switches < length as i32 + 3 * even
    }
}

#[derive(Default)]
pub struct Tallies {
    /// For each breakpoint, the sums of its cycle up to it.
    before: Vec<Tally>,
    wholes: Vec<Tally>,
    misfits: usize,
    /// The charge of each cycle, once some ends are turned.
    turned: Vec<i32>,
}

impl Tallies {
    pub fn count(&mut self, graph: &BreakpointGraph, blocks: &Blocks) {
        self.before.resize(graph.len(), Tally::default());
        self.wholes.clear();
        self.misfits = 0;
        for cycle in graph.cycles.iter() {
            let mut sum = Tally::default();
            for &at in cycle {
                let exit = graph.exit(at);
                self.before[at as usize] = sum;
                sum = sum + Tally::of_gap(blocks, exit ^ 1, exit);
                sum.switches += i32::from(graph.ring.mates[exit as usize] % 2 == exit % 2);
            }
            self.misfits += usize::from(!sum.fits(cycle.len() as u32));
            self.wholes.push(sum);
        }
    }

    /// Whether the cycles fit that do not hold breakpoint `x`.
    pub fn others_fit(&self, graph: &BreakpointGraph, x: u32) -> bool {
        let own = self.wholes[graph.cycles.cycle_of(x) as usize];
        self.misfits == usize::from(!own.fits(graph.cycles.length(x)))
    }

    /// Whether the cycle fits that the links from `x` to `y` close into. The two must run alike.
    pub fn piece_fits(&self, graph: &BreakpointGraph, blocks: &Blocks, [x, y]: [u32; 2]) -> bool {
        let (cycles, exit) = (&graph.cycles, graph.exit(x));
        let mut sum = self.before[y as usize] - self.before[x as usize];
        if cycles.around(y).1 < cycles.around(x).1 {
            sum = sum + self.wholes[cycles.cycle_of(x) as usize];
        }
        sum = sum - Tally::of_gap(blocks, exit ^ 1, exit);
        (sum + Tally::of_gap(blocks, graph.exit(y) ^ 1, exit)).fits(cycles.links_between(x, y))
    }

    pub fn turn_nothing(&mut self) {
        self.turned.clear();
        self.turned.extend(self.wholes.iter().map(|whole| whole.charge));
    }

    #[inline]
    pub fn turn(&mut self, graph: &BreakpointGraph, blocks: &Blocks, end: u32) {
        let rises = (graph.exit(end / 2) == end) != blocks.is_minus(end);
        self.turned[graph.cycles.cycle_of(end / 2) as usize] += 2 * i32::from(rises) - 1;
    }

    /// Whether all charges fit after the reversal that splits a cycle at `a` and `b`, whose ends
    /// have been turned.
    pub fn halves_fit(&self, graph: &BreakpointGraph, blocks: &Blocks, [a, b]: [u32; 2]) -> bool {
        let (cycles, own) = (&graph.cycles, graph.cycles.cycle_of(a));
        let fits = |charge: i32, length: u32| Tally { switches: 0, charge }.fits(length);
        let mut others = (0..).zip(&self.turned).filter(|&(cycle, _)| cycle != own);
        if !others.all(|(cycle, &charge)| fits(charge, cycles.breakpoints(cycle).len() as u32)) {
            return false;
        }
        let minus = |end: u32| i32::from(blocks.is_minus(end) != (2 * a < end && end <= 2 * b));
        let (links, (members, first)) = (cycles.links_between(a, b), cycles.around(a));
        let half = members[first..].iter().chain(members).take(links as usize);
        let exits = half.map(|&at| graph.exit(at));
        let charge = exits.map(|exit| minus(exit) - minus(graph.ring.mates[exit as usize])).sum();
        fits(charge, links) && fits(self.turned[own as usize] - charge, cycles.length(a) - links)
    }
}
