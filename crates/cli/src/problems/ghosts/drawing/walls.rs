//! The walls: thick lines through their cells' middles, filled in where they form blocks.

use std::fmt::{self, Formatter};
use std::ops::Range;

use solvers::ghosts::{Grid, Position};

use super::WALL;

/// The squares whose walls make one path. libxml2 refuses an attribute of 10 MB.
const BAND: u32 = 8192;

/// `ends` is the shape of a line's ends.
pub(super) fn draw(f: &mut Formatter, grid: &Grid, ends: &str) -> fmt::Result {
    let is_wall = |x, y| grid.contains(Position::new(x, y)) && !grid.is_open(Position::new(x, y));
    writeln!(
        f,
        r#"<g transform="scale(100)" fill="{WALL}" stroke="{WALL}" stroke-width=".7" stroke-linecap="{ends}">"#
    )?;
    let rows: Vec<u32> = (0..grid.height()).collect();
    for band in rows.chunks((BAND / grid.width()) as usize) {
        write!(f, r#"<path d=""#)?;
        for &y in band {
            for run in runs(grid.width(), |x| is_wall(x, y)) {
                write!(f, "M{} {y}h{}", run.start, run.len() - 1)?;
            }
            for run in runs(grid.width(), |x| is_wall(x, y) && is_wall(x, y + 1)) {
                match run.len() - 1 {
                    0 => write!(f, "M{} {y}v1", run.start)?,
                    length => write!(f, "M{} {y}h{length}v1h-{length}z", run.start)?,
                }
            }
        }
        writeln!(f, r#""/>"#)?;
    }
    writeln!(f, "</g>")
}

/// The longest stretches of `0..end` on which `holds` does.
fn runs(end: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = Range<u32>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..end).find(|&x| holds(x))?;
        next = (start..end).find(|&x| !holds(x)).unwrap_or(end);
        Some(start..next)
    })
}
