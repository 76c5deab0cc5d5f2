//! The state of the agents within a step, packed into words.

use std::hash::{Hash, Hasher};
use std::iter;

use super::MOST_AGENTS;
use super::team::Team;
use crate::ghosts::Grid;

/// The bits that say whose turn it is.
const TURN_BITS: usize = MOST_AGENTS.ilog2() as usize + 1;

/// Enough for the most agents on the largest grid.
pub(super) const MOST_WORDS: usize =
    Packing::new(MOST_AGENTS, Grid::MAX_SIDE as usize * Grid::MAX_SIDE as usize, 4)
        .words(MOST_AGENTS);

/// The words that a state of this team needs.
pub(super) fn words(team: &Team) -> usize {
    Packing::of(team).words(if team.graph.rules.allows_following() { 0 } else { team.len() })
}

/// After the turn comes a side, and then a field for each member: its cell, and a bit for whether it
/// has moved in this step. A *side* is the number of one of a cell's predecessors, or none.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    side: usize,
    width: usize,
    /// Where those fields end. If following is forbidden, each member's origin comes next.
    origins: usize,
}

impl Packing {
    pub fn of(team: &Team) -> Self {
        Self::new(team.len(), team.graph.cell_count(), team.graph.backward().longest)
    }

    const fn new(members: usize, cells: usize, sides: usize) -> Self {
        let (side, width) =
            ((sides | 1).ilog2() as usize + 1, cells.next_power_of_two().ilog2() as usize + 1);
        Self { side, width, origins: TURN_BITS + side + members * width }
    }

    const fn words(self, origins: usize) -> usize {
        (self.origins + origins * self.side).div_ceil(64)
    }
}

/// Where a member is.
#[derive(Clone, Copy)]
pub(super) struct MemberSlot {
    pub cell: u32,
    /// Whether it has had its turn in this step.
    pub moved: bool,
}

/// Who moves next.
#[derive(Clone, Copy, Default)]
pub(super) struct NextMover {
    pub member: usize,
    /// If another has just entered its cell: the side from which that one came.
    pub pushed_from: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Packed<const WORDS: usize> {
    words: [u64; WORDS],
    /// The fewest steps still needed, the one under way included. It follows from the words, and
    /// is kept because a move changes little of it.
    pub bound: u32,
}

/// Word by word: an array would hash its length too.
impl<const WORDS: usize> Hash for Packed<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> Packed<WORDS> {
    /// The state between two steps, with the members on `cells`.
    pub fn new(packing: Packing, cells: impl Iterator<Item = u32>, bound: u32) -> Self {
        let mut state = Self { words: [0; WORDS], bound };
        for (member, cell) in cells.enumerate() {
            state.set_slot(packing, member, MemberSlot { cell, moved: false });
        }
        state
    }

    pub fn mover(&self) -> usize {
        self.get(0, TURN_BITS) as usize
    }

    pub fn turn(&self, packing: Packing) -> NextMover {
        let pushed_from = (self.get(TURN_BITS, packing.side) as usize).checked_sub(1);
        NextMover { member: self.mover(), pushed_from }
    }

    pub fn set_turn(&mut self, packing: Packing, turn: NextMover) {
        self.set(0, TURN_BITS, turn.member as u32);
        self.set(TURN_BITS, packing.side, turn.pushed_from.map_or(0, |side| side as u32 + 1));
    }

    pub fn slot(&self, Packing { side, width, .. }: Packing, member: usize) -> MemberSlot {
        let field = self.get(TURN_BITS + side + member * width, width);
        MemberSlot { cell: field >> 1, moved: field & 1 == 1 }
    }

    pub fn set_slot(
        &mut self,
        Packing { side, width, .. }: Packing,
        member: usize,
        slot: MemberSlot,
    ) {
        let field = slot.cell << 1 | u32::from(slot.moved);
        self.set(TURN_BITS + side + member * width, width, field);
    }

    /// The side of its cell from which a member has come in this step, if it has.
    pub fn origin(&self, Packing { side, origins, .. }: Packing, member: usize) -> Option<usize> {
        (self.get(origins + member * side, side) as usize).checked_sub(1)
    }

    pub fn set_origin(&mut self, packing: Packing, member: usize, side: usize) {
        self.set(packing.origins + member * packing.side, packing.side, side as u32 + 1);
    }

    /// The state whose cells are all ones.
    pub fn cell_bits(packing: Packing, members: usize) -> Self {
        Self::new(packing, iter::repeat_n((1 << (packing.width - 1)) - 1, members), 0)
    }

    /// Forgets the turn and who has moved, given the [`cell_bits`](Self::cell_bits).
    pub fn end_step(&mut self, cells: &Self) {
        self.words.iter_mut().zip(&cells.words).for_each(|(word, mask)| *word &= mask);
    }

    /// A field may run on into the next word. The remainder lets the compiler drop a range check.
    fn get(&self, offset: usize, width: usize) -> u32 {
        let (word, shift) = (offset / 64 % WORDS, offset % 64);
        let spill = self.words.get(word + 1).map_or(0, |next| next << 1 << (63 - shift));
        (self.words[word] >> shift | spill) as u32 & ((1 << width) - 1)
    }

    fn set(&mut self, offset: usize, width: usize, value: u32) {
        let (word, shift) = (offset / 64 % WORDS, offset % 64);
        let change = u64::from(self.get(offset, width) ^ value);
        self.words[word] ^= change << shift;
        if let Some(next) = self.words.get_mut(word + 1) {
            *next ^= change >> 1 >> (63 - shift);
        }
    }
}
