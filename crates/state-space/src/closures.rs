//! Spaces made of closures.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, Space};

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
    weighted_moves(move |state| next(state).into_iter().map(|successor| (successor, 1_u64)))
        .unweighted()
}

/// A space in which `next` lists the states one move away, each with the [cost](Cost) of the move.
///
/// ```
/// use state_space::{Budget, Dijkstra, Space, weighted_moves};
///
/// let space = weighted_moves(|&n: &u32| [(n + 1, 1), (n * 2, 3)]).with_goal(|&n| n == 10);
/// let outcome = Dijkstra::new().search(&space, [1], &Budget::unlimited());
/// assert_eq!(outcome.optimal().unwrap().cost(), 7);
/// ```
pub fn weighted_moves<S, C: Cost, I>(next: impl Fn(&S) -> I) -> impl Space<C, State = S>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, C)>,
{
    Moves(next, PhantomData)
}

struct Moves<S, F>(F, PhantomData<fn(&S)>);

impl<S, C: Cost, I, F> Space<C> for Moves<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, C)>,
    F: Fn(&S) -> I,
{
    type State = S;
    const WEIGHTED: bool = true;

    #[inline]
    fn successors(&self, state: &S, mut visit: impl FnMut(S, C)) {
        self.0(state).into_iter().for_each(
            #[inline(always)]
            |(successor, cost)| visit(successor, cost),
        );
    }
}
