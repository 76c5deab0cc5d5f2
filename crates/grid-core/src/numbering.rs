//! Which squares are open, and the numbers of those that are.

use crate::{Cell, Position};

const WORD: usize = u32::BITS as usize;

/// A square's cell number is the count of open squares before it. Keeping that count once a word
/// takes a sixteenth of the memory of a number for each square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numbering {
    /// A bit for each square. Each row starts a new word.
    open: Vec<u32>,
    words_per_row: usize,
    open_before: Vec<u32>,
    positions: Vec<[u16; 2]>,
}

impl Numbering {
    /// Numbers the set bits of `open`, in which each row fills `words_per_row` words.
    pub(crate) fn new(open: Vec<u32>, words_per_row: usize) -> Self {
        let mut positions =
            Vec::with_capacity(open.iter().map(|word| word.count_ones() as usize).sum());
        let mut open_before = Vec::with_capacity(open.len());
        for (y, row) in open.chunks(words_per_row).enumerate() {
            for (left, mut word) in (0..).step_by(WORD).zip(row.iter().copied()) {
                open_before.push(positions.len() as u32);
                while word != 0 {
                    positions.push([left + word.trailing_zeros() as u16, y as u16]);
                    word &= word - 1;
                }
            }
        }
        Self { open, words_per_row, open_before, positions }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    /// The cell at a position, which must be on the grid.
    #[inline]
    pub(crate) fn cell(&self, Position { x, y }: Position) -> Option<Cell> {
        let word = y as usize * self.words_per_row + x as usize / WORD;
        let (open, bit) = (self.open[word], 1 << (x % u32::BITS));
        (open & bit != 0).then(|| Cell(self.open_before[word] + (open & (bit - 1)).count_ones()))
    }

    #[inline]
    pub(crate) fn position(&self, cell: Cell) -> Position {
        let [x, y] = self.positions[cell.index()];
        Position::new(x.into(), y.into())
    }
}
