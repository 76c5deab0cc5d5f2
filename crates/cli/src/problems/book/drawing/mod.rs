//! Moves, a row each: the list before the move, with what it moves or turns marked; then the result.

mod bars;
mod blocks;
mod key;
mod legend;
mod list;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt::{self, Display};
use std::ops::Range;

use solvers::book::{Book, Move, Solution};

use bars::Bars;
use key::Key;
use list::List;
use tiles::Tiles;

use super::present::first_list;
use crate::case::words::counted;
use crate::case::{Case, Origin};
use crate::report::svg::{COLOURS, UNSOLVED, document};

/// The room for a row on a screen of 1,280 pixels.
const SCREEN: f64 = 1216.0;
/// The type in which items are written, and the width of a column of it for each pixel of its size.
const MONOSPACE: &str = r#"font-family="ui-monospace,Menlo,Consolas,monospace""#;
const COLUMN: f64 = 0.605;

/// What a move does to some of the items.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    MovesRight,
    MovesLeft,
    Reversed,
}

impl Role {
    const ALL: [Self; 3] = [Self::MovesRight, Self::MovesLeft, Self::Reversed];

    /// The parts of a move, with their places.
    fn of(step: Move) -> Vec<(Self, Range<usize>)> {
        match step {
            Move::Transposition([i, j, k]) => {
                vec![(Self::MovesRight, i..j), (Self::MovesLeft, j..k)]
            }
            Move::Reversal([i, j]) => vec![(Self::Reversed, i..j)],
        }
    }

    fn colour(self) -> &'static str {
        match self {
            Self::MovesRight => COLOURS[1],
            Self::MovesLeft => COLOURS[2],
            Self::Reversed => COLOURS[0],
        }
    }
}

/// A part of the picture, drawn from the origin down.
trait Panel: Display {
    /// Its width and its height, in pixels.
    fn size(&self) -> (f64, f64);
}

pub fn draw<'a>(case: &'a Case<Book>, solution: Option<&'a Solution>) -> Box<dyn Display + 'a> {
    let count = case.instance.ranks().len() as u64;
    let subject = match &case.origin {
        Origin::Named(pair) => {
            let [from, to] = [&pair.from, &pair.to].map(|name| list::cut(name, 48));
            format!("{from} to {to}: {}", counted(count, "gene"))
        }
        Origin::Judge | Origin::Options => counted(count, "item"),
    };
    let Some(solution) = solution else {
        return Box::new(document(&format!("{subject}, no solution to show"), 0.0, 0.0, UNSOLVED));
    };
    let heading = [
        subject,
        counted(solution.moves().len() as u64, "move"),
        if case.instance.is_circular() { "circular" } else { "" }.into(),
        if solution.is_turned() { "read from the other end" } else { "" }.into(),
    ];
    let heading = Vec::from_iter(heading.into_iter().filter(|part| !part.is_empty())).join(", ");
    Box::new(picture(&heading, &first_list(&case.instance, solution), solution.moves()))
}

/// Draws `moves` applied in turn to `items`: as tiles, unless there would be too many.
fn picture(heading: &str, items: &[String], moves: &[Move]) -> String {
    let list = List::new(items, moves);
    let (key, legend, rows): (_, _, Box<dyn Panel>) = match Tiles::new(&list) {
        Some(tiles) => (tiles.key(), tiles.legend(), Box::new(tiles)),
        None => (Key { moves, strands: None }, bars::legend(&list), Box::new(Bars::new(&list))),
    };
    let panels: [&dyn Panel; 3] = [&key, &*rows, &legend];
    let width = panels.iter().map(|panel| panel.size().0).fold(0.0, f64::max);
    let height = panels.iter().map(|panel| panel.size().1).sum();
    let body = fmt::from_fn(|f| {
        let mut top = 0.0;
        for panel in &panels {
            writeln!(f, "<g transform=\"translate(0 {top})\">\n{panel}</g>")?;
            top += panel.size().1;
        }
        Ok(())
    });
    document(heading, width, height, body).to_string()
}
