//! Moves, in the user's own items.

use std::fmt;

use serde::{Deserialize, Serialize};
use solvers::book::{Book, Instance, Move, Solution};

use crate::case::Presented;
use crate::case::words::append;

/// Runs longer than this are shown by their ends.
const LONGEST_RUN: usize = 40;

/// Two genomes, by name.
#[derive(Clone, Serialize)]
pub struct GenomePair {
    pub from: String,
    pub to: String,
    /// How many genes they are compared on.
    pub genes: usize,
    /// Their places among the genomes.
    #[serde(skip)]
    pub pair: (usize, usize),
}

impl fmt::Display for GenomePair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from, self.to)
    }
}

/// Cuts are signed, so that a negative one is judged, not refused.
#[derive(Serialize, Deserialize)]
pub struct MoveFields {
    /// The list that the moves index, if that is not the list as it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Vec<i64>>>,
}

impl Presented for Book {
    type Name = GenomePair;
    type Fields = MoveFields;

    const NAME_COLUMNS: &'static [&'static str] = &["from", "to"];
    const COLUMNS: &'static [&'static str] = &["genes"];
    const UNIT: &'static str = "move";
    /// An order that cannot be sorted is refused, so this is never printed.
    const JUDGE_NONE: &'static str = "none";

    fn bytes(instance: &Instance) -> usize {
        instance.bytes()
    }

    fn judge_label(number: u64, line: &mut String) {
        append(line, format_args!("Case {number}: "));
    }

    fn show(instance: &Instance, solution: &Solution) -> String {
        let mut items = first_list(instance, solution);
        let width = solution.moves().len().to_string().len();
        let mut text = String::new();
        if solution.is_turned() {
            text += "  The list is read from its other end.\n";
        }
        for (number, &step) in (1..).zip(solution.moves()) {
            let (marked, before, after) = match step {
                Move::Transposition([i, j, k]) => {
                    (format!("[{}] [{}]", run(&items[i..j]), run(&items[j..k])), i, k)
                }
                Move::Reversal([i, j]) => (format!("<{}>", run(&items[i..j])), i, j),
            };
            let line = format!("{} {marked} {}", run(&items[..before]), run(&items[after..]));
            append(&mut text, format_args!("  {number:width$}. {}\n", line.trim()));
            step.apply(&mut items, flip);
        }
        append(&mut text, format_args!("  {:>width$}  {}\n", "=", run(&items)));
        text
    }

    fn summary(_: &Instance, _: Option<&Solution>) -> MoveFields {
        MoveFields { order: None, moves: None }
    }

    fn save(instance: &Instance, solution: &Solution, fields: &mut MoveFields) {
        let cuts = |step: &Move| step.cuts().iter().map(|&cut| cut as i64).collect();
        fields.moves = Some(solution.moves().iter().map(cuts).collect());
        let is_other_list = solution.is_turned() || instance.is_rewritten();
        fields.order = is_other_list.then(|| first_list(instance, solution));
    }

    fn load(
        instance: &Instance,
        fields: &MoveFields,
        _: Option<u64>,
    ) -> Result<Option<Solution>, String> {
        let Some(moves) = &fields.moves else { return Ok(None) };
        let moves = (1..).zip(moves).map(|(number, cuts)| {
            let inside: Result<Vec<_>, _> = cuts.iter().map(|&cut| usize::try_from(cut)).collect();
            match inside.as_deref() {
                Ok(&[i, j]) => Ok(Move::Reversal([i, j])),
                Ok(&[i, j, k]) => Ok(Move::Transposition([i, j, k])),
                Ok(_) => Err(format!("move {number}, {cuts:?}, has neither two cuts nor three")),
                Err(_) => Err(format!("move {number}, {cuts:?}, cuts outside the list")),
            }
        });
        let solution = Solution::new(moves.collect::<Result<_, _>>()?);
        match &fields.order {
            Some(order) if *order == instance.labels() => Ok(Some(solution)),
            Some(order) if *order == instance.turned().labels() => Ok(Some(solution.turned())),
            Some(_) => Err("its `order` is not this case's list, from either end".into()),
            None => Ok(Some(solution)),
        }
    }
}

/// The labels of the list that the moves start from.
pub(super) fn first_list(instance: &Instance, solution: &Solution) -> Vec<String> {
    if solution.is_turned() { instance.turned().labels() } else { instance.labels() }
}

/// Puts a label on the other strand.
fn flip(label: &mut String) {
    if label.starts_with('-') {
        label.remove(0);
    } else {
        label.insert(0, '-');
    }
}

fn run(items: &[String]) -> String {
    match items {
        [a, b, c, inner @ .., x, y, z] if items.len() > LONGEST_RUN => {
            format!("{a} {b} {c} … {} more … {x} {y} {z}", inner.len())
        }
        _ => items.join(" "),
    }
}
