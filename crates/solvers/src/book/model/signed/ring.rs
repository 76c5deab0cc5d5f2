//! A signed order as a ring of breakpoints, with the items that already follow each other glued.

use super::SignedCut;
use crate::book::model::Ring;

/// The ends beside the breakpoints of a circular order, by position.
///
/// Some shortest solution never cuts between glued items: leave one of two such items out, and
/// any moves that sort the order sort the rest, to which it can be glued again.
#[derive(Clone, Debug, Default)]
pub struct SignedRing {
    /// The position of each end's mate.
    pub mates: Vec<u32>,
    /// The position that each end had before any move or gluing.
    pub names: Vec<u32>,
}

impl SignedRing {
    /// The ring of a permutation of `0..m`, whose first item is not flipped.
    pub fn of(items: &[u32], is_flipped: impl Fn(u32) -> bool) -> Self {
        let size = 2 * items.len() as u32;
        // Each item's tail and head.
        let mut ends = vec![[0; 2]; items.len()];
        for (right, &item) in (0..size).step_by(2).zip(items) {
            let left = (right + size - 1) % size;
            ends[item as usize] = if is_flipped(item) { [right, left] } else { [left, right] };
        }
        let mut mates = vec![0; size as usize];
        for (&[_, head], &[tail, _]) in ends.iter().zip(ends.iter().cycle().skip(1)) {
            (mates[head as usize], mates[tail as usize]) = (tail, head);
        }
        drop(ends);
        let mut ring = Self { mates, names: (0..size).collect() }.glued();
        ring.mates.shrink_to_fit();
        ring.names.shrink_to_fit();
        ring
    }

    /// The ring without the gaps whose ends are mates.
    pub(super) fn glued(mut self) -> Self {
        let mut moved = vec![0; self.mates.len()];
        let mut kept = 0;
        for (end, moved) in moved.iter_mut().enumerate() {
            *moved = kept as u32;
            let mate = self.mates[end];
            (self.mates[kept], self.names[kept]) = (mate, self.names[end]);
            kept += usize::from(mate != end as u32 ^ 1);
        }
        self.mates.truncate(kept);
        self.names.truncate(kept);
        self.mates.iter_mut().for_each(|mate| *mate = moved[*mate as usize]);
        self
    }

    /// The number of breakpoints.
    pub fn len(&self) -> usize {
        self.mates.len() / 2
    }

    /// The other end of the same block.
    pub fn other_end(&self, end: u32) -> u32 {
        let ends = self.mates.len() as u32;
        (if end % 2 == 1 { end + 1 } else { end + ends - 1 }) % ends
    }

    /// Whether the grey edge from the right end of a breakpoint is twisted. A cycle has as many
    /// twisted edges between right ends as between left ends, so these tell of all.
    pub fn is_twisted(&self, breakpoint: u32) -> bool {
        self.mates[2 * breakpoint as usize + 1] % 2 == 1
    }

    /// Whether an item is on the wrong strand.
    pub fn has_twist(&self) -> bool {
        (0..self.len() as u32).any(|breakpoint| self.is_twisted(breakpoint))
    }

    /// Becomes `other`, in the allocations at hand.
    pub fn copy_from(&mut self, other: &Self) {
        self.mates.clone_from(&other.mates);
        self.names.clone_from(&other.names);
    }

    /// The move at these breakpoints, by name.
    pub fn cut_at(&self, breakpoints: SignedCut) -> SignedCut {
        breakpoints.map(|breakpoint| self.names[2 * breakpoint as usize])
    }

    /// Becomes `parent` after the move at these rising breakpoints.
    pub fn set_to_child(&mut self, parent: &Self, cut: SignedCut) {
        let after = |breakpoint: u32| 2 * breakpoint as usize + 1;
        for (own, parents) in [(&mut self.mates, &parent.mates), (&mut self.names, &parent.names)] {
            own.clone_from(parents);
            match cut {
                SignedCut::Reversal([a, b]) => own[after(a)..after(b)].reverse(),
                SignedCut::Transposition(breakpoints) => {
                    let [a, b, c] = breakpoints.map(after);
                    own[a..a + c - b].copy_from_slice(&parents[b..c]);
                    own[a + c - b..c].copy_from_slice(&parents[a..b]);
                }
            }
        }
        cut.shift(&mut self.mates);
        match cut {
            SignedCut::Reversal([a, b]) => [b, a].into_iter().for_each(|gap| self.glue(gap)),
            SignedCut::Transposition([a, b, c]) => {
                [c, a + c - b, a].into_iter().for_each(|gap| self.glue(gap));
            }
        }
    }

    /// Drops a gap if its ends are mates.
    fn glue(&mut self, gap: u32) {
        let left = 2 * gap as usize;
        if self.mates[left] == 2 * gap + 1 {
            self.mates.drain(left..left + 2);
            self.names.drain(left..left + 2);
            self.mates.iter_mut().for_each(|mate| *mate -= 2 * u32::from(*mate > 2 * gap));
        }
    }

    /// The position of each end in the target.
    pub fn write_ranks(&self, ranks: &mut Vec<u32>) {
        let size = self.mates.len() as u32;
        ranks.resize(size as usize, 0);
        let mut end = 0;
        for rank in (0..size).step_by(2) {
            let mate = self.mates[end as usize];
            (ranks[end as usize], ranks[mate as usize]) = (rank, rank + 1);
            // The other end of its block. Only the first block wraps round, and it comes last.
            end = (mate + 2 * (mate % 2)).wrapping_sub(1);
        }
    }

    /// The target as a ring, to be turned into this one. Ends keep their names.
    pub fn inverse(&self) -> Self {
        let (mut inverse, mut ranks) = (self.clone(), Vec::new());
        self.write_ranks(&mut ranks);
        for (end, &rank) in ranks.iter().enumerate() {
            (inverse.mates[rank as usize], inverse.names[rank as usize]) =
                (ranks[end ^ 1], self.names[end]);
        }
        inverse
    }

    /// The move that undoes the one at these breakpoints, by name.
    pub fn undoing(&self, breakpoints: SignedCut) -> SignedCut {
        match breakpoints {
            SignedCut::Reversal([a, _]) => {
                SignedCut::Reversal([2 * a, 2 * a + 1]).map(|end| self.names[end as usize])
            }
            SignedCut::Transposition(_) => self.cut_at(breakpoints),
        }
    }

    /// The unsigned ring of some whole cycles with no twisted edge, given by their breakpoints in
    /// rising order. Each is named by its index in `breakpoints`.
    pub fn unsigned_part(&self, breakpoints: &[u32]) -> Ring {
        let link = |&breakpoint: &u32| {
            let next = self.mates[2 * breakpoint as usize + 1] / 2;
            breakpoints.partition_point(|&other| other < next) as u32
        };
        Ring::numbered(breakpoints.iter().map(link).collect())
    }

    /// The whole of a ring with no twisted edge. Each breakpoint is named by its left end, which
    /// transpositions keep on the left.
    pub fn unsigned(&self) -> Ring {
        let links = self.mates.iter().skip(1).step_by(2).map(|mate| mate / 2).collect();
        Ring { links, names: self.names.iter().step_by(2).copied().collect() }
    }
}
