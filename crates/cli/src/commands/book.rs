//! `fewest book`.

use std::path::Path;

use solvers::book::{Book, GenomeOptions, Genomes, Instance, ListError, Solution};

use super::{census, matrix};
use crate::answer::{self, Export};
use crate::args::BookArgs;
use crate::failure::Failure;
use crate::io::{Source, console};
use crate::{case, svg};

pub fn run(args: &BookArgs) -> Result<(), Failure> {
    if let Some(items) = args.census {
        return census::run(items, &args.solve);
    }
    let export = args.svg.as_deref().map(|path| Export::<Book> { option: "--svg", path, render });
    let cases = match (&args.order, &args.genomes) {
        (Some(order), _) => case::from_options(read_lists(order, args)?),
        (_, Some(path)) => {
            return matrix::run(&read_genomes(path, args)?, &args.solve, export.as_slice());
        }
        (None, None) => case::from_judge_file(args.file.as_deref())?,
    };
    answer::run(cases, &args.solve, export.as_slice())
}

fn render(instance: &Instance, solution: &Solution) -> String {
    svg::book(&instance.labels(), solution.moves())
}

fn read_lists(order: &str, args: &BookArgs) -> Result<Instance, Failure> {
    let instance = Instance::from_lists(order, args.target.as_deref());
    let instance = instance.map_err(|error| match error {
        ListError::Order(error) => Failure::input("--order", &error),
        ListError::Target(error) => Failure::input("--target", &error),
        other => Failure::new(other),
    })?;
    Ok(if args.circular { instance.circular() } else { instance })
}

fn read_genomes(path: &Path, args: &BookArgs) -> Result<Genomes, Failure> {
    let mut options = GenomeOptions::default();
    options.circular = (args.circular || args.genes.linear).then_some(args.circular);
    options.shared_genes = args.genes.shared_genes;
    options.ignore_strand = args.genes.ignore_strand;
    let Source { name, text, .. } = Source::open(Some(path))?;
    let genomes = Genomes::read(text, options).map_err(|error| Failure::input(&name, &error))?;
    genomes.notes().iter().for_each(|note| console::note(format_args!("{name}: {note}")));
    Ok(genomes)
}
