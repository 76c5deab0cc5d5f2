//! Lists that the picture only names, spelled out beneath it.

use std::fmt::{self, Display, Formatter};

use super::{COLUMN, MONOSPACE, Panel, SCREEN};
use crate::report::svg::{Text, columns, wrap};

/// The size of the type and the height of a line, in pixels.
const TYPE: f64 = 11.0;
const LINE: f64 = 16.0;
/// The most items of one list that are shown; the middle of a longer one is left out.
const LONGEST: usize = 600;

/// Entries side by side, or on several lines if they are long.
pub(super) struct Legend(Vec<Piece>);

struct Piece {
    line: usize,
    column: usize,
    text: String,
    is_name: bool,
}

impl Legend {
    /// It is about as wide as the picture above it, which is `width` pixels.
    pub(super) fn new(
        entries: impl IntoIterator<Item = (String, Vec<String>)>,
        width: f64,
    ) -> Self {
        let room = (width.clamp(SCREEN / 2.0, SCREEN) / (TYPE * COLUMN)) as usize;
        let (mut pieces, mut line, mut column) = (Vec::new(), 0, 0);
        for (name, items) in entries {
            let name = name + " =";
            let indent = columns(&name) + 1;
            let lines = wrap(shortened(items), room.saturating_sub(indent));
            if column > 0 && (lines.len() > 1 || column + indent + columns(&lines[0]) > room) {
                (line, column) = (line + 1, 0);
            }
            pieces.push(Piece { line, column, text: name, is_name: true });
            let (first, start) = (line, column + indent);
            for (index, text) in lines.into_iter().enumerate() {
                (line, column) = (first + index, start + columns(&text) + 4);
                pieces.push(Piece { line, column: start, text, is_name: false });
            }
        }
        Self(pieces)
    }
}

fn shortened(items: Vec<String>) -> Vec<String> {
    let (end, more) = (LONGEST / 2, items.len().saturating_sub(LONGEST));
    match more {
        0 => items,
        _ => [&items[..end], &[format!("… {more} more …")], &items[end + more..]].concat(),
    }
}

impl Panel for Legend {
    fn size(&self) -> (f64, f64) {
        let right = self.0.iter().map(|piece| piece.column + columns(&piece.text)).max();
        let lines = self.0.last().map_or(0.0, |piece| piece.line as f64 + 1.5);
        (TYPE * COLUMN * right.unwrap_or(0) as f64, LINE * lines)
    }
}

impl Display for Legend {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="legend" {MONOSPACE} font-size="{TYPE}">"#)?;
        for Piece { line, column, text, is_name } in &self.0 {
            let (x, y) = (TYPE * COLUMN * *column as f64, LINE * (*line as f64 + 1.25));
            let weight = if *is_name { r#" font-weight="700""# } else { "" };
            writeln!(f, r#"<text x="{x:.1}" y="{y}"{weight}>{}</text>"#, Text(text))?;
        }
        writeln!(f, "</g>")
    }
}
