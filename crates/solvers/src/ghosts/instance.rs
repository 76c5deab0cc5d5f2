//! A map with agents on it, valid by construction.

use std::sync::Arc;

use grid_core::{Cell, Grid, Position};
use rustc_hash::FxHashMap;

use crate::Invalid;

/// A map, and for each agent a start and a goal.
///
/// There is at least one agent. Starts are open and distinct, and so are goals; a start may be
/// a goal. Cloning shares the map. Instances are equal if their walls and their agents are.
#[derive(Clone, Debug)]
pub struct Instance {
    grid: Arc<Grid>,
    starts: Vec<Position>,
    goals: Vec<Position>,
    lettered: bool,
}

/// One of the two ends of an agent's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    Start,
    Goal,
}

/// A start or a goal that cannot be where it is.
pub(super) struct Misplaced {
    pub(super) agent: usize,
    pub(super) end: End,
    pub(super) position: Position,
    pub(super) fault: Fault,
}

pub(super) enum Fault {
    OffTheMap,
    OnAWall,
    SharedWith(usize),
}

impl Instance {
    /// The most agents in an instance.
    pub const MAX_AGENTS: usize = 10_000;

    /// An instance with an agent for each pair of a start and a goal.
    pub fn new(
        grid: impl Into<Arc<Grid>>,
        agents: impl IntoIterator<Item = (Position, Position)>,
    ) -> Result<Self, Invalid> {
        let grid = grid.into();
        let agents: Vec<_> = agents.into_iter().take(Self::MAX_AGENTS + 1).collect();
        if !(1..=Self::MAX_AGENTS).contains(&agents.len()) {
            let most = Self::MAX_AGENTS;
            return Err(Invalid::new(format!("there must be from 1 to {most} agents")));
        }
        Self::place(Arc::clone(&grid), &agents).map_err(|wrong| Invalid::new(wrong.cause(&grid)))
    }

    /// As [`new`](Self::new), for a caller that has checked the number of agents.
    pub(super) fn place(
        grid: Arc<Grid>,
        agents: &[(Position, Position)],
    ) -> Result<Self, Misplaced> {
        let mut taken = FxHashMap::with_capacity_and_hasher(2 * agents.len(), Default::default());
        for (agent, &(start, goal)) in agents.iter().enumerate() {
            for (end, position) in [(End::Start, start), (End::Goal, goal)] {
                let fault = match grid.cell(position) {
                    Some(cell) => taken.insert((end, cell), agent).map(Fault::SharedWith),
                    None if grid.contains(position) => Some(Fault::OnAWall),
                    None => Some(Fault::OffTheMap),
                };
                if let Some(fault) = fault {
                    return Err(Misplaced { agent, end, position, fault });
                }
            }
        }
        let (starts, goals) = agents.iter().copied().unzip();
        Ok(Self { grid, starts, goals, lettered: false })
    }

    /// Names the agents by letter, as a drawn map does. There must be at most 26.
    pub(super) fn lettered(self) -> Self {
        Self { lettered: true, ..self }
    }

    /// The map. Only its walls matter, not its characters.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of agents.
    pub fn agent_count(&self) -> usize {
        self.starts.len()
    }

    /// Where each agent starts.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    /// Where each agent must end.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// An agent's letter if the map was drawn with letters, and otherwise its number, from 0.
    pub fn label(&self, agent: usize) -> String {
        match ('a'..='z').nth(agent) {
            Some(letter) if self.lettered => letter.to_string(),
            _ => agent.to_string(),
        }
    }

    /// What a message calls an agent: `ghost a`, or `agent 0`.
    pub(super) fn name(&self, agent: usize) -> String {
        format!("{} {}", if self.lettered { "ghost" } else { "agent" }, self.label(agent))
    }

    /// Each agent's start and goal, as cells.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = (Cell, Cell)> {
        let cell = |&position| self.grid.cell(position).expect("starts and goals are open");
        self.starts.iter().map(cell).zip(self.goals.iter().map(cell))
    }
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.grid(), other.grid());
        (&self.starts, &self.goals) == (&other.starts, &other.goals)
            && (ours.width(), ours.height()) == (theirs.width(), theirs.height())
            && ours.positions().all(|position| ours.is_open(position) == theirs.is_open(position))
    }
}

impl Eq for Instance {}

impl Misplaced {
    pub(super) fn cause(&self, grid: &Grid) -> String {
        let Self { agent, position, .. } = self;
        let end = match self.end {
            End::Start => "start",
            End::Goal => "goal",
        };
        let fault = match self.fault {
            Fault::OffTheMap => {
                format!("off the map, which is {} wide and {} high", grid.width(), grid.height())
            }
            Fault::OnAWall => "on a wall".to_owned(),
            Fault::SharedWith(other) => format!("shared with agent {other}"),
        };
        format!("the {end} of agent {agent}, {position}, is {fault}")
    }
}
