//! One call for the common use: a start, closures, and no limits.
//!
//! The closures may count, cache, or prune by what they have seen. With no limit, `None` can only
//! mean that no goal is in reach.

mod idastar;

use std::cell::RefCell;
use std::hash::Hash;

pub use idastar::idastar;

use crate::{
    AStar, Bfs, Budget, Cost, Exhausted, Outcome, Path, Space, Verdict, moves, weighted_moves,
};

/// Lends a closure with state to an engine, which never calls it from within itself.
fn shared<S, T>(closure: impl FnMut(&S) -> T) -> impl Fn(&S) -> T {
    let closure = RefCell::new(closure);
    #[inline(always)]
    move |state| closure.borrow_mut()(state)
}

#[inline(always)]
fn settled<T, C>(outcome: Outcome<T, Exhausted, C>) -> Option<T> {
    match outcome.into_verdict() {
        Verdict::Optimal(solution) => Some(solution),
        Verdict::Unsolvable(_) => None,
        Verdict::Stopped { stop, .. } => panic!("the search could not go on: {stop}"),
    }
}

/// Breadth-first search: the states on a path of the fewest moves to a goal, both ends included.
/// For limits, several starts or a ranking, use [`Bfs`].
///
/// ```
/// let path = state_space::bfs(&1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
/// ```
///
/// # Panics
/// If the system refuses memory.
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
    let space = moves(shared(successors)).with_goal(shared(is_goal));
    settled(Bfs::new().search(&space, [start.clone()], &Budget::unlimited())).map(Path::into_states)
}

/// Dijkstra's search: the states on a cheapest path to a goal, and its cost. For limits, several
/// starts or a ranking, use [`Dijkstra`](crate::Dijkstra).
///
/// ```
/// let path = state_space::dijkstra(&1, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 10);
/// assert_eq!(path, Some((vec![1, 2, 3, 4, 5, 10], 7)));
///
/// let path = state_space::dijkstra(&1, |&n| [(n + 1, 1.0), (n * 2, 1.25)], |&n| n == 10);
/// assert_eq!(path, Some((vec![1, 2, 4, 5, 10], 4.5)));
/// ```
///
/// # Panics
/// As [`Cost`] says, or if the system refuses memory.
pub fn dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, C)> {
    astar(start, successors, |_| C::NOTHING, is_goal)
}

/// A*: as [`dijkstra`], guided by an admissible `heuristic`, which is at most the cost to a goal.
/// For limits, several starts or a ranking, use [`AStar`].
///
/// ```
/// let sides = |&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|p| (p, 1));
/// let manhattan = |&(x, y): &(i32, i32)| x.abs_diff(30) + y.abs_diff(40);
/// let (path, cost) = state_space::astar(&(0, 0), sides, manhattan, |&p| p == (30, 40)).unwrap();
/// assert_eq!((path.len(), cost), (71, 70));
/// ```
///
/// # Panics
/// As [`Cost`] says, or if the system refuses memory.
pub fn astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, C)> {
    let space =
        weighted_moves(shared(successors)).with_bound(shared(heuristic)).with_goal(shared(is_goal));
    let path = settled(AStar::new().search(&space, [start.clone()], &Budget::unlimited()))?;
    let cost = path.cost();
    Some((path.into_states(), cost))
}
