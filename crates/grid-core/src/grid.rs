//! The grid itself.

use std::fmt::{self, Write};
use std::ops::Index;

use crate::characters::Characters;
use crate::numbering::Numbering;
use crate::{Cell, Position};

/// A rectangle of squares, each a wall or a [`Cell`], and each with its character, which is
/// `grid[position]`.
///
/// It takes a little over a byte for a square, and four more for a cell. It prints as its rows,
/// each with a line feed, which [`parse`](Self::parse) reads back as an equal grid, except that
/// a cell that was [shut](Self::shut) comes back open, even from a [renumbered](Self::renumbered)
/// copy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u32,
    height: u32,
    characters: Characters,
    numbering: Numbering,
}

impl Grid {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = 4096;

    pub(crate) fn new(width: u32, height: u32, characters: Characters, cells: Numbering) -> Self {
        Self { width, height, characters, numbering: cells }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a position is on the grid, open or not.
    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Whether a position is on the grid, and neither a wall nor shut.
    #[inline]
    pub fn is_open(&self, position: Position) -> bool {
        self.cell(position).is_some()
    }

    /// The character at a position, if that is on the grid.
    #[inline]
    pub fn character(&self, position: Position) -> Option<char> {
        self.contains(position).then(|| self[position])
    }

    /// Every position, walls too, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Position::new(x, y)))
    }

    /// The positions of a character, in reading order.
    pub fn find(&self, character: char) -> impl Iterator<Item = Position> + Clone {
        self.positions().filter(move |&position| self[position] == character)
    }

    /// The number of cells, open or shut.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.numbering.len()
    }

    /// Every cell, open or shut, in the order of their numbers.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        (0..self.cell_count() as u32).map(Cell)
    }

    /// The cell at a position, if that [is open](Self::is_open).
    #[inline]
    pub fn cell(&self, position: Position) -> Option<Cell> {
        if self.contains(position) { self.numbering.cell(position) } else { None }
    }

    /// The cell whose [`index`](Cell::index) this is, if there are that many.
    #[inline]
    pub fn nth_cell(&self, index: usize) -> Option<Cell> {
        (index < self.cell_count()).then_some(Cell(index as u32))
    }

    /// Where a cell is.
    ///
    /// # Panics
    /// If the cell comes from another grid, and this one has none of that number.
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        self.numbering.position(cell)
    }

    /// The cell `dx` to the right of `cell` and `dy` down, if that [is open](Self::is_open).
    ///
    /// # Panics
    /// As [`position`](Self::position) does.
    #[inline]
    pub fn step(&self, cell: Cell, dx: i32, dy: i32) -> Option<Cell> {
        self.cell(self.position(cell).offset(dx, dy)?)
    }

    /// The open cells that share a side with `cell`, in reading order: up, left, right, down.
    ///
    /// # Panics
    /// As [`position`](Self::position) does.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.around(cell, &[(0, -1), (-1, 0), (1, 0), (0, 1)])
    }

    /// The open cells that share a side or a corner with `cell`, in reading order. Walls beside a
    /// corner do not hide the cell across it.
    ///
    /// # Panics
    /// As [`position`](Self::position) does.
    #[inline]
    pub fn neighbours8(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.around(cell, &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)])
    }

    /// Shuts the cell at a position: until it is [opened](Self::open), no step leads to it and
    /// [`cell`](Self::cell) does not give it, though one can still step out of it. No number and no
    /// character changes, so tables by cell stay valid, and [`find`](Self::find) still finds it.
    ///
    /// ```
    /// use grid_core::{Grid, Legend, Position};
    ///
    /// let mut grid = Grid::parse(".D.", &Legend::new("#", ".D"))?;
    /// let door = grid.find('D').next().unwrap();
    /// let east = grid.cell(Position::new(2, 0)).unwrap();
    /// grid.shut(door);
    /// assert_eq!((grid.neighbours(east).next(), east.index()), (None, 2));
    /// grid.open(door);
    /// assert_eq!(grid.neighbours(east).next(), grid.nth_cell(1));
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the position is a wall, or off the grid.
    #[track_caller]
    pub fn shut(&mut self, position: Position) {
        self.set_open(position, false);
    }

    /// Opens the cell at a position, if it is [shut](Self::shut). A wall has no number to take: for
    /// a door that starts shut, make its character open in the legend, and shut it.
    ///
    /// # Panics
    /// If the position is a wall, or off the grid.
    #[track_caller]
    pub fn open(&mut self, position: Position) {
        self.set_open(position, true);
    }

    /// Whether any cell is [shut](Self::shut).
    pub fn has_shut_cells(&self) -> bool {
        self.numbering.has_shut_cells()
    }

    /// A copy in which the shut cells are walls, and the others are numbered without them. Those
    /// walls keep their characters, so they print as they did when open.
    #[must_use]
    pub fn renumbered(&self) -> Self {
        Self::new(self.width, self.height, self.characters.clone(), self.numbering.renumbered())
    }

    #[track_caller]
    fn set_open(&mut self, position: Position, is_open: bool) {
        let is_cell = self.contains(position) && self.numbering.set_open(position, is_open);
        assert!(is_cell, "{position} is a wall or off the grid: only a cell can be shut or opened");
    }

    #[inline]
    fn around(
        &self,
        cell: Cell,
        offsets: &'static [(i32, i32)],
    ) -> impl Iterator<Item = Cell> + Clone {
        let centre = self.position(cell);
        offsets.iter().filter_map(move |&(dx, dy)| self.cell(centre.offset(dx, dy)?))
    }
}

/// The character at a position. It panics off the grid, where [`Grid::character`] gives `None`.
impl Index<Position> for Grid {
    type Output = char;

    #[inline]
    #[track_caller]
    fn index(&self, position: Position) -> &char {
        let Self { width, height, .. } = *self;
        assert!(self.contains(position), "{position} is off a grid of {width}×{height}");
        self.characters.get((position.y * width + position.x) as usize)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for position in self.positions() {
            f.write_char(self[position])?;
            if position.x + 1 == self.width {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}×{}\n{self}", self.width, self.height)
    }
}
