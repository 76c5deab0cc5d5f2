//! Plans in the formats that planners write.

mod cursor;
mod paths;
#[cfg(test)]
mod tests;
mod tracker;
mod visualizer;

use grid_core::Position;

use super::yaml;
use crate::ghosts::{Instance, Solution};
use crate::{InputError, Invalid};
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
    routes: PlanContents,
    /// How many agents the file says that there are.
    declared: Option<usize>,
    scenario: Option<String>,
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
    /// The CSV of the MAPF Tracker, with a plan in each row.
    Tracker,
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
    pub fn parse(text: &str, memory: usize) -> Option<Result<Vec<Self>, InputError>> {
        // A plan is held as written, and again as a solution.
        let most = MOST_POSITIONS.min(memory / (2 * size_of::<Position>()));
        let plan = if let Some(table) = tracker::find_table(text) {
            return Some(tracker::read(table, most));
        } else if yaml::is_schedule(text) {
            yaml::read_schedule(text, most).map(|paths| Self::of_paths(PlanFormat::Schedule, paths))
        } else if paths::recognises(text) {
            paths::read(text).map(|paths| Self::of_paths(PlanFormat::Paths, paths))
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

    /// A planner that failed for an agent leaves its path empty.
    fn of_paths(format: PlanFormat, paths: Vec<Vec<Position>>) -> Self {
        let declared = Some(paths.len()).filter(|&agents| agents > 0);
        let is_whole = declared.is_some() && !paths.iter().any(Vec::is_empty);
        let routes = if is_whole { PlanContents::Paths(paths) } else { PlanContents::Absent };
        Self { format, routes, declared, scenario: None }
    }

    /// The format that it was written in.
    pub fn format(&self) -> PlanFormat {
        self.format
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
        let mut paths = match &self.routes {
            PlanContents::Absent => return Ok(None),
            PlanContents::Paths(paths) => paths.clone(),
            PlanContents::Moves(moves) => moves.paths(instance)?,
        };
        let length = longest(&paths);
        paths.iter_mut().for_each(|path| path.resize(length, path[path.len() - 1]));
        Ok(Some(Solution::new(paths)))
    }
}

fn longest(paths: &[Vec<Position>]) -> usize {
    paths.iter().map(Vec::len).max().unwrap_or(0)
}
