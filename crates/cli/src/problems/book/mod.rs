//! `fewest book`.

mod args;
mod census;
mod drawing;
mod genomes;
mod present;
mod saved;
mod settings;

use solvers::book::{Book, Instance, ListError, Reason};

pub use args::BookArgs;
use census::Census;
use genomes::{Comparison, Request};
use settings::Settings;

use crate::args::{SolveArgs, TimeLimit};
use crate::case;
use crate::check::Answers;
use crate::io::{Failure, Result};
use crate::job::{Batch, Job};
use crate::report::{Export, svg};
use crate::run::Limits;

pub fn run(args: &BookArgs) -> Result {
    svg::outdate(args.svg.as_deref());
    if let Some(items) = args.census {
        let limits = Limits::with_default_time(&args.solve.limits, TimeLimit(None));
        return Census { items }.run(&args.solve, &limits);
    }
    let limits = Limits::new(&args.solve.limits).within(&args.anytime);
    if !args.genomes.is_empty() {
        let (shared_genes, min_genes) = (args.genes.shared_genes, args.genes.min_genes);
        let comparison = Comparison { settings: args.settings(), shared_genes, min_genes };
        let (files, lists_genes) = (&args.genomes, args.genes.list_genes);
        let request = Request { files, comparison, lists_genes, exports: exports(args)? };
        return request.run(&args.solve, &limits);
    }
    args.run(&args.solve, &limits)
}

/// A judge file, or one list.
impl Job for &BookArgs {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result {
        batch(self, self.settings())?.answer(args, limits)
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result {
        let saved = if self.order.is_some() { saved::cases(&answers)? } else { Vec::new() };
        let saved = saved.first().map(|saved| saved.settings).unwrap_or_default();
        batch(self, self.settings().with_saved(saved)?)?.check(answers, args, limits)
    }
}

fn batch(args: &BookArgs, settings: Settings) -> Result<Batch<'static, Book>> {
    let cases = match &args.order {
        Some(order) => case::from_options(read_lists(order, args.target.as_deref(), settings)?),
        None => case::from_judge_file(args.file.as_deref(), args.solve.strict)?,
    };
    Ok(Batch { cases, exports: exports(args)? })
}

fn exports(args: &BookArgs) -> Result<Vec<Export<Book>>> {
    Ok(Vec::from_iter(Export::drawing(args.svg.as_deref(), drawing::draw)?))
}

fn read_lists(order: &str, target: Option<&str>, settings: Settings) -> Result<Instance> {
    let instance = Instance::from_lists(order, target);
    let instance = instance.map_err(|error| match error {
        ListError::Order(error) => Failure::input("--order", &error),
        ListError::Target(error) => Failure::input("--target", &error),
        other => Failure::new(other),
    })?;
    let instance =
        if settings.is_circular() == Some(true) { instance.circular() } else { instance };
    let instance = instance.with_moves(settings.moves());
    match Reason::against(&instance) {
        Some(reason) => Err(Failure::new(reason).with_remedy(
            "give `--moves reversal` or `--moves reversal,transposition`, or leave the signs out",
        )),
        None => Ok(instance),
    }
}
