//! The distances between all the genomes, printed in relaxed PHYLIP.

use std::collections::{HashMap, HashSet};

use solvers::Stop;
use solvers::book::{Book, Genomes};

use super::copies::{is_original, originals, pair_of};
use crate::case::words::append;
use crate::case::{Presented, Solved};
use crate::io::{Failure, Result, console, memory};

/// A cell for each pair of different orders. After Ctrl-C, some may still be unknown.
pub struct Matrix<'a> {
    genomes: &'a Genomes,
    /// For each original, how many come before it.
    ranks: Vec<usize>,
    cells: Vec<Cell>,
}

/// Bounds on a distance.
#[derive(Clone, Copy)]
struct Cell {
    lower: u32,
    upper: u32,
}

const NO_SOLUTION: u32 = u32::MAX;

impl<'a> Matrix<'a> {
    pub fn new(genomes: &'a Genomes) -> Result<Self> {
        let mut ranks = Vec::new();
        let mut orders = 0;
        for genome in 0..genomes.names().len() {
            ranks.push(orders);
            orders += usize::from(genomes.original(genome) == genome);
        }
        let count = orders * (orders - 1) / 2;
        if (count * size_of::<Cell>()) as u64 > memory::room() / 4 * 3 {
            let cause = format!("for the matrix of {orders} orders, {}", memory::exceeded());
            return Err(Failure::new(cause).with_remedy("--json prints each pair as it is solved"));
        }
        Ok(Self { genomes, ranks, cells: vec![Cell { lower: 0, upper: NO_SOLUTION }; count] })
    }

    /// A solution that `--within` accepts stands as the distance, so that tree builders take it.
    pub fn record(&mut self, solved: &Solved<Book>) {
        let pair = pair_of(&solved.case);
        let Some(index) = self.index(pair).filter(|_| is_original(self.genomes, pair)) else {
            return;
        };
        let upper = solved.cost().map_or(NO_SOLUTION, |cost| cost as u32);
        let lower = match solved.outcome.stop() {
            Some(Stop::CloseEnough) => upper,
            _ => solved.lower_bound().map_or(0, |bound| bound as u32),
        };
        self.cells[index] = Cell { lower, upper };
    }

    pub fn print(&self) {
        let labels = labels(self.genomes.names());
        console::print(&format!("{}\n", labels.len()));
        for (from, label) in labels.iter().enumerate() {
            let mut row = format!("{label:10}");
            for to in 0..labels.len() {
                let cell = self.index((from, to)).map(|index| self.cells[index]);
                match cell.unwrap_or(Cell { lower: 0, upper: 0 }) {
                    Cell { lower, upper } if lower == upper => {
                        append(&mut row, format_args!(" {lower}"))
                    }
                    // QuickTree would read bare bounds as two distances.
                    Cell { lower: 0, upper: NO_SOLUTION } => row.push_str(" [0..]"),
                    Cell { lower, upper } => {
                        let best = (upper != NO_SOLUTION).then_some(upper.into());
                        row.extend([" [", &Book::bounds(lower.into(), best), "]"]);
                    }
                }
            }
            console::print(&(row + "\n"));
        }
    }

    /// The cell of a pair, unless its orders are equal.
    fn index(&self, pair: (usize, usize)) -> Option<usize> {
        let (first, second) = originals(self.genomes, pair);
        let (column, row) = (self.ranks[first], self.ranks[second]);
        (column < row).then(|| row * (row - 1) / 2 + column)
    }
}

/// The names without the characters that mean something in a Newick tree, and each different.
fn labels(names: &[String]) -> Vec<String> {
    let is_unsafe = |c: char| c.is_whitespace() || c.is_control() || "():;,[]'\"".contains(c);
    let mut labels: Vec<String> = names.iter().map(|name| name.replace(is_unsafe, "_")).collect();
    let taken: HashSet<String> = labels.iter().cloned().collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (label, name) in labels.iter_mut().zip(names) {
        let uses = uses.entry(label.clone()).or_default();
        *uses += 1;
        if *uses > 1 {
            while taken.contains(&format!("{label}_{uses}")) {
                *uses += 1;
            }
            *label = format!("{label}_{uses}");
            console::note(format_args!(
                "`{name}` is printed as `{label}`, to tell it from another"
            ));
        }
    }
    labels
}
