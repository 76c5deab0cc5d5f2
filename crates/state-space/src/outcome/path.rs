//! What an engine finds.

/// The states from a start to a goal, and the cost of the moves between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S, C = u64> {
    states: Vec<S>,
    cost: C,
    reaches_goal: bool,
}

impl<S> Path<S> {
    /// A path to a goal, whose moves cost 1 each.
    pub(crate) fn of_steps(states: Vec<S>) -> Self {
        Self { cost: states.len() as u64 - 1, states, reaches_goal: true }
    }
}

impl<S, C: Copy> Path<S, C> {
    pub(crate) fn new(states: Vec<S>, cost: C, reaches_goal: bool) -> Self {
        Self { states, cost, reaches_goal }
    }

    /// The states in order, both ends included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The states in order, by value.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The sum of the costs of the moves.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Whether the last state is a goal, or the state that was asked for. Only a stopped A* gives a
    /// path whose last is not.
    pub fn reaches_goal(&self) -> bool {
        self.reaches_goal
    }
}
