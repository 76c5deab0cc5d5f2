//! Replays a plan by the rules alone. It shares no logic with the methods that it checks.

use std::{fmt, mem};

use grid_core::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Instance, Solution};
use crate::Invalid;

/// The agent on each occupied cell at one time.
type Occupants = FxHashMap<Position, usize>;

/// The earliest fault of a plan. It displays as a clause that says who, where and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// The first time at which the plan is wrong: 0 if its paths do not fit the instance.
    pub time: usize,
    /// The one or two agents at fault, or none if the number of paths is wrong.
    pub agents: Vec<usize>,
    cause: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl Instance {
    /// What [`Problem::verify`](crate::Problem::verify) would find wrong with `solution`.
    pub fn breach(&self, solution: &Solution) -> Option<Breach> {
        replay(self, solution.paths()).err()
    }
}

pub(super) fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
    instance.breach(solution).map_or(Ok(()), |breach| Err(Invalid::new(breach.cause)))
}

fn replay(instance: &Instance, paths: &[Vec<Position>]) -> Result<(), Breach> {
    check_shape(instance, paths)?;
    check_places(instance, paths, 0, instance.starts(), "start")?;
    let end = paths[0].len() - 1;
    let mut before: Occupants = instance.starts().iter().copied().zip(0..).collect();
    let mut after = Occupants::default();
    for time in 1..=end {
        after.clear();
        for (agent, path) in paths.iter().enumerate() {
            check_move(instance, agent, time, path[time - 1], path[time])?;
            if let Some(other) = after.insert(path[time], agent) {
                let (both, place) = (instance.names(&[other, agent]), path[time]);
                return breach(
                    time,
                    &[other, agent],
                    format!("{both} collide at {place} at time {time}"),
                );
            }
        }
        check_entries(instance, paths, time, &before)?;
        mem::swap(&mut before, &mut after);
    }
    if instance.rules().is_anonymous() {
        check_any_goals(instance, paths, end)
    } else {
        check_places(instance, paths, end, instance.goals(), "goal")
    }
}

/// Checks each move, ending at `time`, into a cell that another agent was on `before` it.
fn check_entries(
    instance: &Instance,
    paths: &[Vec<Position>],
    time: usize,
    before: &Occupants,
) -> Result<(), Breach> {
    for (agent, path) in paths.iter().enumerate() {
        let (from, to) = (path[time - 1], path[time]);
        let Some(&other) = before.get(&to).filter(|&&other| other != agent) else { continue };
        let swaps = paths[other][time] == from;
        if swaps || !instance.rules().allows_following() {
            let (agents, one, other) = ([agent, other], instance.name(agent), instance.name(other));
            return breach(
                time,
                &agents,
                if swaps {
                    format!(
                        "{one} and {other} collide as they swap {from} and {to}, arriving at time {time}"
                    )
                } else {
                    format!(
                        "{one} follows {other} into {to} at time {time}, before that cell is empty"
                    )
                },
            );
        }
    }
    Ok(())
}

/// No two agents share a cell, so if each is on a goal, then each has one to itself.
fn check_any_goals(instance: &Instance, paths: &[Vec<Position>], end: usize) -> Result<(), Breach> {
    let goals: FxHashSet<_> = instance.goals().iter().collect();
    let Some(agent) = paths.iter().position(|path| !goals.contains(&path[end])) else {
        return Ok(());
    };
    let (name, found) = (instance.name(agent), paths[agent][end]);
    breach(end, &[agent], format!("{name} is at {found} at time {end}, not on any goal"))
}

fn check_shape(instance: &Instance, paths: &[Vec<Position>]) -> Result<(), Breach> {
    let (given, needed) = (paths.len(), instance.agent_count());
    if given != needed {
        return breach(
            0,
            &[],
            format!("the number of paths is {given}, but that of agents is {needed}"),
        );
    }
    if let Some(agent) = paths.iter().position(Vec::is_empty) {
        return breach(0, &[agent], format!("the path of {} is empty", instance.name(agent)));
    }
    match paths.iter().position(|path| path.len() != paths[0].len()) {
        None => Ok(()),
        Some(agent) => breach(
            0,
            &[agent],
            format!(
                "the path of {} ends at time {}, but that of {} at time {}",
                instance.name(agent),
                paths[agent].len() - 1,
                instance.name(0),
                paths[0].len() - 1,
            ),
        ),
    }
}

fn check_places(
    instance: &Instance,
    paths: &[Vec<Position>],
    time: usize,
    places: &[Position],
    what: &str,
) -> Result<(), Breach> {
    let Some(agent) = (0..paths.len()).find(|&agent| paths[agent][time] != places[agent]) else {
        return Ok(());
    };
    let (name, found, place) = (instance.name(agent), paths[agent][time], places[agent]);
    breach(
        time,
        &[agent],
        format!("{name} is at {found} at time {time}, not on its {what}, {place}"),
    )
}

fn check_move(
    instance: &Instance,
    agent: usize,
    time: usize,
    from: Position,
    to: Position,
) -> Result<(), Breach> {
    let fault = if !instance.grid().contains(to) {
        // A step off the top or the left has wrapped round.
        let (name, x, y) = (instance.name(agent), to.x as i32, to.y as i32);
        let cause = format!("{name} steps off the map, from {from} to ({x}, {y}), at time {time}");
        return breach(time, &[agent], cause);
    } else if !instance.grid().is_open(to) {
        "steps into a wall"
    } else if from.manhattan(to) > 1 {
        "jumps"
    } else {
        return Ok(());
    };
    breach(
        time,
        &[agent],
        format!("{} {fault}, from {from} to {to}, at time {time}", instance.name(agent)),
    )
}

fn breach(time: usize, agents: &[usize], cause: String) -> Result<(), Breach> {
    Err(Breach { time, agents: agents.to_vec(), cause })
}
