//! `fewest book --genomes`: every pair of genomes is a case, and their answers make a matrix.

mod args;
mod copies;
mod input;
mod matrix;
mod rounds;

use std::path::PathBuf;

use solvers::Stop;
use solvers::book::{Book, Genomes, Instance};

pub use args::GeneArgs;
use copies::{Copies, Started, Wanted};
pub use input::Comparison;
use matrix::Matrix;

use super::present::GenomePair;
use super::saved::{self, SavedCase};
use super::settings::{Shape, SharedBy, either};
use crate::args::SolveArgs;
use crate::case::{Case, Origin, Stream};
use crate::check::{self, Answers};
use crate::io::{Failure, Result, console, interrupt, memory};
use crate::job::{Batch, Job};
use crate::report::{self, Export};
use crate::run::Limits;

const CHECKED: &str = "the pairs have been checked for shared genes";

/// What the command line says of gene orders.
pub struct Request<'a> {
    pub files: &'a [PathBuf],
    pub comparison: Comparison,
    pub lists_genes: bool,
    pub exports: Vec<Export<Book>>,
}

impl Job for Request<'_> {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result {
        let orders = input::read(self.files)??;
        let comparison = self.comparison.with_defaults_for(&orders);
        if self.lists_genes {
            let circular = comparison.settings.is_circular();
            orders.check_shape(circular).map_err(|error| Failure::input("--genomes", &error))?;
            orders.notes().iter().for_each(console::note);
            console::print(&format!("# Compare with {}\n", comparison.options()));
            orders.listing(circular).for_each(|genome| console::print(&genome));
            return Ok(());
        }
        let genomes = comparison.apply(orders, args.case)?;
        let cases = cases(&genomes, args.case, comparison.shared_genes);
        if args.case.is_some() || !self.exports.is_empty() {
            return Batch { cases, exports: self.exports }.answer(args, limits);
        } else if args.wants_records() {
            let mut copies = Copies::new(&genomes, limits, Wanted::Copied);
            return Batch { cases, exports: self.exports }.answer_by(
                args,
                limits,
                |cases, print| {
                    rounds::easiest_first(&genomes, cases, limits, |it| print(copies.finish(it)))
                },
            );
        }
        print_matrix(&genomes, args.show, limits)
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result {
        if !answers.is_json() && !answers.is_empty() && args.case.is_none() {
            let failure = Failure::new(format!("{} holds no saved answers", answers.name));
            let remedy = "a matrix has no moves to check: save them with --json";
            return Err(failure.with_remedy(remedy));
        }
        let saved = saved::cases(&answers)?;
        let orders = input::read(self.files)?;
        // Saved answers open however few genes they were found on.
        let mut comparison =
            Comparison { min_genes: self.comparison.min_genes.or(Some(1)), ..self.comparison };
        match (saved.first(), &orders) {
            (Some(first), _) if first.settings.allowed_moves.is_some() => {
                comparison.settings = comparison.settings.with_saved(first.settings)?;
                comparison.shared_genes =
                    either(comparison.shared_genes, first.shared_genes, "--shared-genes")?;
            }
            // When records had no settings, no default depended on the kind of file.
            (Some(_), Ok(orders)) => {
                let shape = &mut comparison.settings.shape;
                *shape = shape.or(orders.marked_shape().map(Shape::of));
            }
            (None, Ok(orders)) => comparison = comparison.with_defaults_for(orders),
            (_, Err(_)) => {}
        }
        let genomes = match orders.and_then(|orders| comparison.apply(orders, args.case)) {
            Err(refusal) if !saved.is_empty() => {
                let is_chosen = |saved: &SavedCase| args.case.is_none_or(|case| case == saved.case);
                let why = format!("its input is now refused: {}", refusal.cause);
                check::none(saved.into_iter().filter(is_chosen).map(stand_in), &why, args, limits);
                return Ok(());
            }
            genomes => genomes?,
        };
        let cases = cases(&genomes, args.case, comparison.shared_genes);
        Batch { cases, exports: self.exports }.check(answers, args, limits)
    }
}

/// A case that has only the name of a saved one.
fn stand_in(SavedCase { case, from, to, genes, .. }: SavedCase) -> Case<Book> {
    let origin = Origin::Named(GenomePair { from, to, genes, ..GenomePair::default() });
    Case { number: case, instance: Instance::new([1]).expect("it is a permutation"), origin }
}

/// The scenarios follow the matrix, so the outcomes are kept until it is whole.
fn print_matrix(genomes: &Genomes, show: bool, limits: &Limits) -> Result {
    let mut matrix = Matrix::new(genomes)?;
    let mut copies = Copies::new(genomes, limits, if show { Wanted::All } else { Wanted::None });
    let wanted = pairs(genomes, None).filter(|&(_, pair)| copies::is_original(genomes, pair));
    let cases = wanted.map(|(number, pair)| {
        Ok(case(genomes, number, pair, genomes.unnamed_pair(pair.0, pair.1).expect(CHECKED)))
    });
    let _until_printed = interrupt::Hold::new();
    rounds::easiest_first(genomes, Box::new(cases), limits, |started| {
        let Started::Solved(solved) = started else { unreachable!("no copy was asked for") };
        matrix.record(&solved);
        // Ctrl-C may leave thousands of pairs, and the matrix shows which.
        if solved.outcome.stop() != Some(Stop::Cancelled) {
            limits.note(&solved);
        }
        copies.keep(&solved);
    })?;
    matrix.print();
    for (number, pair) in pairs(genomes, None).take_while(|_| show && !console::is_past_grace()) {
        let instance = genomes.pair(pair.0, pair.1).expect(CHECKED);
        let solved = match copies.recall(case(genomes, number, pair, instance)) {
            Ok(solved) => solved,
            Err(_) if interrupt::happened() => break,
            Err(_) => {
                let cause = memory::exceeded();
                let cause = format!("the moves from case {number} on are not shown: {cause}");
                let remedy = "--json prints each pair's moves as they are found";
                return Err(Failure::new(cause).with_remedy(remedy));
            }
        };
        let mut line = format!("\n{}: ", solved.case.name());
        report::answer_line(&solved, &mut line);
        console::display(format_args!("{line}\n{}", report::show(&solved)));
    }
    Ok(())
}

/// The pairs above the diagonal, row by row, with their numbers. If `only` is given, the pair of
/// that number, or else the last, from which a search for it learns how many there are.
fn pairs(genomes: &Genomes, only: Option<u64>) -> Box<dyn Iterator<Item = (u64, (usize, usize))>> {
    let Some(number) = only else { return Box::new((1..).zip(genomes.pairs())) };
    let count = genomes.names().len();
    let mut before = 0;
    let mut found = None;
    for from in 0..count - 1 {
        let row = (count - 1 - from) as u64;
        if number > before {
            let column = row.min(number - before);
            found = Some((before + column, (from, from + column as usize)));
        }
        before += row;
    }
    Box::new(found.into_iter())
}

/// The cases with all that their records say.
fn cases(genomes: &Genomes, only: Option<u64>, shared_genes: Option<SharedBy>) -> Stream<'_, Book> {
    let is_literal = genomes.is_literal();
    Box::new(pairs(genomes, only).map(move |(number, pair @ (from, to))| {
        let instance = genomes.pair(from, to).expect(CHECKED);
        let left_out = genomes.left_out(from, to).into_iter().map(str::to_owned).collect();
        let name =
            GenomePair { shared_genes, left_out, is_literal, ..name(genomes, pair, &instance) };
        Ok(Case { number, instance, origin: Origin::Named(name) })
    }))
}

fn case(genomes: &Genomes, number: u64, pair: (usize, usize), instance: Instance) -> Case<Book> {
    Case { number, origin: Origin::Named(name(genomes, pair, &instance)), instance }
}

fn name(genomes: &Genomes, pair: (usize, usize), instance: &Instance) -> GenomePair {
    let [from, to] = [pair.0, pair.1].map(|genome| genomes.names()[genome].clone());
    GenomePair { from, to, genes: instance.ranks().len(), pair, ..GenomePair::default() }
}
