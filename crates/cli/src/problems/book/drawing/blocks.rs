//! The runs of items that no move breaks, and what is written on each.

use std::collections::{BTreeSet, HashSet};

use super::list::{List, flipped};
use crate::report::svg::columns;

/// How much a block says of itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// All of its items.
    Items,
    /// Its first item and its last.
    Ends,
    /// A letter, unless it is a single item whose name has at most so many columns.
    Letter(usize),
}

/// Every text here is for a block that points right: one with most of its items on the plus strand.
pub(super) struct Block {
    pub(super) items: Vec<String>,
    /// Whether it points left before the first move.
    pub(super) starts_reversed: bool,
    letter: String,
}

/// The blocks, in the order of the list before the first move.
pub(super) fn of(list: &List) -> Vec<Block> {
    let words = list.words(0..list.len());
    let names: HashSet<_> = words.iter().map(|word| word.trim_start_matches('-')).collect();
    let mut letters = (0..).map(letter).filter(|letter| !names.contains(letter.as_str()));
    let mut block = |run: &[String]| {
        let minus = run.iter().filter(|word| word.starts_with('-')).count();
        let starts_reversed = 2 * minus > run.len();
        let items = if starts_reversed { reversed(run) } else { run.to_vec() };
        Block { items, starts_reversed, letter: letters.next().expect("they never end") }
    };
    breakpoints(list).windows(2).map(|ends| block(&words[ends[0]..ends[1]])).collect()
}

/// The places of the first list at which some move cuts, and its two ends.
fn breakpoints(list: &List) -> Vec<usize> {
    let (mut replay, mut found) = (list.replay.clone(), BTreeSet::from([0, list.len()]));
    for &step in list.moves {
        // The item after a cut tells which: if it has a new neighbour, both sides were cut before.
        let after =
            step.cuts().iter().filter(|&&cut| cut < list.len()).map(|&cut| replay.item(cut));
        found.extend(after.map(|(item, is_flipped)| item + usize::from(is_flipped)));
        replay.apply(step);
    }
    Vec::from_iter(found)
}

/// A to Z, then AA, AB and so on.
fn letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

fn reversed(words: &[String]) -> Vec<String> {
    words.iter().rev().map(|word| flipped(word)).collect()
}

impl Block {
    pub(super) fn is_on_both_strands(&self) -> bool {
        self.items.iter().any(|word| word.starts_with('-'))
    }

    pub(super) fn words(&self, is_reversed: bool) -> Vec<String> {
        if is_reversed { reversed(&self.items) } else { self.items.clone() }
    }

    /// Whether its label leaves nothing out.
    pub(super) fn is_spelled(&self, detail: Detail) -> bool {
        match (detail, &self.items[..]) {
            (Detail::Items, _) | (Detail::Ends, [_] | [_, _]) => true,
            (Detail::Letter(longest), [item]) => columns(item) <= longest,
            _ => false,
        }
    }

    pub(super) fn label(&self, detail: Detail, is_reversed: bool) -> String {
        let (words, between) = match &self.items[..] {
            items if self.is_spelled(detail) => (items.to_vec(), " "),
            [first, .., last] if detail == Detail::Ends => (vec![first.clone(), last.clone()], "…"),
            _ => (vec![self.letter.clone()], ""),
        };
        if is_reversed { reversed(&words) } else { words }.join(between)
    }
}
