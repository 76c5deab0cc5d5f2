//! `.map` files.

use crate::legend::Square;
use crate::text::{self, Line};
use crate::{ErrorKind, Grid, GridBuilder, Legend, ParseError};

/// Ground and swamp are open; the outside, trees and water are blocked.
pub const LEGEND: Legend<'static> = Legend::new("@OTW", ".GS");

const HEADER: ErrorKind =
    ErrorKind::Expected("a MovingAI map's header: the lines `height H`, `width W` and `map`");

/// Reads a map: `type octile`, `height H`, `width W`, `map`, then the rows.
pub fn parse_map(text: &str) -> Result<Grid, ParseError> {
    let mut lines = text::lines(text).filter(|line| !line.is_blank());
    let (width, height) = parse_header(text, &mut lines)?;
    let mut builder = GridBuilder::new(&LEGEND, width);
    for line in lines {
        if builder.height() == height {
            return Err(line.error(0..line.text.len(), ErrorKind::ExtraRow { expected: height }));
        }
        builder.push_line(line)?;
    }
    if builder.height() < height {
        let kind = ErrorKind::MissingRows { expected: height, found: builder.height() };
        return Err(text::error_at_end(text, kind));
    }
    builder.finish()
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

/// Reads up to and including the line `map`, and gives the width and the height.
fn parse_header<'a>(
    text: &str,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<(u32, u32), ParseError> {
    let (mut width, mut height) = (None, None);
    let mut ending = ErrorKind::Empty;
    for line in lines {
        ending = HEADER;
        let mut words = line.words();
        let key = words.next().unwrap_or_default();
        let (side, what) = match (line.text[key.clone()].to_lowercase().as_str(), width, height) {
            ("type", ..) => continue,
            ("width", None, _) => (&mut width, "the width"),
            ("height", _, None) => (&mut height, "the height"),
            ("map", Some(width), Some(height)) if words.next().is_none() => {
                return Ok((width, height));
            }
            _ => return Err(line.error(key, HEADER)),
        };
        let end = line.text.trim_end().len();
        let value = words.next().map_or(end, |word| word.start)..end;
        let is_digits =
            !value.is_empty() && line.text[value.clone()].bytes().all(|b| b.is_ascii_digit());
        *side = match line.number(value.clone(), what) {
            Ok(cells @ 1..=Grid::MAX_SIDE) => Some(cells),
            Err(error) if !is_digits => return Err(error),
            _ => return Err(line.error(value, ErrorKind::Size)),
        };
    }
    Err(text::error_at_end(text, ending))
}
