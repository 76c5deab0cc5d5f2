//! Reading a map a row at a time.

use crate::characters::Characters;
use crate::legend::Square;
use crate::numbering::Numbering;
use crate::text::{Line, is_no_break_space};
use crate::{ErrorKind, Grid, Legend, ParseError};

/// Builds a [`Grid`] from rows as they come, for maps that lie inside some larger format.
///
/// An error's line is the number of the row. Memory grows with the rows that really arrive.
///
/// ```
/// use grid_core::{GridBuilder, Legend};
///
/// let legend = Legend::new("#", ".");
/// let grid = GridBuilder::new(&legend, 3).row("#..")?.row("..#")?.finish()?;
/// assert_eq!(grid.cell_count(), 4);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GridBuilder<'a> {
    legend: &'a Legend<'a>,
    width: u32,
    height: u32,
    characters: Characters,
    open: Vec<u32>,
}

impl<'a> GridBuilder<'a> {
    /// Starts a map whose rows have `width` characters.
    pub fn new(legend: &'a Legend<'a>, width: u32) -> Self {
        // Enough that a small map never reallocates.
        let characters = Characters::with_capacity(256);
        let open = Vec::with_capacity(16);
        Self { legend, width, height: 0, characters, open }
    }

    /// The number of rows so far.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Adds a row, given without its line end. White space past the width is ignored, and a
    /// no-break space is a space.
    pub fn row(mut self, text: &str) -> Result<Self, ParseError> {
        self.push_line(Line { number: self.height as usize + 1, text })?;
        Ok(self)
    }

    /// The grid, unless it has no row.
    pub fn finish(self) -> Result<Grid, ParseError> {
        if self.height == 0 {
            return Err(Line { number: 1, text: "" }.error_at_end(ErrorKind::Empty));
        }
        let numbering = Numbering::new(&self.open, self.width.div_ceil(u32::BITS) as usize);
        Ok(Grid::new(self.width, self.height, self.characters, numbering))
    }

    pub(crate) fn push_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        if !(1..=Grid::MAX_SIDE).contains(&self.width) || self.height == Grid::MAX_SIDE {
            return Err(line.error(0..line.text.len(), ErrorKind::Size));
        }
        self.push_squares(line).map_err(|error| match self.indent(line.text) {
            Some(indent) => line.error(0..indent, ErrorKind::Indented),
            None => error,
        })
    }

    /// The fewest bytes of white space without which a row would fit, if there must be some.
    #[cold]
    fn indent(&self, row: &str) -> Option<usize> {
        let width = self.width as usize;
        let margin = &row[..row.len() - row.trim_start().len()];
        let drawn = row.trim_end_matches(|c| self.legend.is_filler(c)).chars().count();
        let stray = margin.trim_end_matches(|c| !self.legend.is_stray_space(c)).chars().count();
        let indent = stray.max(drawn.saturating_sub(width));
        let (start, last) = margin.char_indices().nth(indent.checked_sub(1)?)?;
        let is_whole = row.chars().count() - indent >= width || self.legend.padding().is_some();
        is_whole.then_some(start + last.len_utf8())
    }

    fn push_squares(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut rest = line.text.chars();
        let mut word = 0;
        for x in 0..self.width {
            let before = rest.as_str().len();
            let Some(character) = rest.next().or(self.legend.padding()) else {
                let kind = ErrorKind::ShortRow { expected: self.width, found: x };
                return Err(line.error_at_end(kind));
            };
            let square = self.push_square(character).map_err(|kind| {
                line.error(line.text.len() - before..line.text.len() - rest.as_str().len(), kind)
            })?;
            word |= u32::from(square == Square::Open) << (x % u32::BITS);
            if (x + 1) % u32::BITS == 0 || x + 1 == self.width {
                self.open.push(std::mem::take(&mut word));
            }
        }
        let excess = rest.as_str().trim_start_matches(|c: char| self.legend.is_filler(c));
        if !excess.is_empty() {
            let span = line.text.len() - excess.len()..line.text.len();
            return Err(line.error(span, ErrorKind::LongRow { expected: self.width }));
        }
        self.height += 1;
        Ok(())
    }

    #[inline]
    fn push_square(&mut self, character: char) -> Result<Square, ErrorKind> {
        let character = if is_no_break_space(character) { ' ' } else { character };
        match self.legend.square(character) {
            Some(square) if self.characters.push(character) => Ok(square),
            Some(_) => Err(ErrorKind::TooManyCharacters),
            None if character == '\t' => Err(ErrorKind::Tab),
            None => Err(ErrorKind::UnknownCharacter(character)),
        }
    }
}
