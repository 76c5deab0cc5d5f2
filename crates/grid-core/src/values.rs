//! A value for each cell.

use std::ops::{Index, IndexMut};

use crate::text::Line;
use crate::{Cell, ErrorKind, Grid, ParseError, Position};

/// A value for each cell of one grid, from [`Grid::values`]. It is indexed by [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Values<T>(Vec<T>);

impl<T> Values<T> {
    /// The values in the order of their cells' numbers.
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Cell> for Values<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Values<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

impl Grid {
    /// Parses each cell's character, as for the weights of terrain. A character that `parse` refuses
    /// is an error, whose line is its row, counted from 1.
    ///
    /// ```
    /// use grid_core::{Grid, Legend, Position};
    ///
    /// let grid = Grid::parse("19#\n24S\n", &Legend::new("#", "S0123456789"))?;
    /// let weights = grid.values(|c| if c == 'S' { Some(0) } else { c.to_digit(10) })?;
    /// let cell = grid.cell(Position::new(1, 1)).unwrap();
    /// assert_eq!(grid.neighbours(cell).map(|side| weights[side]).collect::<Vec<_>>(), [9, 2, 0]);
    ///
    /// let error = grid.values(|c| c.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 3: unknown map character `S`");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub fn values<T>(
        &self,
        mut parse: impl FnMut(char) -> Option<T>,
    ) -> Result<Values<T>, ParseError> {
        let value = |cell| {
            let position = self.position(cell);
            parse(self[position]).ok_or_else(|| self.refusal(position))
        };
        self.cells().map(value).collect::<Result<_, _>>().map(Values)
    }

    fn refusal(&self, Position { x, y }: Position) -> ParseError {
        let text: String = (0..self.width()).map(|x| self[Position::new(x, y)]).collect();
        let (start, character) = text.char_indices().nth(x as usize).unwrap_or_default();
        let line = Line { number: y as usize + 1, text: &text };
        line.error(start..start + character.len_utf8(), ErrorKind::UnknownCharacter(character))
    }
}
