//! `fewest book --genomes`: every pair of genomes is a case, and their answers make a matrix.

use std::collections::BTreeMap;

use solvers::book::{Book, Genomes};

use crate::answer::{self, Export};
use crate::args::SolveArgs;
use crate::case::{Case, Origin, Stream};
use crate::check::{self, Answers};
use crate::failure::Failure;
use crate::io::console;
use crate::present::{self, Presented};
use crate::run::{self, Limits};
use crate::solved::Solved;

pub fn run(
    genomes: &Genomes,
    args: &SolveArgs,
    exports: &[Export<'_, Book>],
) -> Result<(), Failure> {
    if let Some(path) = &args.check {
        let answers = Answers::open(path)?;
        if !answers.is_json() && args.case.is_none() {
            let failure = Failure::new(format!("{} holds no saved answers", answers.name));
            return Err(
                failure.with_remedy("a matrix has no moves to check: save them with --json")
            );
        }
        return check::run(cases(genomes), answers, args);
    }
    if args.json || args.case.is_some() || !exports.is_empty() {
        return answer::run(cases(genomes), args, exports);
    }
    let limits = Limits::new(&args.limits);
    let (mut distances, mut shown) = (Vec::new(), String::new());
    run::each_case(cases(genomes), &limits, Solved::new, |solved| {
        let mut distance = String::new();
        present::answer_line(&solved, &mut distance);
        if args.show {
            shown += &format!("\n{}: {distance}\n{}", solved.case.name(), present::show(&solved));
        }
        distances.push(distance);
        solved.note_limit(&limits);
    })?;
    print_phylip(genomes.names(), &distances);
    console::print(&shown);
    Ok(())
}

/// The pairs above the diagonal, row by row.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| (from, to)))
}

fn cases(genomes: &Genomes) -> Stream<'_, Book> {
    let names = genomes.names();
    Box::new((1..).zip(pairs(names.len())).map(|(number, (from, to))| {
        let origin = Origin::Genomes { from: names[from].clone(), to: names[to].clone() };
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
