//! Moves, a row each: the list before the move, with the two blocks that it exchanges marked.

mod bars;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt::{self, Formatter};

use crate::case::words::counted;
use crate::report::svg::{COLOURS, FAINT_INK, document, short};

/// The colours of the block that moves right, and of the one that moves left.
const BLOCKS: [&str; 2] = [COLOURS[1], COLOURS[2]];
/// The room on the left for the number of a move.
const GUTTER: f64 = 44.0;

/// Draws `moves` applied in turn to `items`. A list too long to spell out is drawn as a bar.
pub fn draw(items: &[String], moves: &[[usize; 3]]) -> String {
    let heading =
        format!("{}, {}", counted(items.len() as u64, "item"), counted(moves.len() as u64, "move"));
    let labels: Vec<_> = items.iter().map(|item| Label::new(item)).collect();
    let width: f64 = labels.iter().map(|label| label.width).sum();
    if width <= tiles::WIDEST {
        let height = tiles::PITCH * moves.len() as f64 + tiles::HEIGHT;
        let body = fmt::from_fn(|f| tiles::draw(f, &labels, moves));
        document(&heading, GUTTER + width, height, body)
    } else {
        let (width, height) = bars::size(&labels, moves.len());
        document(&heading, width, height, fmt::from_fn(|f| bars::draw(f, &labels, moves)))
    }
}

struct Label {
    text: String,
    /// The width of its tile, gap included, in pixels.
    width: f64,
}

impl Label {
    const LONGEST: usize = 24;

    fn new(item: &str) -> Self {
        let mut text: String = item.chars().take(Self::LONGEST).collect();
        if text.len() < item.len() {
            text.push('…');
        }
        // In a fixed-width font; the scripts of East Asia, and emoji, take two columns.
        let columns: u32 = text.chars().map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum();
        Self { text, width: (8.5 * f64::from(columns) + 17.0).max(34.0) }
    }
}

/// Sets the type in which a picture's items and numbers are written.
fn open_group(f: &mut Formatter<'_>, size: u32) -> fmt::Result {
    writeln!(f, r#"<g font-family="ui-monospace,Menlo,Consolas,monospace" font-size="{size}">"#)
}

fn row_number(f: &mut Formatter<'_>, row: usize, baseline: f64) -> fmt::Result {
    writeln!(f, r#"<text y="{}" fill="{FAINT_INK}">{}</text>"#, short(baseline), row + 1)
}
