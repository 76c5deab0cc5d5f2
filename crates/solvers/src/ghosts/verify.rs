//! Replays a plan by the rules alone.

use grid_core::Position;
use rustc_hash::FxHashMap;

use super::{Instance, Solution};
use crate::Invalid;

/// Names the earliest breach of the rules: who, where and when.
pub(super) fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
    let paths = solution.paths();
    check_shape(instance, paths)?;
    check_places(instance, paths, 0, instance.starts(), "start")?;
    let mut occupants = FxHashMap::default();
    for time in 1..paths[0].len() {
        occupants.clear();
        for (agent, path) in paths.iter().enumerate() {
            check_move(instance, agent, time, path[time - 1], path[time])?;
            if let Some(other) = occupants.insert(path[time], agent) {
                let (one, other, place) = (instance.name(other), instance.name(agent), path[time]);
                return invalid(format!("{one} and {other} collide at {place} at time {time}"));
            }
        }
        for (agent, path) in paths.iter().enumerate() {
            let (from, to) = (path[time - 1], path[time]);
            if let Some(&other) = occupants.get(&from)
                && other != agent
                && paths[other][time - 1] == to
            {
                let (one, other) = (instance.name(agent), instance.name(other));
                return invalid(format!(
                    "{one} and {other} collide as they swap {from} and {to}, arriving at time {time}"
                ));
            }
        }
    }
    check_places(instance, paths, paths[0].len() - 1, instance.goals(), "goal")
}

fn check_shape(instance: &Instance, paths: &[Vec<Position>]) -> Result<(), Invalid> {
    let (given, needed) = (paths.len(), instance.agent_count());
    if given != needed {
        return invalid(format!("the number of paths is {given}, but that of agents is {needed}"));
    }
    if let Some(agent) = paths.iter().position(Vec::is_empty) {
        return invalid(format!("the path of {} is empty", instance.name(agent)));
    }
    match paths.iter().position(|path| path.len() != paths[0].len()) {
        None => Ok(()),
        Some(agent) => invalid(format!(
            "the path of {} ends at time {}, but that of {} at time {}",
            instance.name(agent),
            paths[agent].len() - 1,
            instance.name(0),
            paths[0].len() - 1,
        )),
    }
}

fn check_places(
    instance: &Instance,
    paths: &[Vec<Position>],
    time: usize,
    places: &[Position],
    what: &str,
) -> Result<(), Invalid> {
    let Some(agent) = (0..paths.len()).find(|&agent| paths[agent][time] != places[agent]) else {
        return Ok(());
    };
    let (name, found, place) = (instance.name(agent), paths[agent][time], places[agent]);
    invalid(format!("{name} is at {found} at time {time}, not on its {what}, {place}"))
}

fn check_move(
    instance: &Instance,
    agent: usize,
    time: usize,
    from: Position,
    to: Position,
) -> Result<(), Invalid> {
    let breach = if !instance.grid().contains(to) {
        "steps off the map"
    } else if !instance.grid().is_open(to) {
        "steps into a wall"
    } else if from.manhattan(to) > 1 {
        "jumps"
    } else {
        return Ok(());
    };
    invalid(format!("{} {breach}, from {from} to {to}, at time {time}", instance.name(agent)))
}

fn invalid(cause: String) -> Result<(), Invalid> {
    Err(Invalid::new(cause))
}
