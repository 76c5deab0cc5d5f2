//! What the engines search: states, moves, and optionally goals, a bound, a cap and a ranking.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::Cost;
use crate::adapters::{Unweighted, WithBound, WithCap, WithGoal, WithRanking};

/// A graph of states that is produced on demand, with costs of type `C`.
///
/// Make one from a closure with [`moves`](crate::moves) or
/// [`weighted_moves`](crate::weighted_moves), or implement [`successors`](Self::successors) for a
/// type of your own. Then add what the search needs: [`with_goal`](Self::with_goal),
/// [`with_bound`](Self::with_bound), [`with_cap`](Self::with_cap),
/// [`with_ranking`](Self::with_ranking).
///
/// Every method must give the same answer whenever it is asked about the same state, except that
/// successors may leave out a state that they have given before at no greater cost.
pub trait Space<C: Cost = u64> {
    /// A state. Small `Copy` states are the fastest.
    type State: Clone + Eq + Hash;

    /// Whether its moves are known to have costs of their own, as those of
    /// [`weighted_moves`](crate::weighted_moves) do. Then a breadth-first search does not build.
    /// In any other space, it panics at a move that does not cost 1.
    ///
    /// ```compile_fail,E0080
    /// use state_space::{Bfs, Budget, Space, weighted_moves};
    ///
    /// let space = weighted_moves(|&n: &u32| [(n + 1, 1), (n * 2, 3)]).with_goal(|&n| n == 10);
    /// Bfs::new().search(&space, [1], &Budget::unlimited());
    /// ```
    const WEIGHTED: bool = false;

    /// Calls `visit` with each state that is one move from `state`, and the cost of that move.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, C));

    /// Whether the search may end at `state`. Exploring needs no goal, but a search for a path in a
    /// space that has none does not build:
    ///
    /// ```compile_fail,E0080
    /// use state_space::{Bfs, Budget, moves};
    ///
    /// Bfs::new().search(&moves(|&n: &u8| [n / 2]), [9], &Budget::unlimited());
    /// ```
    fn is_goal(&self, _state: &Self::State) -> bool {
        // No type is so large. Naming one puts the failure off until a search asks.
        const {
            let has_goal = size_of::<Self::State>() == usize::MAX;
            assert!(has_goal, "this space has no goal: add `with_goal`, or call `explore`");
            has_goal
        }
    }

    /// At most the cost from `state` to the nearest goal; `u64::MAX` or infinity if none is in
    /// reach. It need not be consistent. Only [`AStar`](crate::AStar) asks, and the default is 0.
    fn bound(&self, _state: &Self::State) -> C {
        C::NOTHING
    }

    /// The most that a path may cost, if there is a limit: see [`with_cap`](Self::with_cap).
    fn cap(&self) -> Option<C> {
        None
    }

    /// A count, and a function that gives each state its own number below that count. With a
    /// ranking the engines keep visited states in a dense table; by default they hash them.
    fn ranking(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
        None::<(usize, fn(&Self::State) -> usize)>
    }

    /// This space with `is_goal` as its goal test.
    fn with_goal<F: Fn(&Self::State) -> bool>(self, is_goal: F) -> WithGoal<Self, F>
    where
        Self: Sized,
    {
        WithGoal(self, is_goal)
    }

    /// This space with `bound` as its [lower bound](Self::bound).
    fn with_bound<F: Fn(&Self::State) -> C>(self, bound: F) -> WithBound<Self, F>
    where
        Self: Sized,
    {
        WithBound(self, bound)
    }

    /// This space, as far as paths that cost at most `cap` go. Exploring it gives the states within
    /// the cap. A search that would have to go further ends with [`Stop::Cost`](crate::Stop::Cost),
    /// and a lower bound above the cap. A float that [ties](Cost) with the cap is within it.
    ///
    /// ```
    /// use state_space::{Bfs, Budget, Space, Stop, Verdict, moves};
    ///
    /// let near = moves(|&n: &i32| [n - 1, n + 1]).with_goal(|&n| n == 9).with_cap(2);
    /// let (mut bfs, budget) = (Bfs::new(), Budget::unlimited());
    /// assert_eq!(bfs.explore(&near, [0], &budget).optimal().unwrap().counts(), [1, 2, 2]);
    /// let verdict = bfs.search(&near, [0], &budget).into_verdict();
    /// assert_eq!(verdict, Verdict::Stopped { stop: Stop::Cost, lower_bound: 3, best: None });
    /// ```
    fn with_cap(self, cap: C) -> WithCap<Self, C>
    where
        Self: Sized,
    {
        WithCap(self, cap)
    }

    /// This space with a [ranking](Self::ranking): `rank` gives each state its own number below
    /// `count`. A debug build panics if it meets a rank that is too large, or two states with one
    /// rank; a release build may panic or miss a path. To merge symmetric states, give successors
    /// in a canonical form.
    fn with_ranking<F: Fn(&Self::State) -> usize>(
        self,
        count: usize,
        rank: F,
    ) -> WithRanking<Self, F>
    where
        Self: Sized,
    {
        WithRanking(self, count, rank)
    }

    /// This space with every move at a cost of 1, for a search of the fewest moves. It keeps the
    /// goal and the ranking, but not the bound or the cap, which spoke of the old costs.
    fn unweighted(self) -> Unweighted<Self, C>
    where
        Self: Sized,
    {
        Unweighted(self, PhantomData)
    }
}

/// The least key of a cost that is of no use in `space`. One that ties with the cap is of use.
pub(crate) fn cutoff<C: Cost>(space: &impl Space<C>) -> u64 {
    space.cap().map_or(C::NEVER, |cap| cap.key().saturating_add(C::ROUNDING + 1).min(C::NEVER))
}

/// The successors for a search that counts moves, which would be wrong about any other costs.
#[inline(always)]
pub(crate) fn steps<P: Space>(space: &P, state: &P::State, mut visit: impl FnMut(P::State)) {
    const REFUSAL: &str = "breadth-first search needs moves that cost 1: \
        use `Dijkstra` for the cheapest path, or `Space::unweighted` for the fewest moves";
    const { assert!(!P::WEIGHTED, "{}", REFUSAL) };
    space.successors(
        state,
        #[inline(always)]
        |next, cost| {
            assert!(cost == 1, "{}", REFUSAL);
            visit(next);
        },
    );
}
