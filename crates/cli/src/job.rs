//! The one place that decides between answering and `--check`, and the usual way to do each.

use crate::args::SolveArgs;
use crate::case::{self, Presented, Solved, Stream};
use crate::check::{self, Answers};
use crate::io::{Result, console};
use crate::report::{self, Export, Record, Table};
use crate::run::{self, Limits, Worker};

/// Questions that a command has been given.
pub trait Job: Sized {
    /// Prints our answers.
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result;

    /// Judges somebody else's.
    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result;

    /// Does whichever the options ask.
    fn run(self, args: &SolveArgs, limits: &Limits) -> Result {
        let limits = &limits.timed(args.wants_records());
        match &args.check {
            Some(path) => self.check(Answers::open(path, args.strict)?, args, limits),
            None => self.answer(args, limits),
        }
    }
}

/// Cases that get an answer each, and the files to make of one.
pub struct Batch<'a, P: Presented> {
    pub cases: Stream<'a, P>,
    pub exports: Vec<Export<P>>,
}

impl<P: Presented> Batch<'_, P> {
    /// Prints the answers, which `solve` delivers in the order of their cases.
    pub fn answer_by(
        self,
        args: &SolveArgs,
        limits: &Limits,
        solve: impl FnOnce(Stream<P>, &mut (dyn FnMut(Solved<P>) + Send)) -> Result,
    ) -> Result {
        let mut cases = case::select(self.cases, args.case)?;
        if let Some(export) = self.exports.first() {
            cases = case::single(cases, export.option)?;
        }
        // An export to standard output has it to itself.
        let prints_answers = !self.exports.iter().any(Export::is_standard_output);
        let mut table = (prints_answers && args.csv).then(|| Table::new(Record::<P>::columns()));
        let mut line = String::new();
        solve(cases, &mut |solved| {
            if prints_answers && args.json {
                report::print_json(&Record::whole(&solved));
            } else if let Some(table) = &mut table {
                table.row(&Record::summary(&solved));
            } else if prints_answers {
                line.clear();
                report::answer_line(&solved, &mut line);
                line.push('\n');
                console::print(&line);
                if args.show {
                    console::display(format_args!("{}\n", report::show(&solved)));
                }
            }
            limits.note(&solved);
            for export in &self.exports {
                export.write(&solved.case, solved.outcome.best());
            }
        })?;
        table.iter_mut().for_each(Table::begin);
        Ok(())
    }
}

impl<P: Presented> Job for Batch<'_, P> {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result {
        let (cases, work): (_, fn(&mut Worker<P>, _) -> _) = match args.textbook {
            true => (
                case::for_textbook(case::select(self.cases, args.case)?),
                Worker::solve_by_textbook,
            ),
            false => (self.cases, Worker::solve),
        };
        let solve = |cases: Stream<P>, print: &mut (dyn FnMut(Solved<P>) + Send)| {
            run::each_case(cases, limits, work, print)
        };
        Self { cases, ..self }.answer_by(args, limits, solve)
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result {
        check::run(self.cases, &answers, None, args, limits)
    }
}
