//! Which squares are cells, their numbers, and which of them are open.

use crate::{Cell, Position};

const WORD: usize = u32::BITS as usize;

/// A cell's number is the count of cells before it. Keeping that count once a word takes a tenth
/// of the memory of a number for each square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numbering {
    /// Each row starts a new word.
    words: Vec<Word>,
    words_per_row: usize,
    positions: Vec<[u16; 2]>,
}

/// A run of squares, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Word {
    cells: u32,
    /// The cells that are not shut.
    open: u32,
    cells_before: u32,
}

impl Numbering {
    /// Numbers the set bits of `open`, in which each row fills `words_per_row` words.
    pub(crate) fn new(open: &[u32], words_per_row: usize) -> Self {
        let mut positions =
            Vec::with_capacity(open.iter().map(|word| word.count_ones() as usize).sum());
        let mut words = Vec::with_capacity(open.len());
        for (y, row) in open.chunks(words_per_row).enumerate() {
            for (left, mut cells) in (0..).step_by(WORD).zip(row.iter().copied()) {
                words.push(Word { cells, open: cells, cells_before: positions.len() as u32 });
                while cells != 0 {
                    positions.push([left + cells.trailing_zeros() as u16, y as u16]);
                    cells &= cells - 1;
                }
            }
        }
        Self { words, words_per_row, positions }
    }

    /// Numbers only the cells that are open now.
    pub(crate) fn renumbered(&self) -> Self {
        Self::new(&Vec::from_iter(self.words.iter().map(|word| word.open)), self.words_per_row)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn has_shut_cells(&self) -> bool {
        self.words.iter().any(|word| word.open != word.cells)
    }

    /// The open cell at a position, which must be on the grid.
    #[inline]
    pub(crate) fn cell(&self, position: Position) -> Option<Cell> {
        let (index, bit) = self.locate(position);
        let Word { cells, open, cells_before } = self.words[index];
        (open & bit != 0).then(|| Cell(cells_before + (cells & (bit - 1)).count_ones()))
    }

    /// Opens or shuts the cell at a position, which must be on the grid; `false` if it is a wall.
    pub(crate) fn set_open(&mut self, position: Position, is_open: bool) -> bool {
        let (index, bit) = self.locate(position);
        let word = &mut self.words[index];
        let cell = word.cells & bit;
        word.open = if is_open { word.open | cell } else { word.open & !cell };
        cell != 0
    }

    #[inline]
    pub(crate) fn position(&self, cell: Cell) -> Position {
        let [x, y] = self.positions[cell.index()];
        Position::new(x.into(), y.into())
    }

    /// The index of a square's word, and its bit.
    #[inline]
    fn locate(&self, Position { x, y }: Position) -> (usize, u32) {
        (y as usize * self.words_per_row + x as usize / WORD, 1 << (x % u32::BITS))
    }
}
