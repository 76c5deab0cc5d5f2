//! A way to be on a cell at a time. What it will yet pay depends on its past, so a cell may need
//! several.

use crate::ones;

/// In place of the number of a label.
pub(super) const NONE: u32 = u32::MAX;

/// The price of the cut that each bit of [`Label::pending`] stands for.
pub(super) type Stakes = [u64; u64::BITS as usize];

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// The tolls so far. Time is paid for on arrival.
    pub price: u64,
    /// The cuts that it may yet pay for: goals that it has not entered, and tubes that it is in.
    pub pending: u64,
    /// Breaks ties, in favour of ways that meet few other agents.
    pub meetings: u32,
    pub cell: u32,
    pub parent: u32,
    /// Another label of the same cell and time.
    pub sibling: u32,
}

impl Label {
    pub fn rank(&self) -> (u64, u32) {
        (self.price, self.meetings)
    }

    /// Whether this is no worse even after it pays for all that `other` is safe from.
    #[inline(always)]
    pub fn dominates(&self, other: &Self, stakes: &Stakes) -> bool {
        self.price <= other.price && {
            let owed = at_stake(self.pending & !other.pending, stakes);
            (self.price + owed, self.meetings) <= other.rank()
        }
    }
}

#[inline(always)]
pub(super) fn at_stake(cuts: u64, stakes: &Stakes) -> u64 {
    ones(cuts).map(|bit| stakes[bit]).sum()
}
