//! What the engines search: states, moves, and optionally goals, a bound and a ranking.

use std::hash::Hash;

/// A graph of states that is produced on demand.
///
/// Make one from a closure with [`moves`](crate::moves) or
/// [`weighted_moves`](crate::weighted_moves), or implement [`successors`](Self::successors) for a
/// type of your own. Then add what the search needs: [`with_goal`](Self::with_goal),
/// [`with_bound`](Self::with_bound), [`with_ranking`](Self::with_ranking).
///
/// Every method must give the same answer whenever it is asked about the same state, except that
/// successors may leave out a state that they have given before at no greater cost.
pub trait Space {
    /// A state. Small `Copy` states are the fastest.
    type State: Clone + Eq + Hash;

    /// Calls `visit` with each state that is one move from `state`, and the cost of that move.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, u64));

    /// Whether the search may end at `state`. By default no state is a goal.
    fn is_goal(&self, _state: &Self::State) -> bool {
        false
    }

    /// At most the cost from `state` to the nearest goal; `u64::MAX` if none is in reach. It
    /// need not be consistent. Only [`AStar`](crate::AStar) asks, and the default is 0.
    fn bound(&self, _state: &Self::State) -> u64 {
        0
    }

    /// A count, and a function that gives each state its own number below that count. With a
    /// ranking the engines keep visited states in a dense table; by default they hash them.
    fn ranking(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
        None::<(usize, fn(&Self::State) -> usize)>
    }

    /// This space with `is_goal` as its goal test.
    fn with_goal(self, is_goal: impl Fn(&Self::State) -> bool) -> impl Space<State = Self::State>
    where
        Self: Sized,
    {
        crate::closures::WithGoal(self, is_goal)
    }

    /// This space with `bound` as its [lower bound](Self::bound).
    fn with_bound(self, bound: impl Fn(&Self::State) -> u64) -> impl Space<State = Self::State>
    where
        Self: Sized,
    {
        crate::closures::WithBound(self, bound)
    }

    /// This space with a [ranking](Self::ranking): `rank` gives each state its own number below
    /// `count`. A debug build panics if it meets a rank that is too large, or two states with one
    /// rank; a release build may panic or miss a path. To merge symmetric states, give successors
    /// in a canonical form.
    fn with_ranking(
        self,
        count: usize,
        rank: impl Fn(&Self::State) -> usize,
    ) -> impl Space<State = Self::State>
    where
        Self: Sized,
    {
        crate::closures::WithRanking(self, count, rank)
    }
}
