//! Whether the agents' starts and goals can be where they are.

use grid_core::Position;
use rustc_hash::FxHashMap;

use super::{Floor, Rules};

/// MovingAI's water, which only some agents may cross, and ours may not.
pub(in crate::ghosts) const WATER: char = 'W';

/// One of the two ends of an agent's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::ghosts) enum End {
    Start,
    Goal,
}

/// A start or a goal that cannot be where it is.
pub(in crate::ghosts) struct Misplaced {
    pub agent: usize,
    pub end: End,
    pub position: Position,
    /// The earlier agent that has it too, if that is the fault.
    pub shared_with: Option<usize>,
    pub cause: String,
}

pub(super) fn check(
    floor: &Floor,
    agents: impl ExactSizeIterator<Item = (Position, Position)>,
    rules: Rules,
) -> Result<(), Misplaced> {
    let mut taken = FxHashMap::with_capacity_and_hasher(2 * agents.len(), Default::default());
    for (agent, (start, goal)) in agents.enumerate() {
        for (end, position) in [(End::Start, start), (End::Goal, goal)] {
            let shared_with = match floor.cell(position) {
                Some(_) if end == End::Goal && rules.disappears_at_goal() => continue,
                Some(cell) => match taken.insert((end, cell), agent) {
                    None => continue,
                    other => other,
                },
                None => None,
            };
            let fault = match (shared_with, floor) {
                (Some(other), _) => format!("shared with agent {other}"),
                (_, Floor::Roadmap(_)) => "no vertex of the roadmap".to_owned(),
                (_, Floor::Grid(grid)) => match grid.character(position) {
                    Some(WATER) => "on water".to_owned(),
                    Some(_) => "on a wall".to_owned(),
                    None => format!(
                        "off the map, which is {} wide and {} high",
                        grid.width(),
                        grid.height()
                    ),
                },
            };
            let (noun, place) =
                (if end == End::Start { "start" } else { "goal" }, floor.place(position));
            let cause = format!("the {noun} of agent {agent}, {place}, is {fault}");
            return Err(Misplaced { agent, end, position, shared_with, cause });
        }
    }
    Ok(())
}
