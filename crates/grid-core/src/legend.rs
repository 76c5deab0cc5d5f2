//! What the characters of a drawn map mean.

use crate::text::{BYTE_ORDER_MARK, is_no_break_space};

/// The characters that a drawn map may hold: those that block, and those that do not.
///
/// A marker, such as a start or a box, is one more open character, to be looked up with
/// [`Grid::find`](crate::Grid::find). Control characters never belong to a map.
///
/// ```
/// use grid_core::{Grid, Legend};
///
/// const SOKOBAN: Legend = Legend::new("#", " .$*@+").padded_with(' ');
/// let level = Grid::parse("####\n#@$###\n# $..#\n######", &SOKOBAN)?;
/// assert_eq!(level.find('$').count(), 2);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend<'a> {
    walls: &'a str,
    /// `None` for all that are not walls.
    open: Option<&'a str>,
    ascii: [Option<Square>; 128],
    padding: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Wall,
    Open,
}

impl<'a> Legend<'a> {
    /// A legend of these wall characters and these open ones. One that is in both is a wall.
    pub const fn new(walls: &'a str, open: &'a str) -> Self {
        let mut ascii = [None; 128];
        enter(&mut ascii, open.as_bytes(), Square::Open);
        enter(&mut ascii, walls.as_bytes(), Square::Wall);
        Self { walls, open: Some(open), ascii, padding: None }
    }

    /// A legend in which all but these wall characters are open, the space too.
    ///
    /// ```
    /// use grid_core::{Grid, Legend};
    ///
    /// let grid = Grid::parse("#a7#\n# é#\n", &Legend::open_except("#"))?;
    /// assert_eq!(grid.cell_count(), 4);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub const fn open_except(walls: &'a str) -> Self {
        let mut ascii = [None; 128];
        let mut byte = b' ';
        while byte <= b'~' {
            ascii[byte as usize] = Some(Square::Open);
            byte += 1;
        }
        enter(&mut ascii, walls.as_bytes(), Square::Wall);
        Self { walls, open: None, ascii, padding: None }
    }

    /// Fills short rows with `character`, which the legend must have, instead of refusing them.
    #[must_use]
    pub const fn padded_with(mut self, character: char) -> Self {
        self.padding = Some(character);
        self
    }

    pub(crate) fn padding(&self) -> Option<char> {
        self.padding
    }

    /// Whether an editor may have left this at the end of a row. White space that the legend
    /// names, such as a full-width floor, was drawn, unless it is the plain space.
    pub(crate) fn is_filler(&self, character: char) -> bool {
        let is_space = character == ' ' || is_no_break_space(character);
        is_space || (character.is_whitespace() && self.square(character).is_none())
    }

    /// Whether this is white space that cannot be a square.
    pub(crate) fn is_stray_space(&self, character: char) -> bool {
        let plain = if is_no_break_space(character) { ' ' } else { character };
        plain.is_whitespace() && self.square(plain).is_none()
    }

    #[inline]
    pub(crate) fn square(&self, character: char) -> Option<Square> {
        match self.ascii.get(character as usize) {
            Some(&square) => square,
            None if self.walls.contains(character) => Some(Square::Wall),
            None => self.opens(character).then_some(Square::Open),
        }
    }

    fn opens(&self, character: char) -> bool {
        match self.open {
            Some(open) => open.contains(character),
            None => !character.is_control() && character != BYTE_ORDER_MARK,
        }
    }
}

const fn enter(table: &mut [Option<Square>; 128], mut bytes: &[u8], square: Square) {
    while let [byte, rest @ ..] = bytes {
        if matches!(byte, b' '..=b'~') {
            table[*byte as usize] = Some(square);
        }
        bytes = rest;
    }
}
