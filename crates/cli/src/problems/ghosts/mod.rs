//! `fewest ghosts`.

mod args;
mod drawing;
mod present;
mod scenario;
mod settings;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use solvers::Problem;
use solvers::ghosts::{Ghosts, Solution};

pub use args::GhostsArgs;
use scenario::Benchmark;
use settings::Settings;

use crate::args::SolveArgs;
use crate::case::{self, Case, Stream};
use crate::check::{self, Answers, Saved};
use crate::io::Failure;
use crate::job::{Batch, Job};
use crate::report::Export;
use crate::run::Limits;

pub fn run(args: &GhostsArgs) -> Result<(), Failure> {
    args.run(&args.solve, &Limits::new(&args.solve.limits).within(&args.anytime))
}

/// What a saved answer says of its instance.
#[derive(Deserialize)]
struct SavedCase {
    case: u64,
    agents: Option<u64>,
    #[serde(flatten)]
    settings: Settings,
    /// Named so that it is skipped, and not kept for the flattened fields.
    #[serde(rename = "paths")]
    _paths: Option<IgnoredAny>,
}

impl Job for &GhostsArgs {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let cases = cases(self, BTreeMap::new(), BTreeMap::new())?;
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
            let counts = BTreeMap::from([(number, plan.paths().len() as u64)]);
            let cases = cases(self, counts, BTreeMap::new())?;
            let cases = case::single(case::select(cases, args.case)?, "a plan")?;
            let saved = BTreeMap::from([(number, Saved::Solution(plan))]);
            return check::saved(cases, saved, args, limits);
        }
        let (mut counts, mut settings) = (BTreeMap::new(), BTreeMap::new());
        if answers.is_json() {
            for saved in answers.objects::<SavedCase>(Ghosts::NAME)? {
                counts.extend(saved.agents.map(|agents| (saved.case, agents)));
                settings.insert(saved.case, self.settings.with_saved(saved.settings, saved.case)?);
            }
        }
        check::run(cases(self, counts, settings)?, &answers, args, limits)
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

/// `counts` holds a scenario's agent count for each case, unless `--agents` does, and `saved` the
/// settings of those cases that do not take the options'.
fn cases(
    args: &GhostsArgs,
    mut counts: BTreeMap<u64, u64>,
    saved: BTreeMap<u64, Settings>,
) -> Result<Stream<'static, Ghosts>, Failure> {
    if !args.agents.is_empty() {
        counts = (1..).zip(args.agents.iter().copied()).collect();
    }
    let cases = match &args.scen {
        Some(scenario) => Benchmark::open(scenario, args.map.as_deref())?.cases(counts),
        None => case::from_judge_file(args.file.as_deref())?,
    };
    let options = args.settings;
    Ok(Box::new(cases.map(move |case| {
        let case = case?;
        let settings = saved.get(&case.number).unwrap_or(&options);
        Ok(Case { instance: settings.apply(case.instance)?, ..case })
    })))
}
