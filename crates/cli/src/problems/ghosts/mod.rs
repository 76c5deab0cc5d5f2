//! `fewest ghosts`.

mod args;
mod drawing;
mod present;
mod scenario;

use std::collections::BTreeMap;

use serde::Deserialize;
use solvers::Problem;
use solvers::ghosts::{Ghosts, Solution};

pub use args::GhostsArgs;
use scenario::Benchmark;

use crate::args::SolveArgs;
use crate::case::{self, Stream};
use crate::check::{self, Answers, Saved};
use crate::io::Failure;
use crate::job::{Batch, Job};
use crate::report::Export;
use crate::run::Limits;

pub fn run(args: &GhostsArgs) -> Result<(), Failure> {
    args.run(&args.solve, &Limits::new(&args.solve.limits).within(&args.anytime))
}

/// How many agents a saved answer to a scenario has.
#[derive(Deserialize)]
struct SavedCount {
    case: u64,
    agents: Option<u64>,
}

impl Job for &GhostsArgs {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let cases = cases(self, BTreeMap::new())?;
        let plan =
            Export::new("--plan", self.plan.as_deref(), |_, plan: &Solution| plan.to_plan())?;
        let svg = Export::new("--svg", self.svg.as_deref(), drawing::draw)?;
        Batch { cases, exports: plan.into_iter().chain(svg).collect() }.answer(args, limits)
    }

    fn check(self, answers: Answers, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        if is_plan(&answers) {
            let plan = Solution::from_plan(answers.text.as_bytes())
                .map_err(|error| Failure::input(&answers.name, &error))?;
            let number = args.case.unwrap_or(1);
            let cases = cases(self, BTreeMap::from([(number, plan.paths().len() as u64)]))?;
            let cases = case::single(case::select(cases, args.case)?, "a plan")?;
            let saved = BTreeMap::from([(number, Saved::Solution(plan))]);
            return check::saved(cases, saved, args, limits);
        }
        let mut counts = BTreeMap::new();
        if answers.is_json() && self.scen.is_some() {
            let saved: Vec<SavedCount> = answers.objects(Ghosts::NAME)?;
            counts.extend(saved.iter().filter_map(|saved| Some((saved.case, saved.agents?))));
        }
        check::run(cases(self, counts)?, &answers, args, limits)
    }
}

/// Whether a line starts as a step of a visualiser's plan does: `0:(`.
fn is_plan(answers: &Answers) -> bool {
    let is_step = |line: &str| {
        let (step, rest) = line.split_once(':')?;
        Some(step.trim().parse::<u64>().is_ok() && rest.trim_start().starts_with('('))
    };
    !answers.is_json() && answers.text.lines().any(|line| is_step(line) == Some(true))
}

/// `counts` holds a scenario's agent count for each case, unless `--agents` does.
fn cases(
    args: &GhostsArgs,
    mut counts: BTreeMap<u64, u64>,
) -> Result<Stream<'static, Ghosts>, Failure> {
    let Some(scenario) = &args.scen else { return case::from_judge_file(args.file.as_deref()) };
    if !args.agents.is_empty() {
        counts = (1..).zip(args.agents.iter().copied()).collect();
    }
    Ok(Benchmark::open(scenario, args.map.as_deref())?.cases(counts))
}
