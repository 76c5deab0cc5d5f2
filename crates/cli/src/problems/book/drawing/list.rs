//! The list as the moves leave it, in words.

use std::ops::Range;

use solvers::book::{Move, Replay};

use crate::problems::book::present::signed;

/// The most characters that are shown of an item's name.
const LONGEST: usize = 24;

#[derive(Clone)]
pub(super) struct List<'a> {
    items: &'a [String],
    /// All the moves, whether made or not.
    pub(super) moves: &'a [Move],
    pub(super) replay: Replay,
}

impl<'a> List<'a> {
    /// The list before any move.
    pub(super) fn new(items: &'a [String], moves: &'a [Move]) -> Self {
        Self { items, moves, replay: Replay::new(items.len()) }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn has_strands(&self) -> bool {
        self.items.iter().any(|item| item.starts_with('-'))
            || self.moves.iter().any(|step| matches!(step, Move::Reversal(_)))
    }

    /// The items at these places, with their signs.
    pub(super) fn words(&self, places: Range<usize>) -> Vec<String> {
        let word = |(item, is_flipped): (usize, bool)| {
            let [sign, name] = signed(&self.items[item], is_flipped);
            format!("{sign}{}", cut(name, LONGEST))
        };
        places.map(|place| word(self.replay.item(place))).collect()
    }

    /// The first and the last of them.
    pub(super) fn ends(&self, places: Range<usize>) -> String {
        let Range { start, end } = places;
        match places.len() {
            ..=2 => self.words(places).join(" "),
            _ => [self.words(start..start + 1), self.words(end - 1..end)].concat().join("…"),
        }
    }
}

/// The word for an item on the other strand.
pub(super) fn flipped(word: &str) -> String {
    signed(word, true).concat()
}

/// At most so many characters of a name.
pub(super) fn cut(name: &str, most: usize) -> String {
    name.char_indices()
        .nth(most)
        .map_or_else(|| name.into(), |(end, _)| format!("{}…", &name[..end]))
}

/// A move's number, from 1, and its kind.
pub(super) fn title(row: usize, step: Move) -> String {
    let kind = if matches!(step, Move::Reversal(_)) { "reversal" } else { "transposition" };
    format!("{}. {kind}", row + 1)
}
