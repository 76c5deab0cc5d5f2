//! The state of any number of agents within a step, packed into words.

use std::hash::{Hash, Hasher};

use super::team::Team;
use crate::ghosts::{Grid, Instance};

/// The bits that say whose turn it is, and then those that say where it may not go.
const TURN_BITS: usize = Instance::MAX_AGENTS.ilog2() as usize + 1;
const BAN_BITS: usize = 3;

/// Enough for the most agents on the largest map.
pub(super) const MOST_WORDS: usize =
    words_for(Instance::MAX_AGENTS, Grid::MAX_SIDE as usize * Grid::MAX_SIDE as usize);

/// The words that a state of this team needs.
pub(super) fn words(team: &Team) -> usize {
    words_for(team.len(), team.graph.cell_count())
}

const fn words_for(members: usize, cells: usize) -> usize {
    (TURN_BITS + BAN_BITS + members * Layout::new(cells).width).div_ceil(64)
}

/// The size of a member's field: its cell, and a bit for whether it has moved in this step.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    width: usize,
}

impl Layout {
    pub(super) const fn new(cells: usize) -> Self {
        Self { width: cells.next_power_of_two().ilog2() as usize + 1 }
    }
}

/// Where a member is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: u32,
    /// Whether it has had its turn in this step.
    pub(super) moved: bool,
}

/// Who moves next.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub(super) member: usize,
    /// If another has just entered its cell: which of its neighbours that one came from.
    pub(super) pushed_from: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Packed<const WORDS: usize> {
    words: [u64; WORDS],
    /// The fewest steps still needed, the one under way included. It follows from the words, and
    /// is kept because a move changes little of it.
    pub(super) bound: u32,
}

/// Word by word: an array would hash its length too.
impl<const WORDS: usize> Hash for Packed<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> Packed<WORDS> {
    /// The state between two steps, with the members on `cells`.
    pub(super) fn new(layout: Layout, cells: impl Iterator<Item = u32>, bound: u32) -> Self {
        let mut state = Self { words: [0; WORDS], bound };
        for (member, cell) in cells.enumerate() {
            state.set_place(layout, member, Place { cell, moved: false });
        }
        state
    }

    #[inline]
    pub(super) fn turn(&self) -> Turn {
        let pushed_from = (self.get(TURN_BITS, BAN_BITS) as usize).checked_sub(1);
        Turn { member: self.get(0, TURN_BITS) as usize, pushed_from }
    }

    #[inline]
    pub(super) fn set_turn(&mut self, turn: Turn) {
        self.set(0, TURN_BITS, turn.member as u32);
        self.set(TURN_BITS, BAN_BITS, turn.pushed_from.map_or(0, |side| side as u32 + 1));
    }

    #[inline]
    pub(super) fn place(&self, Layout { width }: Layout, member: usize) -> Place {
        let field = self.get(TURN_BITS + BAN_BITS + member * width, width);
        Place { cell: field >> 1, moved: field & 1 == 1 }
    }

    #[inline]
    pub(super) fn set_place(&mut self, Layout { width }: Layout, member: usize, place: Place) {
        let field = place.cell << 1 | u32::from(place.moved);
        self.set(TURN_BITS + BAN_BITS + member * width, width, field);
    }

    /// The word that holds bit `offset`, and above it the next, into which a field may run.
    #[inline]
    fn window(&self, offset: usize) -> u128 {
        let next = self.words.get(offset / 64 + 1).copied().unwrap_or(0);
        u128::from(next) << 64 | u128::from(self.words[offset / 64])
    }

    #[inline]
    fn get(&self, offset: usize, width: usize) -> u32 {
        (self.window(offset) >> (offset % 64)) as u32 & ((1 << width) - 1)
    }

    #[inline]
    fn set(&mut self, offset: usize, width: usize, value: u32) {
        let change = u128::from(self.get(offset, width) ^ value) << (offset % 64);
        self.words[offset / 64] ^= change as u64;
        if let Some(next) = self.words.get_mut(offset / 64 + 1) {
            *next ^= (change >> 64) as u64;
        }
    }
}
