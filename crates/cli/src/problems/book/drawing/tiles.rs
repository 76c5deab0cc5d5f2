//! Every item as a tile, with ribbons that carry the two blocks to their places in the next row.

use std::fmt::{self, Formatter};

use super::{BLOCKS, GUTTER, Label, open_group, row_number};
use crate::report::svg::{BACKGROUND, INK, PANEL, Text};

pub(super) const WIDEST: f64 = 2600.0;
pub(super) const HEIGHT: f64 = 30.0;
pub(super) const PITCH: f64 = 72.0;
const GAP: f64 = 4.0;

pub(super) fn draw(f: &mut Formatter<'_>, labels: &[Label], moves: &[[usize; 3]]) -> fmt::Result {
    let mut list: Vec<&Label> = labels.iter().collect();
    open_group(f, 14)?;
    for (row, &cuts @ [i, j, k]) in moves.iter().enumerate() {
        let top = PITCH * row as f64;
        row_number(f, row, top + 20.0)?;
        draw_row(f, &list, top, cuts)?;
        let [left, middle, right] = cuts.map(|cut| edge(&list[..cut]));
        ribbon(f, top + HEIGHT, left, left + right - middle, middle - left, BLOCKS[0])?;
        ribbon(f, top + HEIGHT, middle, left, right - middle, BLOCKS[1])?;
        list[i..k].rotate_left(j - i);
    }
    draw_row(f, &list, PITCH * moves.len() as f64, [0; 3])?;
    writeln!(f, "</g>")
}

/// Where the tile after these starts.
fn edge(tiles: &[&Label]) -> f64 {
    GUTTER + tiles.iter().map(|label| label.width).sum::<f64>()
}

fn draw_row(f: &mut Formatter<'_>, list: &[&Label], y: f64, cuts: [usize; 3]) -> fmt::Result {
    for (place, label) in list.iter().enumerate() {
        let (fill, ink) = match cuts.partition_point(|&cut| cut <= place) {
            block @ (1 | 2) => (BLOCKS[block - 1], BACKGROUND),
            _ => (PANEL, INK),
        };
        let (x, width) = (edge(&list[..place]), label.width - GAP);
        writeln!(
            f,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" rx="6" fill="{fill}"/><text x="{}" y="{}" fill="{ink}" text-anchor="middle">{}</text>"#,
            x + width / 2.0,
            y + 20.0,
            Text(&label.text),
        )?;
    }
    Ok(())
}

fn ribbon(
    f: &mut Formatter<'_>,
    y: f64,
    from: f64,
    to: f64,
    width: f64,
    colour: &str,
) -> fmt::Result {
    let (top, drop) = (y + 3.0, PITCH - HEIGHT - 6.0);
    let (half, width, right, left) = (drop / 2.0, width - GAP, to - from, from - to);
    writeln!(
        f,
        r#"<path d="M{from} {top}c0 {half} {right} {half} {right} {drop}h{width}c0 -{half} {left} -{half} {left} -{drop}z" fill="{colour}" opacity=".38"/>"#
    )
}
