//! Cut-and-pastes, in the user's own items.

use std::fmt;

use serde::{Deserialize, Serialize};
use solvers::book::{Book, Instance, Solution};

use crate::case::Presented;
use crate::case::words::append;

/// Runs longer than this are shown by their ends.
const LONGEST_RUN: usize = 40;

/// Two genomes, by name.
#[derive(Clone, Serialize)]
pub struct GenomePair {
    pub from: String,
    pub to: String,
}

impl fmt::Display for GenomePair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from, self.to)
    }
}

/// Cuts are signed, so that a negative one is judged, not refused.
#[derive(Serialize, Deserialize)]
pub struct MoveFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<[i64; 3]>>,
}

impl Presented for Book {
    type Name = GenomePair;
    type Fields = MoveFields;

    const UNIT: &'static str = "move";
    /// Every order can be sorted, so this is never printed.
    const JUDGE_NONE: &'static str = "none";

    fn bytes(instance: &Instance) -> usize {
        size_of_val(instance.ranks())
    }

    fn other_format(start: &[u8]) -> Option<&'static str> {
        let mut lines = start.split(|&byte| byte == b'\n');
        lines.any(|line| line.starts_with(b">")).then_some("for gene orders, write --genomes FILE")
    }

    fn judge_label(number: u64, line: &mut String) {
        append(line, format_args!("Case {number}: "));
    }

    fn show(instance: &Instance, solution: &Solution) -> String {
        let labels = instance.labels();
        let mut items: Vec<&str> = labels.iter().map(String::as_str).collect();
        let width = solution.moves().len().to_string().len();
        let mut text = String::new();
        for (step, &[i, j, k]) in (1..).zip(solution.moves()) {
            let (first, second) = (run(&items[i..j]), run(&items[j..k]));
            let line = format!("{} [{first}] [{second}] {}", run(&items[..i]), run(&items[k..]));
            append(&mut text, format_args!("  {step:width$}. {}\n", line.trim()));
            items[i..k].rotate_left(j - i);
        }
        append(&mut text, format_args!("  {:>width$}  {}\n", "=", run(&items)));
        text
    }

    fn summary(_: &Instance, _: Option<&Solution>) -> MoveFields {
        MoveFields { moves: None }
    }

    fn save(_: &Instance, solution: &Solution, fields: &mut MoveFields) {
        let cuts = solution.moves().iter().map(|cuts| cuts.map(|cut| cut as i64));
        fields.moves = Some(cuts.collect());
    }

    fn load(_: &Instance, fields: &MoveFields, _: Option<u64>) -> Result<Option<Solution>, String> {
        let Some(moves) = &fields.moves else { return Ok(None) };
        let moves = (1..).zip(moves).map(|(step, cuts)| match cuts.map(usize::try_from) {
            [Ok(i), Ok(j), Ok(k)] => Ok([i, j, k]),
            _ => Err(format!("move {step}, {cuts:?}, cuts outside the list")),
        });
        Ok(Some(Solution::new(moves.collect::<Result<_, _>>()?)))
    }
}

fn run(items: &[&str]) -> String {
    match items {
        [a, b, c, inner @ .., x, y, z] if items.len() > LONGEST_RUN => {
            format!("{a} {b} {c} … {} more … {x} {y} {z}", inner.len())
        }
        _ => items.join(" "),
    }
}
