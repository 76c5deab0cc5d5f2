//! A signed ring as its blocks, each with its rank and its strand.

use smallvec::{SmallVec, smallvec};

use super::SignedRing;

/// Block `i` lies before breakpoint `i`. The first has rank 0, and is on the plus strand.
pub struct Blocks {
    pub ranks: SmallVec<[u32; 64]>,
    /// By block, and for the first again after the last.
    is_minus: SmallVec<[bool; 64]>,
}

impl Blocks {
    pub fn of(ring: &SignedRing) -> Self {
        let mut blocks =
            Self { ranks: smallvec![0; ring.len()], is_minus: smallvec![false; ring.len() + 1] };
        let (ranks, is_minus) = (&mut blocks.ranks[..], &mut blocks.is_minus[..]);
        let mut head = 0;
        for rank in 1..ring.len() as u32 {
            let tail = ring.mates[head] as usize;
            let block = tail.div_ceil(2);
            (ranks[block], is_minus[block]) = (rank, tail.is_multiple_of(2));
            head = 4 * block - 1 - tail;
        }
        blocks
    }

    /// The same ring, read the other way from a minus block, if most blocks are minus.
    pub fn turned_to_plus(&self) -> Option<Self> {
        if 2 * self.minus_ranks().count() <= self.ranks.len() {
            return None;
        }
        let first = self.is_minus.iter().position(|&is_minus| is_minus)?;
        let size = self.ranks.len() as u32;
        let blocks = (0..=first).rev().chain((first + 1..size as usize).rev());
        let rank = |block: usize| (self.ranks[block] + size - self.ranks[first]) % size;
        let is_minus = blocks.clone().map(|block| !self.is_minus[block]).chain([false]).collect();
        Some(Self { ranks: blocks.map(rank).collect(), is_minus })
    }

    /// The ranks of the blocks on the minus strand.
    pub fn minus_ranks(&self) -> impl Iterator<Item = u32> {
        let blocks = self.ranks.iter().zip(&self.is_minus);
        blocks.filter_map(|(&rank, &is_minus)| is_minus.then_some(rank))
    }

    /// Whether an end belongs to a block on the minus strand.
    pub fn is_minus(&self, end: u32) -> bool {
        self.is_minus[end.div_ceil(2) as usize]
    }

    /// The same, for the blocks before and after a breakpoint.
    pub fn sides(&self, breakpoint: u32) -> [bool; 2] {
        [self.is_minus[breakpoint as usize], self.is_minus[breakpoint as usize + 1]]
    }

    /// Whether the strand changes at a breakpoint. Seen from the target, that is a twisted edge.
    pub fn is_switch(&self, breakpoint: u32) -> bool {
        let [before, after] = self.sides(breakpoint);
        before != after
    }

    pub fn switches_in_list(&self) -> u32 {
        self.is_minus.windows(2).map(|sides| u32::from(sides[0] != sides[1])).sum()
    }

    /// How often the strand changes, along the list and along the target.
    pub fn switches(&self, ring: &SignedRing) -> u32 {
        let twisted = (0..ring.len() as u32).filter(|&at| ring.is_twisted(at));
        self.switches_in_list() + twisted.count() as u32
    }
}
