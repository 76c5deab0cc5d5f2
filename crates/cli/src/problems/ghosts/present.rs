//! How a plan and its case appear in records and verdicts.

use std::collections::HashSet;
use std::fmt::{self, Formatter};

use serde::{Deserialize, Serialize};
use solvers::ghosts::{Certificate, Ghosts, Grid, Instance, Objective, Position, Rules, Solution};

use super::paths::Paths;
use super::settings::Settings;
use super::show::show;
use crate::case::words::counted;
use crate::case::{Case, Checker, Loaded, Origin, Presented, Solved};

/// The first agents of a scenario.
#[derive(Clone, Serialize)]
pub struct ScenarioCase {
    /// The file's name, or its path if another has the same name.
    pub scenario: String,
    pub agents: u64,
    #[serde(skip)]
    pub all_agents: u64,
    #[serde(skip)]
    pub is_one_of_several: bool,
}

impl fmt::Display for ScenarioCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_one_of_several {
            write!(f, "{}, ", self.scenario)?;
        }
        write!(f, "{} of {}", self.agents, counted(self.all_agents, "agent"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlanFields {
    #[serde(flatten, skip_deserializing)]
    settings: Option<Settings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Paths>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum_of_costs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
}

impl Presented for Ghosts {
    type Name = ScenarioCase;
    type Fields = PlanFields;

    const NAME_COLUMNS: &'static [&'static str] = &["scenario", "agents"];
    const COLUMNS: &'static [&'static str] = &[
        "sum_of_costs",
        "objective",
        "no_following",
        "anonymous",
        "disappear_at_goal",
        "distance",
    ];
    const SETTING_COLUMNS: &'static [&'static str] =
        &["objective", "no_following", "anonymous", "disappear_at_goal"];
    const UNIT: &'static str = "step";
    const JUDGE_NONE: &'static str = "-1";
    const CHECKER: Option<Checker<Instance>> = Some(Certificate::check);

    fn certificate(solved: &Solved<Self>) -> Option<&Certificate> {
        Certificate::of(&solved.outcome).filter(|_| solved.case.instance.wants_certificate())
    }

    fn bytes(instance: &Instance) -> usize {
        let roadmap = instance.roadmap().map(|it| 96 * it.vertex_count() + 8 * it.edges().len());
        roadmap.unwrap_or_else(|| grid_bytes(instance.grid())) + 2 * size_of_val(instance.starts())
    }

    fn solution_bytes(solution: &Solution) -> usize {
        solution.paths().iter().map(|path| size_of_val(&path[..])).sum()
    }

    fn terms(instance: &Instance) -> Option<String> {
        let rules = instance.rules();
        let terms = [
            Some(Self::cost_name(instance).unwrap_or("makespan")),
            (!rules.allows_following()).then_some("no following"),
            rules.is_anonymous().then_some("anonymous"),
            rules.disappears_at_goal().then_some("disappear at goal"),
        ];
        Some(terms.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    /// Only the statement's own problem goes without saying.
    fn is_always_named(Case { instance, origin, .. }: &Case<Self>) -> bool {
        !matches!(origin, Origin::Judge)
            || instance.objective() != Objective::Makespan
            || instance.rules() != Rules::default()
    }

    fn cost_name(instance: &Instance) -> Option<&'static str> {
        (instance.objective() == Objective::SumOfCosts).then_some("sum of costs")
    }

    fn show(instance: &Instance, solution: &Solution, f: &mut Formatter) -> fmt::Result {
        show(instance, solution, f)
    }

    fn summary(instance: &Instance, solution: Option<&Solution>) -> PlanFields {
        let settings = Some(Settings::of(instance));
        PlanFields {
            settings,
            paths: None,
            sum_of_costs: solution.map(Solution::sum_of_costs),
            distance: solution.map(Solution::distance),
        }
    }

    fn figures(fields: &PlanFields) -> Vec<(&'static str, Option<u64>)> {
        vec![("sum_of_costs", fields.sum_of_costs), ("distance", fields.distance)]
    }

    fn save(instance: &Instance, solution: &Solution, fields: &mut PlanFields) {
        fields.paths = Some(Paths::of(instance, solution));
    }

    fn load(instance: &Instance, fields: &PlanFields, length: Option<u64>) -> Loaded<Solution> {
        let Some(paths) = &fields.paths else { return Ok(None) };
        let mut paths = paths.positions(instance)?;
        // Idle steps at the end need not be counted in `length`.
        let times = length.map_or(usize::MAX, |steps| (steps as usize).saturating_add(1));
        if paths.iter().all(|path| {
            path.len() >= times && path[times - 1..].windows(2).all(|step| step[0] == step[1])
        }) {
            paths.iter_mut().for_each(|path| path.truncate(times));
        }
        Ok(Some(Solution::new(paths)))
    }
}

/// Each agent's goal. An anonymous agent's is the one that it ends on, and if a faulty plan leaves
/// it on none, one that is left over.
pub fn goals(instance: &Instance, paths: &[Vec<Position>]) -> Vec<Position> {
    if !instance.rules().is_anonymous() {
        return instance.goals().to_vec();
    }
    let mut free: HashSet<_> = instance.goals().iter().collect();
    let ends = (0..instance.agent_count()).map(|agent| paths.get(agent)?.last());
    let taken: Vec<_> = ends.map(|end| free.take(end?)).collect();
    let mut left = instance.goals().iter().filter(|goal| free.contains(goal));
    taken.into_iter().filter_map(|goal| goal.or_else(|| left.next())).copied().collect()
}

pub fn grid_bytes(grid: &Grid) -> usize {
    grid.width() as usize * grid.height() as usize * 11 / 8 + 4 * grid.cell_count()
}
