//! The breakpoint graph of a signed order: its cycles, and what each move costs.

use super::{SignedCut, SignedRing};
use crate::book::model::Cycles;

/// A signed ring, and what [`analyse`](Self::analyse) finds out about it.
#[derive(Clone, Debug, Default)]
pub struct BreakpointGraph {
    pub ring: SignedRing,
    pub cycles: Cycles,
    /// Whether its cycle passes each breakpoint from left to right.
    rightwards: Vec<bool>,
}

impl BreakpointGraph {
    pub fn of(ring: SignedRing) -> Self {
        let mut graph = Self { ring, ..Self::default() };
        graph.analyse();
        graph
    }

    pub fn analyse(&mut self) {
        let Self { ring, cycles, rightwards } = self;
        rightwards.clear();
        rightwards.resize(ring.len(), true);
        cycles.trace(ring.len(), |breakpoint| {
            let entered = ring.mates[2 * breakpoint + usize::from(rightwards[breakpoint])] as usize;
            rightwards[entered / 2] = entered.is_multiple_of(2);
            entered / 2
        });
    }

    /// The memory that a graph of so many breakpoints needs.
    pub const fn bytes_for(breakpoints: usize) -> usize {
        size_of::<Self>()
            + breakpoints * (4 * size_of::<u32>() + Cycles::BYTES_EACH + size_of::<bool>())
    }

    pub fn len(&self) -> usize {
        self.ring.len()
    }

    /// The end by which its cycle leaves a breakpoint: the right one, for the cycle's first.
    pub fn exit(&self, breakpoint: u32) -> u32 {
        2 * breakpoint + u32::from(self.rightwards[breakpoint as usize])
    }

    /// Whether their cycle passes two breakpoints in the same direction.
    pub fn run_alike(&self, x: u32, y: u32) -> bool {
        self.rightwards[x as usize] == self.rightwards[y as usize]
    }

    /// The links from `x` to `y` in one cycle, leaving `x` by its right end.
    fn links_rightwards(&self, x: u32, y: u32) -> u32 {
        let (from, to) = if self.rightwards[x as usize] { (x, y) } else { (y, x) };
        self.cycles.links_between(from, to)
    }

    /// The slack that the move at these rising breakpoints uses up: 0 if it gains two odd cycles,
    /// 1 if it gains none, and 2 if it loses two.
    pub fn cost(&self, cut: SignedCut) -> u32 {
        let cycles = &self.cycles;
        let together = |x, y| cycles.cycle_of(x) == cycles.cycle_of(y);
        let (mut before, mut left) = (0, 0);
        for (index, &x) in cut.gaps().iter().enumerate() {
            if !cut.gaps()[..index].iter().any(|&earlier| together(earlier, x)) {
                before += cycles.length(x) % 2;
                left += cycles.length(x);
            }
        }
        // Some pieces close into cycles of their own, and all that is left forms one more.
        let mut after = 0;
        let mut close = |piece: u32| (after, left) = (after + piece % 2, left - piece);
        match cut {
            SignedCut::Reversal([a, b]) => {
                if together(a, b) && !self.run_alike(a, b) {
                    close(cycles.links_between(a, b));
                }
            }
            SignedCut::Transposition([a, b, c]) => {
                // The right end of `x` is joined to the left end of `y`.
                for [y, x, z] in [[a, b, c], [b, c, a], [c, a, b]] {
                    if together(x, y) && self.run_alike(x, y) {
                        let piece = self.links_rightwards(x, y);
                        if !together(x, z) || piece < self.links_rightwards(x, z) {
                            close(piece);
                        }
                    }
                }
            }
        }
        (2 + before - after - left % 2) / 2
    }

    /// The third cuts that join the two ends of the links from `x` to `y`, which run alike.
    pub fn closing(&self, x: u32, y: u32) -> impl Iterator<Item = u32> + use<> {
        let (low, high) = (x.min(y), x.max(y));
        let arcs = match (x < y) == self.rightwards[x as usize] {
            true => [low + 1..high, 0..0],
            false => [0..low, high + 1..self.len() as u32],
        };
        arcs.into_iter().flatten()
    }
}
