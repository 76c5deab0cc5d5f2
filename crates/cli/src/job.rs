//! The one place that decides between answering and `--check`, and the usual way to do each.

use std::time::Instant;

use solvers::Budget;

use crate::args::SolveArgs;
use crate::case::{self, Case, Presented, Solved, Stream};
use crate::check::{self, Answers};
use crate::io::{Failure, console};
use crate::report::{self, Export, Record};
use crate::run::{self, Limits};

/// Questions that a command has been given.
pub trait Job: Sized {
    /// Prints our answers.
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure>;

    /// Judges somebody else's.
    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result<(), Failure>;

    /// Does whichever the options ask.
    fn run(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        match &args.check {
            Some(path) => self.check(Answers::open(path)?, args, limits),
            None => self.answer(args, limits),
        }
    }
}

/// Cases that get an answer each, and the files to make of one.
pub struct Batch<'a, P: Presented> {
    pub cases: Stream<'a, P>,
    pub exports: Vec<Export<P>>,
}

impl<P: Presented> Job for Batch<'_, P> {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let mut cases = case::select(self.cases, args.case)?;
        if let Some(export) = self.exports.first() {
            cases = case::single(cases, export.option)?;
        }
        let solve = |solver: &mut P, case: Case<P>, budget: &Budget| {
            let start = args.json.then(Instant::now);
            (Solved::new(solver, case, budget), start.map(|start| start.elapsed()))
        };
        // An export to standard output has it to itself.
        let prints_answers = !self.exports.iter().any(Export::is_standard_output);
        let mut line = String::new();
        run::each_case(cases, limits, solve, |(solved, json_time)| {
            line.clear();
            match json_time {
                Some(time) => line = report::json_line(&Record::new(&solved, time)),
                None => report::answer_line(&solved, &mut line),
            }
            line.push('\n');
            if args.show {
                line += &(report::show(&solved) + "\n");
            }
            if prints_answers {
                console::print(&line);
            }
            limits.note(&solved);
            self.exports.iter().for_each(|export| export.write(&solved));
        })
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        check::run(self.cases, &answers, args, limits)
    }
}
