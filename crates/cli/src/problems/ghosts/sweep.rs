//! The cases of `--scen`: some agents of each of several scenarios, which are read as needed.

use std::collections::HashSet;
use std::path::PathBuf;

use solvers::ghosts::Ghosts;

use super::Cases;
use super::args::GhostsArgs;
use super::present::ScenarioCase;
use super::scenario::{Maps, ScenarioFile};
use crate::case::{self, Case, Origin};
use crate::io::{self, Result, console};

pub struct Sweep {
    paths: Vec<PathBuf>,
    names: Vec<String>,
    maps: Maps,
    open: Option<(usize, ScenarioFile)>,
    /// A bad scenario is reported, and the others still run. That takes records, which say what
    /// they answer: a plain answer would stand on the wrong line.
    goes_on: bool,
    /// Whether agents may share a goal, until the settings of their case say otherwise.
    pub shares_goals: bool,
    shared_goal_remedy: String,
}

/// A case to be made.
#[derive(Clone, Copy)]
pub struct Point {
    pub number: u64,
    /// The scenario's place in `--scen`.
    pub scenario: usize,
    /// `None` for all.
    pub agents: Option<u64>,
}

impl Sweep {
    pub fn new(args: &GhostsArgs) -> Self {
        args.scen.iter().for_each(|path| io::protect(path));
        let distinct: HashSet<_> = args.scen.iter().collect();
        let file_names: HashSet<_> = args.scen.iter().map(|path| path.file_name()).collect();
        let name = |path: &PathBuf| match path.file_name() {
            Some(name) if file_names.len() == distinct.len() => name.display().to_string(),
            _ => path.display().to_string(),
        };
        Self {
            paths: args.scen.clone(),
            names: args.scen.iter().map(name).collect(),
            maps: Maps::new(args.map.clone()),
            open: None,
            goes_on: (args.solve.wants_records() || args.tracker.is_some())
                && args.solve.case.is_none(),
            shares_goals: args.settings.disappear_at_goal,
            shared_goal_remedy: args.shared_goal_remedy(),
        }
    }

    /// What the cases of a scenario call it.
    pub fn name(&self, scenario: usize) -> &str {
        &self.names[scenario]
    }

    /// The place of the scenario that a record's `scenario` names.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    /// The place of the scenario whose file has this name before its extension.
    pub fn find_stem(&self, stem: &str) -> Option<usize> {
        self.paths.iter().position(|path| path.file_stem().is_some_and(|own| own == stem))
    }

    pub fn file(&mut self, scenario: usize) -> Result<&ScenarioFile> {
        let open = match self.open.take().filter(|&(open, _)| open == scenario) {
            Some(open) => open,
            None => (scenario, ScenarioFile::open(&self.paths[scenario], &mut self.maps)?),
        };
        Ok(&self.open.insert(open).1)
    }

    /// Every scenario at every count of `--agents`.
    pub fn all(self, args: &GhostsArgs) -> Cases {
        let counts = args.agent_counts();
        let each = counts.len().max(1);
        let numbers = case::numbers((self.paths.len() * each) as u64, args.solve.case);
        self.cases(numbers.map(move |number| {
            let index = number as usize - 1;
            Point { number, scenario: index / each, agents: counts.get(index % each).copied() }
        }))
    }

    pub fn cases(mut self, points: impl Iterator<Item = Point> + 'static) -> Cases {
        // The scenario that last failed, and from how many agents on.
        let mut failed = None;
        Box::new(points.filter_map(move |point| {
            if failed.is_some_and(|(bad, from)| bad == point.scenario && point.agents >= from) {
                return None;
            }
            match self.case(point) {
                Err(failure) if self.goes_on && self.paths.len() > 1 => {
                    console::report(&failure);
                    failed = Some((point.scenario, self.open.as_ref().and(point.agents)));
                    None
                }
                case => Some(case),
            }
        }))
    }

    fn case(&mut self, point: Point) -> Result<Case<Ghosts>> {
        let scenario = self.names[point.scenario].clone();
        let (is_one_of_several, shares_goals) = (self.paths.len() > 1, self.shares_goals);
        let remedy = self.shared_goal_remedy.clone();
        let file = self.file(point.scenario)?;
        let all_agents = file.agent_count();
        let agents = point.agents.unwrap_or(all_agents);
        let name = ScenarioCase { scenario, agents, all_agents, is_one_of_several };
        let instance = file.instance(agents, shares_goals, &remedy)?;
        Ok(Case { number: point.number, instance, origin: Origin::Named(name) })
    }
}
