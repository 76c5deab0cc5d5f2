//! Every block as a tile, with ribbons that carry those that move to their places in the next row.

use std::fmt::{self, Display, Formatter};

use solvers::book::Move;

use super::blocks::{self, Block, Detail};
use super::key::Key;
use super::legend::Legend;
use super::list::{List, title};
use super::{COLUMN, MONOSPACE, Panel, Role, SCREEN};
use crate::report::svg::{DARK, Text, columns, short};

/// The most moves and the most blocks that are drawn so.
const MOST: usize = 160;
const HEIGHT: f64 = 20.0;
const GAP: f64 = 2.0;
/// What a tile is widened by, where the screen has room.
const PADDING: f64 = 12.0;
/// The height of the name of a move, above its row.
const CAPTION: f64 = 14.0;
/// What the rows may take of a screen's height.
const TALLEST: f64 = 560.0;
/// The largest size of type and the smallest, in pixels.
const LARGEST: f64 = 14.0;
const SMALLEST: f64 = 9.5;
/// The first of these is taken whose row fits the screen in type of that size, or else [`BRIEFEST`].
const DETAILS: [(Detail, f64); 4] = [
    (Detail::Items, 11.0),
    (Detail::Ends, 11.0),
    (Detail::Letter(usize::MAX), SMALLEST),
    (Detail::Letter(5), SMALLEST),
];
const BRIEFEST: Detail = Detail::Letter(3);

pub(super) struct Tiles<'a> {
    blocks: Vec<Block>,
    moves: &'a [Move],
    detail: Detail,
    has_strands: bool,
    /// The size of the type, in pixels.
    type_size: f64,
}

/// A block as it lies in some row.
#[derive(Clone, Copy)]
struct Tile<'a> {
    block: &'a Block,
    is_reversed: bool,
    /// In pixels, the gap after it included.
    width: f64,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(list: &List<'a>) -> Option<Self> {
        let blocks = (list.moves.len() <= MOST).then(|| blocks::of(list))?;
        let blocks = Some(blocks).filter(|blocks| blocks.len() <= MOST)?;
        let has_strands = list.has_strands();
        let fitting = |detail| {
            let row: f64 = blocks.iter().map(|block| span(block, detail, has_strands)).sum();
            SCREEN / (COLUMN * row)
        };
        let found = DETAILS.into_iter().find(|&(detail, least)| fitting(detail) >= least);
        let detail = found.map_or(BRIEFEST, |(detail, _)| detail);
        let type_size = fitting(detail).clamp(SMALLEST, LARGEST);
        Some(Self { blocks, moves: list.moves, detail, has_strands, type_size })
    }

    pub(super) fn key(&self) -> Key<'a> {
        let strands = match self.blocks.iter().any(Block::is_on_both_strands) {
            true => ["mostly on the plus strand", "mostly on the minus strand"],
            false => ["plus strand", "minus strand"],
        };
        Key { moves: self.moves, strands: self.has_strands.then_some(strands) }
    }

    /// Spells out the blocks whose tiles do not, as they lie in the first row.
    pub(super) fn legend(&self) -> Legend {
        let blocks = self.blocks.iter().filter(|block| !block.is_spelled(self.detail));
        let entry = |block: &Block| {
            (block.label(self.detail, block.starts_reversed), block.words(block.starts_reversed))
        };
        Legend::new(blocks.map(entry), self.size().0)
    }

    fn first_row(&self) -> Vec<Tile<'_>> {
        let tile = |block| {
            let width = self.type_size * COLUMN * span(block, self.detail, self.has_strands);
            Tile { block, is_reversed: block.starts_reversed, width }
        };
        let mut row = Vec::from_iter(self.blocks.iter().map(tile));
        let padding = ((SCREEN - edge(&row)) / row.len() as f64).clamp(0.0, PADDING);
        row.iter_mut().for_each(|tile| tile.width += padding);
        row
    }

    /// The space between two rows, which the ribbons cross.
    fn drop(&self) -> f64 {
        (TALLEST / (self.moves.len() + 1) as f64 - HEIGHT).clamp(CAPTION, 44.0).round()
    }

    fn row(&self, f: &mut Formatter, row: &[Tile], step: Option<Move>) -> fmt::Result {
        let roles = step.map(Role::of).unwrap_or_default();
        writeln!(
            f,
            r#"<g {MONOSPACE} font-size="{}" text-anchor="middle">"#,
            short(self.type_size)
        )?;
        for (place, &Tile { block, is_reversed, width }) in row.iter().enumerate() {
            let role = roles.iter().find(|(_, places)| places.contains(&place)).map(|it| it.0);
            let (left, width) = (edge(&row[..place]), width - GAP);
            shape(f, left, width, self.has_strands.then_some(is_reversed), role)?;
            let (x, y) = (short(left + width / 2.0), short(HEIGHT / 2.0 + 0.35 * self.type_size));
            let ink = role.map_or("currentColor", |_| DARK);
            let label = Text(&block.label(self.detail, is_reversed)).to_string();
            writeln!(f, r#"<text x="{x}" y="{y}" fill="{ink}">{label}</text>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn ribbons(&self, f: &mut Formatter, row: &[Tile], step: Move) -> fmt::Result {
        let x = |cut: usize| edge(&row[..cut]);
        match step {
            Move::Transposition(cuts) => {
                let [left, middle, right] = cuts.map(x);
                let seam = left + right - middle;
                self.ribbon(f, [left, middle - GAP], [seam, right - GAP], Role::MovesRight)?;
                self.ribbon(f, [middle, right - GAP], [left, seam - GAP], Role::MovesLeft)
            }
            Move::Reversal(cuts) => {
                let [left, right] = cuts.map(x);
                self.ribbon(f, [left, right - GAP], [right - GAP, left], Role::Reversed)
            }
        }
    }

    /// Joins the two edges of some tiles to where they end up. Those of a reversal cross.
    fn ribbon(&self, f: &mut Formatter, from: [f64; 2], to: [f64; 2], role: Role) -> fmt::Result {
        let (drop, colour) = (self.drop(), role.colour());
        let [half, start, down, across, up] =
            [drop / 2.0, from[0], to[0] - from[0], to[1] - to[0], from[1] - to[1]].map(short);
        writeln!(
            f,
            r#"<path d="M{start} {HEIGHT}c0 {half} {down} {half} {down} {drop}h{across}c0 -{half} {up} -{half} {up} -{drop}z" fill="{colour}" opacity=".35"/>"#
        )
    }
}

impl Panel for Tiles<'_> {
    fn size(&self) -> (f64, f64) {
        let height = (HEIGHT + self.drop()) * self.moves.len() as f64 + HEIGHT + CAPTION;
        (edge(&self.first_row()).floor(), height)
    }
}

impl Display for Tiles<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut row = self.first_row();
        for number in 0..=self.moves.len() {
            let top = CAPTION + (HEIGHT + self.drop()) * number as f64;
            let step = self.moves.get(number).map(|&step| on_tiles(step, &row));
            let caption = step.map_or("result".into(), |step| title(number, step));
            writeln!(f, r#"<g class="row" transform="translate(0 {top})">"#)?;
            writeln!(f, r#"<text y="-3" font-size="11" font-weight="600">{caption}</text>"#)?;
            self.row(f, &row, step)?;
            if let Some(step) = step {
                self.ribbons(f, &row, step)?;
                step.apply(&mut row, |tile| tile.is_reversed ^= true);
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }
}

/// The columns that a block's tile takes, whichever way it points.
fn span(block: &Block, detail: Detail, has_strands: bool) -> f64 {
    let label = |is_reversed| columns(&block.label(detail, is_reversed)) as f64;
    // A minus sign lies in the tile's point, so that needs little room of its own.
    if has_strands { label(false).max(label(true)) + 0.5 } else { label(false) + 1.5 }
}

/// Where the tile after these starts.
fn edge(tiles: &[Tile]) -> f64 {
    tiles.iter().fold(0.0, |x, tile| x + tile.width)
}

/// The same move, with its cuts counted in tiles.
fn on_tiles(step: Move, row: &[Tile]) -> Move {
    let tiles_before = |cut: usize| {
        let ends = row.iter().scan(0, |end, tile| {
            *end += tile.block.items.len();
            Some(*end)
        });
        ends.take_while(|&end| end <= cut).count()
    };
    match step {
        Move::Transposition(cuts) => Move::Transposition(cuts.map(tiles_before)),
        Move::Reversal(cuts) => Move::Reversal(cuts.map(tiles_before)),
    }
}

/// A tile with no text. If `is_reversed` is known it points, left or else right.
pub(super) fn shape(
    f: &mut Formatter,
    left: f64,
    width: f64,
    is_reversed: Option<bool>,
    role: Option<Role>,
) -> fmt::Result {
    let (point, half) = (5.0, HEIGHT / 2.0);
    let [left, right, width, body] = [left, left + width, width, width - point].map(short);
    match is_reversed {
        None => write!(f, r#"<rect x="{left}" width="{width}" height="{HEIGHT}" rx="4""#),
        Some(false) => {
            write!(f, r#"<path d="M{left} 0h{body}l{point} {half}-{point} {half}h-{body}z""#)
        }
        Some(true) => {
            write!(f, r#"<path d="M{right} 0h-{body}l-{point} {half} {point} {half}h{body}z""#)
        }
    }?;
    match role {
        Some(role) => write!(f, r#" fill="{}"/>"#, role.colour()),
        None => write!(f, r#" opacity=".16"/>"#),
    }
}
