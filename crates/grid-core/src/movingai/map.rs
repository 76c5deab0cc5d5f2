//! `.map` files.

use std::ops::Range;

use crate::legend::Square;
use crate::text::{self, Cursor, Line, is_letter};
use crate::{ErrorKind, Grid, GridBuilder, Legend, ParseError};

/// Ground, swamp and the stations of the League of Robot Runners are open; the outside, trees and
/// water are blocked.
pub const LEGEND: Legend<'static> = Legend::new("@OTW", ".GSE");

const HEADER: ErrorKind =
    ErrorKind::Expected("a MovingAI map's header: the lines `height H`, `width W` and `map`");

/// Reads a map: `type octile`, `height H`, `width W`, `map`, then the rows.
pub fn parse_map(text: &str) -> Result<Grid, ParseError> {
    let mut reader = MapReader::default();
    text::lines(text).try_for_each(|line| reader.line(line.text))?;
    reader.finish()
}

/// Reads a map as [`parse_map`] does, a line at a time, so that the file need not be held.
#[derive(Clone, Debug, Default)]
pub struct MapReader {
    cursor: Cursor,
    width: Option<u32>,
    height: Option<u32>,
    /// The rows, once the header is over.
    rows: Option<GridBuilder<'static>>,
}

impl MapReader {
    /// Takes the next line, without its line end.
    pub fn line(&mut self, text: &str) -> Result<(), ParseError> {
        let Some(line) = self.cursor.advance(text) else { return Ok(()) };
        let (Some(rows), Some(height)) = (&mut self.rows, self.height) else {
            return self.header_line(line);
        };
        if rows.height() < height {
            rows.push_line(line)
        } else if is_prose(line) {
            Ok(())
        } else {
            Err(line.error(0..text.len(), ErrorKind::ExtraRow { expected: height }))
        }
    }

    /// The map, unless some of it is missing.
    pub fn finish(self) -> Result<Grid, ParseError> {
        let missing = match self.rows.zip(self.height) {
            Some((rows, height)) if rows.height() == height => return rows.finish(),
            Some((rows, expected)) => ErrorKind::MissingRows { expected, found: rows.height() },
            None => HEADER,
        };
        Err(self.cursor.error_at_end(missing))
    }

    fn header_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let mut words = line.words();
        let key = words.next().unwrap_or_default();
        let end = line.text.trim_end().len();
        let value = words.next().map_or(end, |word| word.start)..end;
        match (line.text[key.clone()].to_lowercase().as_str(), self.width, self.height) {
            ("type", ..) => {}
            ("width", None, _) => self.width = Some(side(line, value, "the width")?),
            ("height", _, None) => self.height = Some(side(line, value, "the height")?),
            ("map", Some(width), Some(_)) if value.is_empty() => {
                self.rows = Some(GridBuilder::new(&LEGEND, width));
            }
            (_, None, None) if is_prose(line) => {}
            _ => return Err(line.error(key, HEADER)),
        }
        Ok(())
    }
}

fn side(line: Line<'_>, value: Range<usize>, what: &'static str) -> Result<u32, ParseError> {
    let is_digits =
        !value.is_empty() && line.text[value.clone()].bytes().all(|b| b.is_ascii_digit());
    match line.number(value.clone(), what) {
        Ok(cells @ 1..=Grid::MAX_SIDE) => Ok(cells),
        Err(error) if !is_digits => Err(error),
        _ => Err(line.error(value, ErrorKind::Size)),
    }
}

/// Whether the line has a letter that no row has.
fn is_prose(line: Line<'_>) -> bool {
    line.text.chars().any(|character| is_letter(character) && LEGEND.square(character).is_none())
}

/// Prints any grid as a map file. A character that [`LEGEND`] lacks, or gives the other meaning,
/// becomes `.` if it is open and `@` if not.
pub fn print_map(grid: &Grid) -> String {
    let mut file = format!("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
    for position in grid.positions() {
        let (square, plain) =
            if grid.is_open(position) { (Square::Open, '.') } else { (Square::Wall, '@') };
        let own = grid.character(position).filter(|&own| LEGEND.square(own) == Some(square));
        file.push(own.unwrap_or(plain));
        if position.x + 1 == grid.width() {
            file.push('\n');
        }
    }
    file
}
