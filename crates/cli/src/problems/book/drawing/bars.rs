//! The list as a bar. Rows grow thinner as they grow many, so that the picture stays a few pages.

use std::fmt::{self, Display, Formatter};

use super::legend::Legend;
use super::list::{List, title};
use super::{COLUMN, MONOSPACE, Panel, Role, SCREEN};
use crate::report::svg::{Text, columns, short};

/// The room on the left for the name of a move, and that for the bar.
const GUTTER: f64 = 144.0;
const WIDTH: f64 = 760.0;
const TALLEST: f64 = 4000.0;
const FULL_PITCH: f64 = 18.0;
const TYPE: f64 = 11.0;

pub(super) struct Bars<'a> {
    list: &'a List<'a>,
    /// The height of a row, in pixels.
    pitch: f64,
    /// If there is room: for each move, the items at the ends of its parts.
    captions: Vec<String>,
}

impl<'a> Bars<'a> {
    pub(super) fn new(list: &'a List) -> Self {
        let pitch = FULL_PITCH.min(TALLEST / list.moves.len() as f64);
        let mut now = list.clone();
        let captions = list.moves.iter().take_while(|_| pitch == FULL_PITCH).map(|&step| {
            let parts = Role::of(step).into_iter().map(|part| format!("[{}]", now.ends(part.1)));
            let caption = Vec::from_iter(parts).join(" ");
            now.replay.apply(step);
            caption
        });
        Self { list, pitch, captions: captions.collect() }
    }

    fn bars(&self, f: &mut Formatter) -> fmt::Result {
        let (items, moves, pitch) = (self.list.len(), self.list.moves, self.pitch);
        let thickness = if pitch >= 4.0 { 0.75 } else { 1.0 };
        // A unit is an item across, and a move down.
        let scale = WIDTH / items as f64;
        writeln!(f, r#"<g transform="translate({GUTTER}) scale({scale} {pitch})">"#)?;
        writeln!(f, r#"<rect width="{items}" height="{}" opacity=".1"/>"#, moves.len())?;
        for role in Role::ALL {
            let colour = role.colour();
            write!(
                f,
                r#"<path transform="translate(0 .5)" stroke="{colour}" stroke-width="{thickness}" d=""#
            )?;
            for (row, &step) in moves.iter().enumerate() {
                for (_, places) in Role::of(step).iter().filter(|(own, _)| *own == role) {
                    writeln!(f, "M{} {row}H{}", places.start, places.end)?;
                }
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</g>")
    }
}

impl Panel for Bars<'_> {
    fn size(&self) -> (f64, f64) {
        let caption = self.captions.iter().map(|text| columns(text) + 2).max().unwrap_or(0);
        let height = self.pitch * self.list.moves.len() as f64;
        (GUTTER + WIDTH + TYPE * COLUMN * caption as f64, height.round())
    }
}

impl Display for Bars<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.bars(f)?;
        writeln!(f, r#"<g {MONOSPACE} font-size="{TYPE}">"#)?;
        let rows = self.list.moves.iter().enumerate();
        for (row, &step) in rows.step_by((FULL_PITCH / self.pitch).ceil() as usize) {
            let y = short(self.pitch * (row as f64 + 0.5) + 4.0);
            writeln!(f, r#"<text y="{y}">{}</text>"#, title(row, step))?;
            if let Some(caption) = self.captions.get(row) {
                let x = GUTTER + WIDTH + 12.0;
                writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, Text(caption))?;
            }
        }
        writeln!(f, "</g>")
    }
}

/// The list before the moves and after them, which bars do not show.
pub(super) fn legend(list: &List) -> Legend {
    let mut result = list.clone();
    list.moves.iter().for_each(|&step| result.replay.apply(step));
    let [start, result] = [list, &result].map(|list| list.words(0..list.len()));
    Legend::new([("start".into(), start), ("result".into(), result)], SCREEN)
}
