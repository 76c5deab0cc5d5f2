//! A plan: under `schedule`, a list of states for each of `agent0`, `agent1` and so on. A state is
//! a time `t`, with `x` and `y` or with a vertex `v`.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use grid_core::Position;
use rustc_hash::FxHashMap;

use super::nodes::{Mark, Nodes, error_at};
use crate::ghosts::formats::whole_number;
use crate::ghosts::{Instance, Objective, Solution};
use crate::input::{InputError, Result, abridge};

pub struct Schedule {
    /// That of an agent for which the planner found none is empty.
    pub paths: Vec<Vec<Position>>,
    /// If the states are vertices, their names. The `x` of a position is then a place in this list.
    pub names: Vec<String>,
    /// What `statistics` says of the sum of costs and of the makespan.
    pub cost: Option<u64>,
    pub makespan: Option<u64>,
    /// What it says was minimised. Only our own files do.
    pub objective: Option<Objective>,
}

/// What the states so far have named.
#[derive(Default)]
struct States {
    has_squares: bool,
    numbers: FxHashMap<String, u32>,
}

impl States {
    fn vertex(&mut self, name: &str) -> Position {
        let next = self.numbers.len() as u32;
        let known = self.numbers.get(name).copied();
        Position::new(known.unwrap_or_else(|| *self.numbers.entry(name.into()).or_insert(next)), 0)
    }
}

impl Instance {
    /// A valid plan as libMultiRobotPlanning's `schedule`, in which each path ends at its arrival.
    /// With no plan, it says so.
    pub fn schedule<'a>(&'a self, plan: Option<&'a Solution>) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let Some(plan) = plan else { return f.write_str(Self::NO_SCHEDULE) };
            let (cost, makespan) = (plan.sum_of_costs(), plan.makespan());
            writeln!(f, "statistics:\n  success: true\n  cost: {cost}\n  makespan: {makespan}")?;
            writeln!(f, "  objective: {}\nschedule:", name(self.objective()))?;
            for (agent, (path, arrival)) in plan.paths().iter().zip(plan.arrivals()).enumerate() {
                writeln!(f, "  agent{agent}:")?;
                for (time, &place) in path.iter().enumerate().take(arrival as usize + 1) {
                    match self.roadmap().and_then(|roadmap| roadmap.name(place)) {
                        Some(name) => {
                            writeln!(f, "    - v: \"{}\"", fmt::from_fn(|f| escape(name, f)))?
                        }
                        None => writeln!(f, "    - x: {}\n      y: {}", place.x, place.y)?,
                    }
                    writeln!(f, "      t: {time}")?;
                }
            }
            Ok(())
        })
    }

    /// The [`schedule`](Self::schedule) of no plan.
    pub const NO_SCHEDULE: &str = "statistics:\n  success: false\n# solved=0\n";
}

/// A name as it stands between YAML's double quotes.
fn escape(name: &str, f: &mut Formatter) -> fmt::Result {
    name.chars().try_for_each(|character| match character {
        '"' | '\\' => write!(f, "\\{character}"),
        '\0'..' '
        | '\u{7f}'..='\u{9f}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => {
            write!(f, "\\u{:04x}", u32::from(character))
        }
        _ => f.write_char(character),
    })
}

/// Refuses paths of more than `most_positions` in all.
pub fn read_schedule(text: &str, most_positions: usize) -> Result<Schedule> {
    let (mut cost, mut makespan, mut objective) = (None, None, None);
    let mut paths = BTreeMap::<usize, (Mark, Option<_>)>::new();
    let mut left = most_positions;
    let mut states = States::default();
    Nodes::new(text, most_positions * size_of::<Position>()).document(|nodes, key| {
        if key.split_whitespace().any(|word| place(word).is_some()) {
            return Err(nodes.misplaced(key, "schedule"));
        } else if key == "statistics" && !nodes.is_null()? {
            let figure = |nodes: &mut Nodes, key: &str| match key {
                "cost" => nodes.once(key, &mut cost, read_cost),
                "makespan" => nodes.once(key, &mut makespan, read_cost),
                "objective" => nodes.once(key, &mut objective, Nodes::lines),
                _ => nodes.skip(),
            };
            return nodes.mapping("the statistics", figure).map(drop);
        } else if key != "schedule" {
            return nodes.skip();
        }
        let agent = |nodes: &mut Nodes, key: &str| {
            // The planners number the agents themselves, whatever the instance calls them.
            let Some(agent) = place(key) else {
                let error = nodes.error(format!("`{}` is not `agent` and a number", abridge(key)));
                return Err(error.with_remedy("`agent0` is the first agent of the instance"));
            };
            let (_, slot) = paths.entry(agent).or_insert((nodes.mark(), None));
            nodes.once(key, slot, |nodes| read_path(nodes, text, &mut states, &mut left))
        };
        nodes.mapping("the schedule", agent).map(drop)
    })?;
    let in_turn = |(expected, (agent, (mark, path))): (usize, (usize, (Mark, Option<_>)))| {
        let gap =
            || error_at(text, mark, format!("there is `agent{agent}`, but no `agent{expected}`"));
        path.filter(|_| agent == expected).ok_or_else(gap)
    };
    let paths = paths.into_iter().enumerate().map(in_turn).collect::<Result<_, _>>()?;
    let mut names = vec![String::new(); states.numbers.len()];
    states.numbers.into_iter().for_each(|(name, number)| names[number as usize] = name);
    let objective = [Objective::Makespan, Objective::SumOfCosts]
        .into_iter()
        .find(|&it| objective.as_deref() == Some(name(it)));
    Ok(Schedule { paths, names, cost, makespan, objective })
}

fn name(objective: Objective) -> &'static str {
    match objective {
        Objective::Makespan => "makespan",
        Objective::SumOfCosts => "sum-of-costs",
    }
}

fn read_cost(nodes: &mut Nodes) -> Result<u64> {
    whole_number(&nodes.lines()?).ok_or_else(|| nodes.error("expected a whole cost"))
}

fn place(key: &str) -> Option<usize> {
    key.strip_prefix("agent")?.parse().ok()
}

/// Where times are left out, as safe-interval planning does, the agent waits and then moves.
fn read_path(
    nodes: &mut Nodes,
    text: &str,
    states: &mut States,
    positions_left: &mut usize,
) -> Result<Vec<Position>> {
    let mut path: Vec<Position> = Vec::new();
    nodes.sequence("states", |nodes| {
        let (mut x, mut y, mut v, mut t) = (None, None, None, None);
        let mark = nodes.mapping("a state", |nodes, key| match key {
            "x" => nodes.once(key, &mut x, Nodes::number),
            "y" => nodes.once(key, &mut y, Nodes::number),
            "t" => nodes.once(key, &mut t, Nodes::number),
            "v" => nodes.once(key, &mut v, |nodes| Ok(states.vertex(&nodes.name()?.0))),
            _ => nodes.unknown(key, "`x`, `y`, `v` and `t`"),
        })?;
        let (place, time) = match (x, y, v, t) {
            (Some(x), Some(y), None, Some(t)) => (Position::new(x, y), t as usize),
            (None, None, Some(vertex), Some(t)) => (vertex, t as usize),
            _ => {
                return Err(error_at(text, mark, "a state needs `x`, `y` and `t`, or `v` and `t`"));
            }
        };
        states.has_squares |= v.is_none();
        if states.has_squares && !states.numbers.is_empty() {
            return Err(error_at(text, mark, "the schedule has both squares and vertices"));
        }
        if time < path.len() || (path.is_empty() && time > 0) {
            return Err(error_at(text, mark, "an agent's times must start at 0, and rise"));
        }
        let left = positions_left.checked_sub(time + 1 - path.len());
        *positions_left = left.ok_or_else(|| InputError::too_large(mark.0, "the plan"))?;
        path.resize(time, path.last().copied().unwrap_or(place));
        path.push(place);
        Ok(())
    })?;
    Ok(path)
}
