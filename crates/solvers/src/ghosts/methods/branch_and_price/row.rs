//! The constraints of the linear programme, and the decisions of the search tree.

use std::sync::Arc;

use super::tube::TubeCut;
use crate::ghosts::certificate::STEP_PRICE;
use crate::ghosts::model::{Claim, Crowd, cell_at, step_at};

/// The price of one step of time. Bounds are added up in whole numbers, with no rounding error.
pub(super) const UNIT: u64 = STEP_PRICE;

/// What a small allocation takes besides its contents, with a reference count if it has one. Tubes
/// and paths are so small and so many that it matters.
pub(super) const OVERHEAD: usize = 32;

/// A resource that at most one path of any plan uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Row {
    /// An agent uses it by having this claim in the step from that time.
    Claim { time: usize, claim: Claim },
    /// The owner uses it by arriving for good by this time, and the passer by being on that goal
    /// then or later.
    Goal { owner: usize, passer: usize, time: usize },
    /// Each of two agents uses it by passing its tube.
    Tubes(Arc<TubeCut>),
}

impl Row {
    pub fn is_used_by(&self, crowd: &Crowd, agent: usize, path: &[u32]) -> bool {
        match *self {
            Self::Claim { time, claim } => {
                crowd.graph.rules.claims(step_at(path, time)).any(|other| other == claim)
            }
            Self::Goal { owner, time, .. } if agent == owner => path.len() - 1 <= time,
            Self::Goal { owner, passer, time } => {
                agent == passer && visits(path, crowd.graph.goals[owner], time)
            }
            Self::Tubes(ref cut) => {
                cut.tubes.iter().any(|tube| tube.agent == agent && tube.is_passed_by(path))
            }
        }
    }
}

/// Whether `path` is on a cell, which is not its own goal, at this time or later.
fn visits(path: &[u32], cell: u32, from: usize) -> bool {
    path.get(from..).is_some_and(|rest| rest.contains(&cell))
}

/// What can be asked of a path, to split the plans in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    ArrivesBy(usize),
    IsOn { time: usize, cell: u32 },
}

impl Question {
    pub fn answer(self, path: &[u32]) -> bool {
        match self {
            Self::ArrivesBy(time) => path.len() - 1 <= time,
            Self::IsOn { time, cell } => cell_at(path, time) == cell,
        }
    }
}

/// One side of a branch: the plans in which the path of `agent` gives this answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub agent: usize,
    pub question: Question,
    pub answer: bool,
}

impl Decision {
    /// Whether `agent` may take `path`. What one agent must have, the others may not.
    pub fn allows(self, crowd: &Crowd, agent: usize, path: &[u32]) -> bool {
        match self.question {
            question if agent == self.agent => question.answer(path) == self.answer,
            _ if !self.answer => true,
            Question::ArrivesBy(time) => !visits(path, crowd.graph.goals[self.agent], time),
            question @ Question::IsOn { .. } => !question.answer(path),
        }
    }
}
