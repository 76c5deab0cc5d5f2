//! A drawn map declares no size: this finds which lines are its rows, and how wide they are.

use std::collections::BTreeMap;

use crate::text::{self, Line, is_no_break_space};
use crate::{ErrorKind, Grid, GridBuilder, Legend, ParseError, Position};

fn parse<'a>(
    lines: impl Iterator<Item = Row<'a>> + Clone,
    legend: &Legend<'_>,
) -> Result<Grid, ParseError> {
    let widest = widest(lines.clone());
    let rows = lines.filter(|row| !row.is_empty(widest));
    let pads = legend.padding().is_some();
    if let Some(line) = second_map(rows.clone().map(|row| row.line), pads) {
        return Err(line.error(0..line.text.len(), ErrorKind::SecondMap));
    }

    let narrowest = rows.clone().map(|row| row.spaced).min().unwrap_or(0);
    // Ragged rows are an error unless they are padded, and the odd one out should get the blame.
    let width = match narrowest < widest && !pads {
        true => commonest(rows.clone().map(|row| row.spaced.min(widest))),
        false => widest.max(narrowest),
    };
    let mut builder = GridBuilder::new(legend, width.try_into().unwrap_or(u32::MAX));
    for row in rows {
        builder.push_line(row.line)?;
    }
    builder.finish()
}

/// The first row after an empty line, unless the text is double-spaced: three rows or more, all
/// equally far apart. Where short rows are padded, each of those lines could be a row.
fn second_map<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, pads: bool) -> Option<Line<'a>> {
    let steps = rows.clone().zip(rows.skip(1)).map(|(above, row)| (row.number - above.number, row));
    let (gap, row) = steps.clone().find(|&(step, _)| step > 1)?;
    let is_double_spaced =
        !pads && steps.clone().count() > 1 && steps.clone().all(|(step, _)| step == gap);
    (!is_double_spaced).then_some(row)
}

#[derive(Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    /// Its width without trailing white space, or an indent that cannot be squares.
    drawn: usize,
    /// Its width with the trailing spaces that could be squares.
    spaced: usize,
}

impl<'a> Row<'a> {
    fn measure(line: Line<'a>, legend: &Legend<'_>) -> Self {
        let is_space = |c: char| c == ' ' || is_no_break_space(c);
        let drawn = line.text.trim_end_matches(|c: char| legend.is_filler(c));
        let rest = &line.text[drawn.len()..];
        let spaces = legend.square(' ').map(|_| rest.chars().take_while(|&c| is_space(c)).count());
        let drawn = drawn.trim_start_matches(|c| legend.is_stray_space(c)).chars().count();
        Self { line, drawn, spaced: drawn + spaces.unwrap_or(0) }
    }

    /// Whether it is no row of a map that is drawn so wide.
    fn is_empty(&self, width: usize) -> bool {
        self.drawn == 0 && self.spaced < width.max(1)
    }
}

fn widest<'a>(rows: impl Iterator<Item = Row<'a>>) -> usize {
    rows.map(|row| row.drawn).max().unwrap_or(0)
}

/// Of equally common widths, the greatest.
fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

impl Grid {
    /// Reads a drawn map: a line for each row, and a character for each square.
    ///
    /// Any line ends will do. A byte-order mark, a final Ctrl-Z, trailing spaces and empty lines
    /// round the map are ignored. Where the legend has the space, the columns of spaces that every
    /// row ends in are part of the map, and so is a line of spaces that is as wide as the map.
    ///
    /// An empty line among the rows is [an error](ErrorKind::SecondMap), unless three rows or more
    /// are double-spaced throughout and the legend does not pad.
    pub fn parse(text: &str, legend: &Legend<'_>) -> Result<Self, ParseError> {
        parse(text::lines(text).map(|line| Row::measure(line, legend)), legend)
    }

    /// Reads any number of drawn maps, with empty lines between them. An error's line is counted
    /// from the start of the text.
    ///
    /// ```
    /// use grid_core::{Grid, Legend};
    ///
    /// let maps = Grid::parse_all("#.\n..\n\n...\n", &Legend::new("#", "."))?;
    /// assert_eq!(Vec::from_iter(maps.iter().map(Grid::width)), [2, 3]);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub fn parse_all(text: &str, legend: &Legend<'_>) -> Result<Vec<Self>, ParseError> {
        let lines = Vec::from_iter(text::lines(text).map(|line| Row::measure(line, legend)));
        // Whether spaces make a row depends on the rows round them, not on the other maps.
        let blocks = lines.split(|row| row.is_empty(0)).flat_map(|block| {
            let width = widest(block.iter().copied());
            block.split(move |row| row.is_empty(width))
        });
        let maps = blocks.filter(|rows| rows.iter().any(|row| row.drawn > 0));
        maps.map(|rows| parse(rows.iter().copied(), legend)).collect()
    }

    /// Makes a grid by asking for the character at each position, in reading order.
    pub fn from_fn(
        width: u32,
        height: u32,
        legend: &Legend<'_>,
        mut character: impl FnMut(Position) -> char,
    ) -> Result<Self, ParseError> {
        let mut builder = GridBuilder::new(legend, width);
        let mut row = String::new();
        for y in 0..height {
            row.clear();
            row.extend((0..width.min(Self::MAX_SIDE)).map(|x| character(Position::new(x, y))));
            builder = builder.row(&row)?;
        }
        builder.finish()
    }
}
