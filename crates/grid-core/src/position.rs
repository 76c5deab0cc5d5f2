//! The two ways to name a square: by its coordinates, and by its number.

use std::cmp::Ordering;
use std::fmt;

/// A column and a row, counted from 0 at the top left. It may lie off any given grid.
///
/// Positions sort in reading order, as cells do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Position {
    /// The position in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The number of side steps to `other`, were there no walls.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) as u64 + self.y.abs_diff(other.y) as u64
    }

    /// The position `dx` to the right and `dy` down, unless a coordinate would leave `u32`.
    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Some(Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Prints `(x, y)`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A square of one grid that is no wall. Cells are numbered from 0 in reading order, with no gaps,
/// and one that is [shut](crate::Grid::shut) keeps its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// The cell's number, below [`Grid::cell_count`](crate::Grid::cell_count).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
