//! Plans in the formats that planners write.

mod cursor;
mod figures;
mod paths;
#[cfg(test)]
mod tests;
mod tracker;
mod visualizer;

use grid_core::Position;
use state_space::{Outcome, Verdict};

use super::yaml;
use crate::ghosts::{Ghosts, Instance, Objective, Reason, Solution};
use crate::input::Result;
use crate::{InputError, Invalid, Problem};
use figures::{Figure, Kind, Measure};
use tracker::MoveLines;

/// The most positions in a plan, whatever the memory: a few bytes of text can ask for any number.
const MOST_POSITIONS: usize = 1 << 27;

/// A plan as some planner wrote it. It is not verified.
///
/// ```
/// use solvers::ghosts::WrittenPlan;
///
/// let plans = WrittenPlan::parse("Agent 0: (0,0)->(0,1)->\n", usize::MAX).unwrap()?;
/// assert_eq!(plans[0].agent_count(), Some(1));
/// assert!(WrittenPlan::parse("4\n", usize::MAX).is_none());
/// # Ok::<(), solvers::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrittenPlan {
    format: PlanFormat,
    objective: Objective,
    routes: PlanContents,
    /// On a roadmap, the names that the `x` of its positions number.
    names: Vec<String>,
    /// How many agents the file says that there are.
    declared: Option<usize>,
    scenario: Option<String>,
    figures: Vec<Figure>,
    /// The number of the last line, if it has no line end and may have lost positions.
    open_line: Option<usize>,
}

/// The formats of plans that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanFormat {
    /// A line for each time, as mapf-visualizer reads it, and LaCAM and PIBT write it.
    Visualizer,
    /// A line for each agent, in rows and columns, as EECBS, CBSH2-RTC and MAPF-LNS2 write it.
    Paths,
    /// The YAML of libMultiRobotPlanning.
    Schedule,
    /// The CSV, JSON or YAML of the MAPF Tracker, with a plan in each row or object.
    Tracker,
}

impl PlanFormat {
    /// What the planners that write it minimise, unless they are told otherwise.
    pub fn objective(self) -> Objective {
        match self {
            Self::Visualizer => Objective::Makespan,
            Self::Paths | Self::Schedule | Self::Tracker => Objective::SumOfCosts,
        }
    }
}

#[derive(Clone, Debug)]
enum PlanContents {
    /// The planner found none.
    Absent,
    Paths(Vec<Vec<Position>>),
    Moves(MoveLines),
}

impl WrittenPlan {
    /// The plans in a file's text, of which there is at least one; or `None` if it is in no known
    /// format. A plan that would take more than `memory` bytes is refused.
    pub fn parse(text: &str, memory: usize) -> Option<Result<Vec<Self>>> {
        let mut plans = Self::parse_whole(text, memory)?;
        // A closing bracket or quote shows that nothing was lost.
        if let Ok([.., last]) = plans.as_deref_mut()
            && !text.ends_with(['\n', '}', ']', '"'])
        {
            last.open_line = Some(text.lines().count());
        }
        Some(plans)
    }

    fn parse_whole(text: &str, memory: usize) -> Option<Result<Vec<Self>>> {
        // A plan is held as written, and again as a solution.
        let most = MOST_POSITIONS.min(memory / (2 * size_of::<Position>()));
        let plan = if yaml::has_key(text, "schedule")
            || ["statistics", "success"].iter().all(|key| yaml::has_key(text, key))
        {
            Self::of_schedule(text, most)
        } else if let Some(plans) = tracker::read(text, most) {
            return Some(plans);
        } else if paths::recognises(text) {
            paths::read(text)
        } else if visualizer::recognises(text) {
            visualizer::read(text.as_bytes())
        } else {
            return None;
        };
        Some(plan.and_then(|plan| match &plan.routes {
            PlanContents::Paths(paths) if paths.len().saturating_mul(longest(paths)) > most => {
                Err(InputError::too_large(1, "the plan"))
            }
            _ => Ok(vec![plan]),
        }))
    }

    fn new(format: PlanFormat, routes: PlanContents) -> Self {
        let (names, declared, scenario, figures, open_line) = Default::default();
        Self {
            format,
            objective: format.objective(),
            routes,
            names,
            declared,
            scenario,
            figures,
            open_line,
        }
    }

    fn of_schedule(text: &str, most_positions: usize) -> Result<Self> {
        let schedule = yaml::read_schedule(text, most_positions)?;
        let mut plan =
            Self { names: schedule.names, ..Self::of_paths(PlanFormat::Schedule, schedule.paths) };
        plan.objective = schedule.objective.unwrap_or(plan.objective);
        for (key, measure, value) in [
            ("cost", Measure::SumOfCosts, schedule.cost),
            ("makespan", Measure::Makespan, schedule.makespan),
        ] {
            let figure = |value| Figure { key, measure, kind: Kind::Cost, value };
            plan.figures.extend(value.filter(|_| plan.moved().is_some()).map(figure));
        }
        Ok(plan)
    }

    /// A planner that failed for an agent leaves its path empty.
    fn of_paths(format: PlanFormat, paths: Vec<Vec<Position>>) -> Self {
        let declared = Some(paths.len()).filter(|&agents| agents > 0);
        let is_whole = declared.is_some() && !paths.iter().any(Vec::is_empty);
        let routes = if is_whole { PlanContents::Paths(paths) } else { PlanContents::Absent };
        Self { declared, ..Self::new(format, routes) }
    }

    /// The format that it was written in.
    pub fn format(&self) -> PlanFormat {
        self.format
    }

    /// What the file says that its planner minimised, or else [what is usual](PlanFormat::objective).
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// How many agents it is for: as many as the file says, or else as it moves.
    pub fn agent_count(&self) -> Option<usize> {
        self.declared.or(self.moved())
    }

    /// The name of its scenario's file, without the extension, if it gives one.
    pub fn scenario(&self) -> Option<&str> {
        self.scenario.as_deref()
    }

    fn moved(&self) -> Option<usize> {
        match &self.routes {
            PlanContents::Absent => None,
            PlanContents::Paths(paths) => Some(paths.len()),
            PlanContents::Moves(moves) => Some(moves.agent_count()),
        }
    }

    /// The plan for `instance`, or `None` if the planner found none. An agent whose path ends
    /// early stays at its end. It is an error if the file contradicts itself.
    pub fn solution(&self, instance: &Instance) -> Result<Option<Solution>, Invalid> {
        if let Some((said, moved)) = self.declared.zip(self.moved()).filter(|(a, b)| a != b) {
            let cause = format!("it gives the number of agents as {said}, but moves {moved}");
            return Err(Invalid::new(cause));
        }
        match &self.routes {
            PlanContents::Absent => figures::confirm_each_other(&self.figures).map(|()| None),
            _ if self.names.is_empty() == instance.roadmap().is_some() => {
                Err(Invalid::new(match instance.roadmap() {
                    Some(_) => "it moves on a grid, but the instance is a roadmap",
                    None => "it moves on a roadmap, but the instance is a grid",
                }))
            }
            PlanContents::Paths(paths) => {
                let mut paths = paths.clone();
                if let Some(roadmap) = instance.roadmap() {
                    let vertices: Vec<Position> = self
                        .names
                        .iter()
                        .map(|name| roadmap.find(name))
                        .collect::<Result<_, _>>()?;
                    paths
                        .iter_mut()
                        .flatten()
                        .for_each(|place| *place = vertices[place.x as usize]);
                }
                Ok(Some(at_rest(paths)))
            }
            PlanContents::Moves(moves) => moves.solution(instance).map(Some),
        }
    }

    /// Refuses a file that ends inside a line, before the last of its agents is on a goal. It may be
    /// what is left of a valid plan.
    pub fn check_whole(&self, instance: &Instance) -> Result {
        let Some(line) = self.open_line else { return Ok(()) };
        let Ok(Some(plan)) = self.solution(instance) else { return Ok(()) };
        let agent = plan.paths().len() - 1;
        let goals = instance.goals();
        let end = plan.paths()[agent].last();
        let is_home = match instance.rules().is_anonymous() {
            true => goals.iter().any(|goal| end == Some(goal)),
            false => goals.get(agent).is_none_or(|goal| end == Some(goal)),
        };
        // A later line for a time has been held to the length of the first.
        let is_counted = self.format == PlanFormat::Visualizer && plan.steps() > 0;
        if is_home || is_counted { Ok(()) } else { Err(cut_short(line)) }
    }

    /// Holds the costs and the bounds that the file states against its own
    /// [`solution`](Self::solution).
    pub fn confirm(&self, solution: &Solution) -> Result<(), Invalid> {
        let written_sum = match (&self.routes, self.format) {
            // The Tracker takes an empty line for one wait.
            (PlanContents::Moves(moves), _) => {
                Some(moves.lengths().map(|steps| steps.max(1)).sum())
            }
            (PlanContents::Paths(paths), PlanFormat::Schedule) => {
                Some(paths.iter().map(|path| path.len() - 1).sum::<usize>())
            }
            _ => None,
        };
        self.figures.iter().try_for_each(|figure| match figure.measure {
            Measure::Makespan => figure.confirm(solution, Some(solution.steps())),
            Measure::SumOfCosts => figure.confirm(solution, written_sum.map(|sum| sum as u64)),
            Measure::SumOfLoss => figure.confirm(solution, None),
        })
    }

    /// Whether it states a cost or a bound.
    pub fn has_figures(&self) -> bool {
        !self.figures.is_empty()
    }

    /// Holds them against an outcome for `instance`: no bound may be above the plan found, nor a
    /// cost that comes without its plan below what was proved.
    pub fn confirm_by(
        &self,
        instance: &Instance,
        outcome: &Outcome<Solution, Reason>,
    ) -> Result<(), Invalid> {
        let least = match outcome.verdict() {
            Verdict::Optimal(plan) => Ghosts::cost(instance, plan),
            Verdict::Stopped { lower_bound, .. } => *lower_bound,
            Verdict::Unsolvable(_) => u64::MAX,
        };
        for &Figure { key, measure, kind, value } in &self.figures {
            let cause = match (kind, outcome.best().map(|plan| measure.of(plan))) {
                (Kind::LowerBound, Some(known)) if known < value => {
                    format!("our plan gives only {known}")
                }
                (Kind::Cost, _)
                    if self.moved().is_none()
                        && measure.is(instance.objective())
                        && value < least =>
                {
                    "it is proved that no plan costs so little".into()
                }
                _ => continue,
            };
            return Err(Invalid::new(format!("its `{key}` is {value}, but {cause}")));
        }
        Ok(())
    }
}

/// The plan in which an agent whose path ends early stays at its end.
fn at_rest(mut paths: Vec<Vec<Position>>) -> Solution {
    let length = longest(&paths);
    for path in &mut paths {
        path.reserve_exact(length - path.len());
        path.resize(length, path[path.len() - 1]);
    }
    Solution::new(paths)
}

fn cut_short(line: usize) -> InputError {
    InputError::at(line, 1, "the file ends inside this line, and seems to be cut short")
        .with_remedy("write the plan again; if it is whole, end it with a line feed")
}

fn longest(paths: &[Vec<Position>]) -> usize {
    paths.iter().map(Vec::len).max().unwrap_or(0)
}
