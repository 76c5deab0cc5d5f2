//! `fewest ghosts --check`: the answers say which cases they are for, unless the options do.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use solvers::Problem;
use solvers::ghosts::{Ghosts, Instance, PlanFormat, Solution, WrittenPlan};

use super::args::GhostsArgs;
use super::settings::Settings;
use super::sweep::{Point, Sweep};
use super::{Cases, with_settings};
use crate::case::{self, Claim, Presented, Solved};
use crate::check::{Answers, ByCase, Finding, Saved};
use crate::io::{self, Failure, Format, Result};

const FORMATS: &str = "--check reads a line of output for each case; saved --json; \
    plans for mapf-visualizer, as LaCAM writes them; the paths of EECBS, CBSH2-RTC and MAPF-LNS2; \
    the schedules of libMultiRobotPlanning; and the MAPF Tracker's CSV, JSON and YAML";

type Plans = BTreeMap<u64, WrittenPlan>;

/// What a saved answer says of its instance.
#[derive(Deserialize)]
pub struct SavedCase {
    pub case: u64,
    scenario: Option<String>,
    agents: Option<u64>,
    #[serde(flatten)]
    pub settings: Settings,
    /// Named so that they are skipped, and not kept for the flattened fields.
    #[serde(rename = "paths")]
    _paths: Option<IgnoredAny>,
    #[serde(rename = "certificate")]
    _certificate: Option<IgnoredAny>,
}

/// The plans, if the answers are a planner's file.
pub fn written_plans(answers: &Answers) -> Result<Option<Vec<WrittenPlan>>> {
    io::within_memory(|room| WrittenPlan::parse(&answers.text, room).transpose())
        .map_err(|error| Failure::input(&answers.name, &error))
}

/// The records in saved JSON, or none if the answers are plain output. Anything else may be a
/// valid plan that we cannot read, and must not be called wrong.
pub fn saved_cases(answers: &Answers, args: &GhostsArgs) -> Result<Vec<SavedCase>> {
    if answers.is_judge_output {
        return Ok(Vec::new());
    }
    if answers.is_json() && answers.text.contains("\"format\"") {
        return answers.objects(Ghosts::NAME);
    }
    let mut lines = answers.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_answer = |line: &str| {
        ["none", Ghosts::JUDGE_NONE].contains(&line) || Ghosts::read_answer(line).is_some()
    };
    // A contestant's program may print anything, but hardly nothing but lists.
    let is_list = |line: &str| line.contains(['(', '[', '{']) || line.contains("->");
    let is_output = match args.scen.is_empty() {
        true => lines.clone().any(is_answer) || !lines.any(is_list),
        false => lines.all(is_answer),
    };
    if is_output && !answers.is_json() {
        return Ok(Vec::new());
    }
    let start = &answers.text.as_bytes()[..answers.text.len().min(32 << 10)];
    if let Some(failure) = Format::SavedAnswers
        .mistaken(&answers.name, start, |found| !matches!(found, Format::Judge(_)))
    {
        return Err(failure);
    }
    Err(Failure::new(format!("{} is in no known format", answers.name)).with_remedy(FORMATS))
}

/// The cases of the scenarios that saved records answer.
pub fn sweep_of_saved(saved: &[SavedCase], args: &GhostsArgs) -> Result<Cases> {
    let mut sweep = Sweep::new(args);
    sweep.shares_goals |= saved.iter().any(|saved| saved.settings.disappear_at_goal);
    if !args.agents.is_empty() || saved.iter().all(|saved| saved.agents.is_none()) {
        refuse_other_order(saved, &sweep, args)?;
        return Ok(sweep.all(args));
    }
    let names: Vec<_> = saved.iter().map(|saved| saved.scenario.as_deref()).collect();
    let places = places(&names, args, |name| sweep.find(name))?;
    let mut points: Vec<Point> = (saved.iter().zip(places))
        .filter_map(|(saved, place)| {
            Some(Point { number: saved.case, scenario: place?, agents: saved.agents })
        })
        .collect();
    points.sort_by_key(|point| point.number);
    if args.solve.case.is_none() {
        // A scenario that has no record, as after a run that was cut short, is a case with no answer.
        let answered: HashSet<_> = points.iter().map(|point| &args.scen[point.scenario]).collect();
        let mut number = saved.iter().map(|saved| saved.case).max().unwrap_or(0);
        for scenario in (0..args.scen.len()).filter(|&at| !answered.contains(&args.scen[at])) {
            number = number.saturating_add(1);
            points.push(Point { number, scenario, agents: None });
        }
    }
    Ok(sweep.cases(points.into_iter()))
}

/// Where the options number the cases, a valid plan must not be replayed on another scenario.
fn refuse_other_order(saved: &[SavedCase], sweep: &Sweep, args: &GhostsArgs) -> Result {
    let each = args.agent_counts().len().max(1) as u64;
    for SavedCase { case, scenario, .. } in saved {
        if let Some(name) = scenario
            && let Some(named) = sweep.find(name)
            && let Some(path) = args.scen.get((case.saturating_sub(1) / each) as usize)
            && *path != args.scen[named]
            && args.solve.case.is_none_or(|chosen| chosen == *case)
        {
            let path = path.display();
            let cause = format!("the saved answer to case {case} is for {name}, not for {path}");
            return Err(Failure::new(cause).with_remedy("leave out --agents: the answers give it"));
        }
    }
    Ok(())
}

/// For each answer, the place in `--scen` of the scenario that it names, if that is there. With
/// one on each side the names need not agree, since a file may be renamed.
fn places(
    names: &[Option<&str>],
    args: &GhostsArgs,
    find: impl Fn(&str) -> Option<usize>,
) -> Result<Vec<Option<usize>>> {
    if args.scen.len() == 1 && names.iter().collect::<HashSet<_>>().len() == 1 {
        return Ok(vec![Some(0); names.len()]);
    }
    let places: Vec<_> = names.iter().map(|name| name.and_then(&find)).collect();
    match names.iter().flatten().next() {
        _ if places.iter().any(Option::is_some) => Ok(places),
        Some(name) => {
            Err(Failure::new(format!("the answers are for other scenarios, such as {name}"))
                .with_remedy("give --scen the files under the names that the answers use"))
        }
        None => Err(Failure::new("the answers do not say which of the scenarios they are for")
            .with_remedy("give --scen one file")),
    }
}

/// The cases that a planner's file answers, and its plans under their numbers.
pub fn match_plans(
    plans: Vec<WrittenPlan>,
    settings: Settings,
    file: String,
    args: &GhostsArgs,
) -> Result<(Cases, ByCase<Ghosts>)> {
    let (cases, plans) = match plans[0].format() {
        PlanFormat::Tracker if !args.scen.is_empty() => match_rows(plans, args)?,
        _ => match_one(plans, args)?,
    };
    let plans: BTreeMap<_, _> =
        plans.into_iter().map(|(case, plan)| (case, Arc::new(plan))).collect();
    let saved = plans.iter().map(|(&case, plan)| (case, Box::new(Arc::clone(plan)) as _)).collect();
    let whole = with_settings(cases, settings, BTreeMap::new()).map(move |case| {
        let case = case?;
        let checked =
            plans.get(&case.number).map_or(Ok(()), |plan| plan.check_whole(&case.instance));
        checked.map(|()| case).map_err(|error| Failure::input(&file, &error))
    });
    Ok((Box::new(whole), saved))
}

fn match_one(mut plans: Vec<WrittenPlan>, args: &GhostsArgs) -> Result<(Cases, Plans)> {
    let number = args.solve.case.unwrap_or(1);
    let plan = plans.remove(0);
    let mut sweep = Sweep::new(args);
    let cases = match args.scen.len() {
        _ if !plans.is_empty() => return Err(Failure::new("a table of plans needs --scen")),
        0 => case::from_judge_file(args.file.as_deref(), args.solve.strict)?,
        1 if args.agents.is_empty() => {
            // libMultiRobotPlanning has no way to take only some agents of an instance.
            let is_for_all = plan.format() == PlanFormat::Schedule && sweep.file(0)?.is_yaml();
            let all = sweep.file(0)?.agent_count();
            let agents = agents(&plan).filter(|_| !is_for_all).map(|agents| agents.min(all));
            sweep.cases([Point { number, scenario: 0, agents }].into_iter())
        }
        _ => sweep.all(args),
    };
    let cases = case::single(case::select(cases, args.solve.case)?, "a plan")?;
    Ok((cases, Plans::from([(number, plan)])))
}

/// A table may hold every scenario of a map. Without `--agents`, its rows for ours are the cases.
fn match_rows(rows: Vec<WrittenPlan>, args: &GhostsArgs) -> Result<(Cases, Plans)> {
    let sweep = Sweep::new(args);
    let counts = args.agent_counts();
    let names: Vec<_> = rows.iter().map(WrittenPlan::scenario).collect();
    let places = places(&names, args, |name| sweep.find_stem(name))?;
    let mut ours: Vec<(usize, Option<u64>, Option<WrittenPlan>)> = (places.into_iter().zip(rows))
        .filter_map(|(place, row)| Some((place?, agents(&row), Some(row))))
        .filter(|(_, agents, _)| counts.is_empty() || agents.is_some_and(|n| counts.contains(&n)))
        .collect();
    // What was asked for and has no row is a case with no answer.
    let answered: HashSet<_> =
        ours.iter().map(|&(scenario, agents, _)| (scenario, agents)).collect();
    for scenario in 0..args.scen.len() {
        let mut asked: Vec<_> = counts.iter().copied().map(Some).collect();
        if asked.is_empty() && !answered.iter().any(|&(other, _)| other == scenario) {
            asked.push(None);
        }
        asked.retain(|&agents| !answered.contains(&(scenario, agents)));
        ours.extend(asked.into_iter().map(|agents| (scenario, agents, None)));
    }
    ours.sort_by_key(|&(scenario, agents, _)| (scenario, agents));
    let mut points = Vec::new();
    let mut plans = Plans::new();
    for (number, (scenario, agents, row)) in (1..).zip(ours) {
        points.push(Point { number, scenario, agents });
        plans.extend(row.map(|row| (number, row)));
    }
    Ok((sweep.cases(points.into_iter()), plans))
}

fn agents(plan: &WrittenPlan) -> Option<u64> {
    plan.agent_count().map(|agents| agents as u64)
}

impl Saved<Ghosts> for Arc<WrittenPlan> {
    fn read(&self, instance: &Instance) -> Result<Claim<Solution>, Finding> {
        let solution = self.solution(instance).map_err(Finding::invalid)?;
        solution.map(Claim::Solution).ok_or(Finding::Unconfirmed("the file gives no plan".into()))
    }

    fn confirm(&self, _: &Instance, solution: &Solution) -> Result<(), String> {
        WrittenPlan::confirm(self, solution).map_err(|cause| cause.to_string())
    }

    fn confirm_by(&self, ours: &Solved<Ghosts>) -> Result<(), String> {
        WrittenPlan::confirm_by(self, &ours.case.instance, &ours.outcome)
            .map_err(|cause| cause.to_string())
    }

    fn has_figures(&self) -> bool {
        WrittenPlan::has_figures(self)
    }
}
