//! Solves cases and prints their answers, or hands over to `--check`.

use std::path::Path;
use std::time::Instant;

use solvers::{Budget, Problem};

use crate::args::SolveArgs;
use crate::case::{self, Case, Stream};
use crate::check;
use crate::failure::Failure;
use crate::io::{Target, console};
use crate::present::{self, Presented, Record};
use crate::run::{self, Limits};
use crate::solved::Solved;

/// A file to be made from the solution of one case.
pub struct Export<'a, P: Problem> {
    pub option: &'static str,
    pub path: &'a Path,
    pub render: fn(&P::Instance, &P::Solution) -> String,
}

impl<P: Problem> Export<'_, P> {
    /// A failure is reported at once, so that the other exports are still written.
    fn write(&self, target: &Target<'_>, solved: &Solved<P>) {
        let Some(solution) = solved.outcome.best() else {
            let path = self.path.display();
            return console::note(format!("with no solution, {path} is not written"));
        };
        if let Err(failure) = target.write(&(self.render)(&solved.case.instance, solution)) {
            console::report(&failure);
        }
    }
}

/// Does what the options ask with these cases.
pub fn run<P: Presented>(
    cases: Stream<'_, P>,
    args: &SolveArgs,
    exports: &[Export<'_, P>],
) -> Result<(), Failure> {
    match &args.check {
        Some(answers) => check::run(cases, check::Answers::open(answers)?, args),
        None => print(cases, args, exports),
    }
}

fn print<P: Presented>(
    cases: Stream<'_, P>,
    args: &SolveArgs,
    exports: &[Export<'_, P>],
) -> Result<(), Failure> {
    let targets = exports.iter().map(|export| Target::new(export.option, export.path));
    let targets: Vec<Target<'_>> = targets.collect::<Result<_, _>>()?;
    let mut cases = case::select(cases, args.case)?;
    if let Some(export) = exports.first() {
        cases = case::single(cases, export.option)?;
    }
    let limits = Limits::new(&args.limits);
    let solve = |solver: &mut P, case: Case<P>, budget: &Budget| {
        let start = args.json.then(Instant::now);
        (Solved::new(solver, case, budget), start.map(|start| start.elapsed()))
    };
    // An export to standard output has it to itself.
    let prints_answers = !targets.iter().any(Target::is_standard_output);
    let mut line = String::new();
    run::each_case(cases, &limits, solve, |(solved, json_time)| {
        line.clear();
        match json_time {
            Some(time) => line = Record::new(&solved, time).to_line(),
            None => present::answer_line(&solved, &mut line),
        }
        line.push('\n');
        if args.show {
            line += &(present::show(&solved) + "\n");
        }
        if prints_answers {
            console::print(&line);
        }
        solved.note_limit(&limits);
        for (export, target) in exports.iter().zip(&targets) {
            export.write(target, &solved);
        }
    })
}
