//! `fewest ghosts`.

use std::collections::BTreeMap;

use solvers::Problem;
use solvers::ghosts::{Ghosts, Solution};

use super::scenario::Benchmark;
use crate::answer::{self, Export};
use crate::args::GhostsArgs;
use crate::case::{self, Stream};
use crate::check::{self, Answers, Saved};
use crate::failure::Failure;
use crate::present::Record;
use crate::svg;

pub fn run(args: &GhostsArgs) -> Result<(), Failure> {
    let Some(path) = &args.solve.check else { return solve(args) };
    let answers = Answers::open(path)?;
    if answers.is_plan() {
        return check_plan(&answers, args);
    }
    // Saved answers to a scenario say how many agents each of its cases has.
    let mut counts = BTreeMap::new();
    if answers.is_json() && args.scen.is_some() {
        let records: Vec<Record> = answers.objects(Ghosts::NAME)?;
        counts.extend(records.iter().filter_map(|record| Some((record.case, record.agents?))));
    }
    check::run(cases(args, counts)?, answers, &args.solve)
}

fn solve(args: &GhostsArgs) -> Result<(), Failure> {
    let mut exports: Vec<Export<'_, Ghosts>> = Vec::new();
    if let Some(path) = &args.plan {
        exports.push(Export { option: "--plan", path, render: |_, solution| solution.to_plan() });
    }
    if let Some(path) = &args.svg {
        exports.push(Export { option: "--svg", path, render: svg::ghosts });
    }
    answer::run(cases(args, BTreeMap::new())?, &args.solve, &exports)
}

fn check_plan(answers: &Answers, args: &GhostsArgs) -> Result<(), Failure> {
    let plan = Solution::from_plan(answers.text.as_bytes())
        .map_err(|error| Failure::input(&answers.name, &error))?;
    let number = args.solve.case.unwrap_or(1);
    let cases = cases(args, BTreeMap::from([(number, plan.paths().len() as u64)]))?;
    let cases = case::single(case::select(cases, args.solve.case)?, "a plan")?;
    check::saved(cases, BTreeMap::from([(number, Saved::solution(plan))]), &args.solve)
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
