//! `fewest book --genomes`: every pair of genomes is a case, and their answers make a matrix.

use std::collections::BTreeMap;

use solvers::book::{Book, Genomes};

use super::present::GenomePair;
use crate::args::SolveArgs;
use crate::case::{Case, Origin, Presented, Stream};
use crate::check::Answers;
use crate::io::{Failure, console};
use crate::job::{Batch, Job};
use crate::report::{self, Export};
use crate::run::{self, Limits, Worker};

pub struct Matrix {
    pub genomes: Genomes,
    pub exports: Vec<Export<Book>>,
}

impl Job for Matrix {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let cases = cases(&self.genomes);
        if args.wants_records() || args.case.is_some() || !self.exports.is_empty() {
            return Batch { cases, exports: self.exports }.answer(args, limits);
        }
        let (mut distances, mut shown) = (Vec::new(), String::new());
        run::each_case(cases, limits, Worker::solve, |solved| {
            let mut distance = String::new();
            report::answer_line(&solved, &mut distance);
            if args.show {
                shown +=
                    &format!("\n{}: {distance}\n{}", solved.case.name(), report::show(&solved));
            }
            distances.push(distance);
            limits.note(&solved);
        })?;
        print_phylip(self.genomes.names(), &distances);
        console::print(&shown);
        Ok(())
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        if !answers.is_json() && args.case.is_none() {
            let failure = Failure::new(format!("{} holds no saved answers", answers.name));
            return Err(
                failure.with_remedy("a matrix has no moves to check: save them with --json")
            );
        }
        Batch { cases: cases(&self.genomes), exports: self.exports }.check(answers, args, limits)
    }
}

/// The pairs above the diagonal, row by row.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| (from, to)))
}

fn cases(genomes: &Genomes) -> Stream<'_, Book> {
    let names = genomes.names();
    Box::new((1..).zip(pairs(names.len())).map(|(number, (from, to))| {
        let origin = Origin::Named(GenomePair { from: names[from].clone(), to: names[to].clone() });
        Ok(Case { number, instance: genomes.pair(from, to), origin })
    }))
}

/// `distances` follows [`pairs`], and after Ctrl-C may stop short of their end.
fn print_phylip(names: &[String], distances: &[String]) {
    let count = names.len();
    let unknown = Book::bounds(0, None);
    let mut rows = vec![vec!["0"; count]; count];
    for (index, (from, to)) in pairs(count).enumerate() {
        let distance = distances.get(index).unwrap_or(&unknown);
        (rows[from][to], rows[to][from]) = (distance, distance);
    }
    console::print(&format!("{count}\n"));
    let labels: Vec<String> = names.iter().map(|name| label(name)).collect();
    for (label, row) in labels.iter().zip(rows) {
        console::print(&format!("{label:10} {}\n", row.join(" ")));
    }
    let mut owners: BTreeMap<&str, &str> = BTreeMap::new();
    for (label, name) in labels.iter().zip(names) {
        if let Some(other) = owners.insert(label, name).filter(|other| other != name) {
            console::note(format_args!("`{other}` and `{name}` are both printed as `{label}`"));
        }
    }
}

/// A name without the characters that mean something in a tree.
fn label(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || "():;,[]".contains(c), "_")
}
