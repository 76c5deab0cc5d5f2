//! Spaces made of closures.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::Space;

/// A space in which `next` lists the states one move away, and every move costs 1.
///
/// An array or a lazy iterator allocates nothing.
///
/// ```
/// use state_space::{Bfs, Budget, Space, moves};
///
/// let space = moves(|&n: &u32| [n + 1, n * 2]).with_goal(|&n| n == 10);
/// let outcome = Bfs::new().search(&space, [1], &Budget::unlimited());
/// assert_eq!(outcome.optimal().unwrap().states(), [1, 2, 4, 5, 10]);
/// ```
pub fn moves<S, I>(next: impl Fn(&S) -> I) -> impl Space<State = S>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    weighted_moves(move |state| next(state).into_iter().map(|successor| (successor, 1)))
}

/// A space in which `next` lists the states one move away, each with the cost of the move.
///
/// ```
/// use state_space::{Budget, Dijkstra, Space, weighted_moves};
///
/// let space = weighted_moves(|&n: &u32| [(n + 1, 1), (n * 2, 3)]).with_goal(|&n| n == 10);
/// let outcome = Dijkstra::new().search(&space, [1], &Budget::unlimited());
/// assert_eq!(outcome.optimal().unwrap().cost(), 7);
/// ```
pub fn weighted_moves<S, I>(next: impl Fn(&S) -> I) -> impl Space<State = S>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, u64)>,
{
    Moves(next, PhantomData)
}

struct Moves<S, F>(F, PhantomData<fn(&S)>);

impl<S, I, F> Space for Moves<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, u64)>,
    F: Fn(&S) -> I,
{
    type State = S;

    #[inline]
    fn successors(&self, state: &S, mut visit: impl FnMut(S, u64)) {
        self.0(state).into_iter().for_each(
            #[inline(always)]
            |(successor, cost)| visit(successor, cost),
        );
    }
}

/// Passes the named methods of [`Space`] on to the space in field 0.
macro_rules! inherit {
    (successors) => {
        #[inline]
        fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, u64)) {
            self.0.successors(state, visit);
        }
    };
    (is_goal) => {
        fn is_goal(&self, state: &Self::State) -> bool {
            self.0.is_goal(state)
        }
    };
    (bound) => {
        fn bound(&self, state: &Self::State) -> u64 {
            self.0.bound(state)
        }
    };
    (ranking) => {
        fn ranking(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
            self.0.ranking()
        }
    };
    ($($method:ident),+) => { $(inherit!($method);)+ };
}

pub(crate) struct WithGoal<P, F>(pub(crate) P, pub(crate) F);

impl<P: Space, F: Fn(&P::State) -> bool> Space for WithGoal<P, F> {
    type State = P::State;
    inherit!(successors, bound, ranking);

    fn is_goal(&self, state: &P::State) -> bool {
        self.1(state)
    }
}

pub(crate) struct WithBound<P, F>(pub(crate) P, pub(crate) F);

impl<P: Space, F: Fn(&P::State) -> u64> Space for WithBound<P, F> {
    type State = P::State;
    inherit!(successors, is_goal, ranking);

    fn bound(&self, state: &P::State) -> u64 {
        self.1(state)
    }
}

pub(crate) struct WithRanking<P, F>(pub(crate) P, pub(crate) usize, pub(crate) F);

impl<P: Space, F: Fn(&P::State) -> usize> Space for WithRanking<P, F> {
    type State = P::State;
    inherit!(successors, is_goal, bound);

    fn ranking(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        Some((self.1, &self.2))
    }
}

/// A borrowed space is a space, so one set of moves can be given several goals in turn.
impl<P: Space> Space for &P {
    type State = P::State;

    #[inline]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::State, u64)) {
        P::successors(self, state, visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    fn bound(&self, state: &P::State) -> u64 {
        P::bound(self, state)
    }

    fn ranking(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        P::ranking(self)
    }
}
