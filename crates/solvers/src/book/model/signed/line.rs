//! Where each end is, while thousands of moves are made.

use super::SignedCut;

/// The pieces are made afresh when there are this many times as many as each is long.
const MOST_PIECES: usize = 4;

/// Ends in a row, each named by the position at which it began. A move takes O(√m) time, as in
/// Kaplan and Verbin (2005).
///
/// The row as it once was is kept in pieces, which moves split, and shift or turn as wholes.
pub(crate) struct SignedLine {
    /// Each end's position in the old row.
    slots: Vec<u32>,
    /// The piece of each slot.
    pieces: Vec<u32>,
    /// For each piece, its first slot, and the position that this has now.
    first_slots: Vec<u32>,
    positions: Vec<u32>,
    piece_size: usize,
}

impl SignedLine {
    pub fn new(ends: usize) -> Self {
        Self::with_slots((0..ends as u32).collect())
    }

    fn with_slots(slots: Vec<u32>) -> Self {
        let piece_size = slots.len().isqrt().max(1);
        let mut pieces = vec![0; slots.len()];
        (0..).zip(pieces.chunks_mut(piece_size)).for_each(|(piece, slots)| slots.fill(piece));
        let first_slots: Vec<u32> = (0..slots.len() as u32).step_by(piece_size).collect();
        Self { slots, pieces, positions: first_slots.clone(), first_slots, piece_size }
    }

    pub fn position(&self, end: u32) -> u32 {
        let slot = self.slots[end as usize];
        let piece = self.pieces[slot as usize] as usize;
        let (first, position) = (self.first_slots[piece], self.positions[piece]);
        // A reversal takes left ends to right ends, and nothing else does.
        let is_turned = (first ^ position) % 2 == 1;
        if is_turned { position - (slot - first) } else { position + (slot - first) }
    }

    /// Makes a move by name, and returns the gaps that it cut, in rising order.
    pub fn apply(&mut self, cut: SignedCut) -> SignedCut {
        if self.positions.len() > MOST_PIECES * self.piece_size.max(16) {
            *self = Self::with_slots(
                (0..self.slots.len() as u32).map(|end| self.position(end)).collect(),
            );
        }
        cut.gaps().iter().for_each(|&end| self.split_beside(end));
        let gaps = cut.map(|end| self.position(end) / 2).ascending();
        gaps.shift(&mut self.positions);
        gaps
    }

    /// Sees that a piece ends at the gap of `end`. It does if a move has changed that gap.
    fn split_beside(&mut self, end: u32) {
        let own = self.slots[end as usize];
        let right = own as usize | 1;
        let (old, new) = (self.pieces[right - 1], self.positions.len() as u32);
        let limit = self.pieces.len().min(right + self.piece_size);
        let after = self.pieces[right..limit].partition_point(|&piece| piece == old);
        if after > 0 {
            self.positions.push(self.position(end) ^ (own ^ right as u32));
            self.first_slots.push(right as u32);
            self.pieces[right..][..after].fill(new);
        }
    }
}
