//! IDA* over closures, as a [`Puzzle`] whose state is the path so far.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use hashbrown::HashTable;

use super::settled;
use crate::visited::hash_of;
use crate::{Budget, Cost, Puzzle, Result, ida};

/// IDA*: as [`astar`](crate::astar) with whole costs, in memory that grows only with the path.
///
/// No path visits a state twice, so on a finite graph it ends. But a state is searched again for
/// each path to it, in each iteration. For limits, or moves made in place, use [`ida`].
///
/// ```
/// let ring = |&n: &u8| [((n + 1) % 5, 2), ((n + 4) % 5, 5)];
/// assert_eq!(state_space::idastar(&0, ring, |_| 0, |&n| n == 3), Some((vec![0, 1, 2, 3], 6)));
/// assert_eq!(state_space::idastar(&0, ring, |_| 0, |&n| n == 7), None);
/// ```
///
/// # Panics
/// As [`Cost`] says, or if the system refuses memory.
pub fn idastar<S: Clone + Eq + Hash, C: Cost + Ord, I: IntoIterator<Item = (S, C)>>(
    start: &S,
    mut successors: impl FnMut(&S) -> I,
    mut heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, C)> {
    let mut walk = Walk {
        successors: |state: &S| successors(state).into_iter().map(|(to, cost)| (to, cost.key())),
        heuristic: RefCell::new(|state: &S| heuristic(state).bound_key()),
        is_goal: RefCell::new(is_goal),
        path: Vec::with_capacity(8),
        expanded: HashTable::with_capacity(7),
        found: Cell::new(false),
    };
    walk.path.push(start.clone());
    let cost = settled(ida(&mut walk, &Budget::unlimited()))?.cost();
    Some((walk.path, C::from_key(cost)))
}

struct Walk<S, N, H, G> {
    successors: N,
    heuristic: RefCell<H>,
    is_goal: RefCell<G>,
    /// Never empty. A state joins it as soon as its move is taken from the successors.
    path: Vec<S>,
    /// The depths on the path whose moves are being tried, by the hashes of their states.
    expanded: HashTable<usize>,
    /// Then the path is the answer, and its moves are not taken back.
    found: Cell<bool>,
}

impl<S, I, N, H, G> Puzzle for Walk<S, N, H, G>
where
    S: Clone + Eq + Hash,
    I: Iterator<Item = (S, u64)>,
    N: FnMut(&S) -> I,
    H: FnMut(&S) -> u64,
    G: FnMut(&S) -> bool,
{
    /// Its cost.
    type Move = u64;
    type Moves = Option<I>;

    fn is_goal(&self) -> bool {
        self.found.set(self.is_goal.borrow_mut()(&self.path[self.path.len() - 1]));
        self.found.get()
    }

    fn bound(&self) -> u64 {
        self.heuristic.borrow_mut()(&self.path[self.path.len() - 1])
    }

    /// A state that is on the path already has no moves: without the cycle, a path is no dearer.
    fn moves(&mut self, _: Option<&u64>, _: u64) -> Option<I> {
        let (path, last) = (&self.path, self.path.len() - 1);
        let hash = hash_of(&path[last]);
        if self.expanded.find(hash, |&depth| path[depth] == path[last]).is_some() {
            return None;
        }
        self.expanded.insert_unique(hash, last, |&depth| hash_of(&path[depth]));
        Some((self.successors)(&path[last]))
    }

    fn next_move(&mut self, moves: &mut Option<I>) -> Option<u64> {
        let (state, cost) = moves.as_mut()?.next()?;
        self.path.push(state);
        Some(cost)
    }

    fn apply(&mut self, &cost: &u64) -> u64 {
        cost
    }

    fn undo(&mut self, _: &u64) {
        if !self.found.get() {
            self.path.pop();
        }
    }

    fn finish(&mut self, _: u64) -> Result<u64> {
        let last = self.path.len() - 1;
        let hash = hash_of(&self.path[last]);
        if let Ok(entry) = self.expanded.find_entry(hash, |&depth| depth == last) {
            entry.remove();
        }
        Ok(u64::MAX)
    }
}
