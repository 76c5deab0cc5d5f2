//! A set of cells of a map of at most 16 by 16, as bits, so that all of them can move at once.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use grid_core::Position;

/// The most rows and columns.
const SIDE: u32 = 16;

/// Four rows to a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Board([u64; 4]);

impl Board {
    /// The set of this one position, if it is on the board.
    pub(super) fn only(Position { x, y }: Position) -> Option<Self> {
        (x < SIDE && y < SIDE).then(|| {
            let mut board = Self::default();
            board.0[y as usize / 4] = 1 << (y % 4 * SIDE + x);
            board
        })
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// These squares, and those that share a side with them.
    #[inline]
    pub(super) fn spread(self) -> Self {
        const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(array::from_fn(|index| {
            let rows = word(index);
            let along = rows << 1 & !FIRST_COLUMN | (rows & !FIRST_COLUMN) >> 1;
            let down = rows << SIDE | word(index.wrapping_sub(1)) >> (3 * SIDE);
            let up = rows >> SIDE | word(index + 1) << (3 * SIDE);
            rows | along | down | up
        }))
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl BitOr for Board {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitAnd for Board {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl Sub for Board {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}
