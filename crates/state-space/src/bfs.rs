//! Breadth-first search.

use std::convert::Infallible;
use std::hash::Hash;
use std::mem;

use crate::account::{Account, bytes_of};
use crate::queue::Fifo;
use crate::visited::{Bits, Copies, Hashed, Set};
use crate::{Budget, Counters, Exhausted, Layers, Outcome, Path, Space, Stop, Verdict};

/// Breadth-first search: the fewest moves, whatever they cost.
///
/// A value holds the allocations of its last search, for the next to reuse. A search keeps each
/// state once, and besides a bit for every rank, or a hash table of 6 to 26 bytes a state.
#[derive(Clone, Debug)]
pub struct Bfs<S> {
    pub(crate) queue: Fifo<S>,
    pub(crate) words: Vec<usize>,
    pub(crate) copies: Copies<S>,
    pub(crate) hashed: Hashed,
}

impl<S> Default for Bfs<S> {
    fn default() -> Self {
        Self {
            queue: Fifo::default(),
            words: Vec::new(),
            copies: Copies::default(),
            hashed: Hashed::default(),
        }
    }
}

impl<S: Clone + Eq + Hash> Bfs<S> {
    /// An engine that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path of the fewest moves from any of `starts` to a goal. Ties go to the earlier
    /// start and the earlier successor. A stopped search has a lower bound and no path.
    ///
    /// ```
    /// use state_space::{Bfs, Budget, Space, moves};
    ///
    /// let clock = moves(|&hour: &usize| [(hour + 5) % 12]).with_goal(|&hour| hour == 3);
    /// let outcome = Bfs::new().search(&clock, [0, 7], &Budget::unlimited());
    /// assert_eq!(outcome.optimal().unwrap().states(), [0, 5, 10, 3]);
    /// ```
    pub fn search(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        let mut counters = Counters::default();
        let verdict = match self.run(space, starts, budget, &mut counters) {
            Ok(Some(goal)) => {
                let mut states = self.queue.trace(space, goal);
                states.reverse();
                Verdict::Optimal(Path::of_steps(states))
            }
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => Verdict::Stopped { stop, lower_bound: self.depth(), best: None },
        };
        Outcome::new(verdict, counters)
    }

    /// Finds the distance of every state in reach of `starts`, and ignores goals. A stopped
    /// search gives the layers that it finished, and no other state is nearer than its bound.
    ///
    /// ```
    /// use state_space::{Bfs, Budget, Space, moves};
    ///
    /// let cube = moves(|&corner: &usize| [corner ^ 1, corner ^ 2, corner ^ 4]);
    /// let dense = cube.with_ranking(8, |&corner| corner);
    /// let mut bfs = Bfs::new();
    /// let outcome = bfs.explore(&dense, [0], &Budget::unlimited());
    /// assert_eq!(outcome.optimal().unwrap().counts(), [1, 3, 3, 1]);
    /// ```
    pub fn explore(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Layers<'_, S>, Infallible> {
        let mut counters = Counters::default();
        let ending = self.run(&space.with_goal(|_| false), starts, budget, &mut counters);
        let layers = self.queue.layers();
        let verdict = match ending {
            Ok(_) => Verdict::Optimal(layers),
            Err(stop) => Verdict::Stopped { stop, lower_bound: self.depth(), best: Some(layers) },
        };
        Outcome::new(verdict, counters)
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        self.queue.bytes() + bytes_of(&self.words) + self.copies.bytes() + self.hashed.bytes()
    }

    /// The number of whole layers.
    pub(crate) fn depth(&self) -> u64 {
        self.queue.layers().len() as u64
    }

    /// Returns the place of a goal in the queue.
    fn run(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
        counters: &mut Counters,
    ) -> Result<Option<usize>, Stop> {
        let mut account = Account::open(budget, self.bytes(), self);
        // Should the space panic, the half-filled tables are dropped rather than kept.
        let mut own = mem::take(self);
        let Self { queue, words, copies, hashed } = &mut own;
        queue.clear();
        let ending = match space.ranking() {
            Some(ranking) => Bits::new(words, ranking, &mut account)
                .and_then(|seen| sweep(queue, seen, space, starts, budget, account, counters)),
            None if Copies::<S>::SUITS => {
                sweep(queue, copies, space, starts, budget, account, counters)
            }
            None => sweep(queue, hashed, space, starts, budget, account, counters),
        };
        *self = own;
        ending
    }
}

/// Makes layer after layer, and leaves `seen` empty.
fn sweep<S: Clone + Eq>(
    queue: &mut Fifo<S>,
    mut seen: impl Set<S>,
    space: &impl Space<State = S>,
    starts: impl IntoIterator<Item = S>,
    budget: &Budget,
    mut account: Account,
    counters: &mut Counters,
) -> Result<Option<usize>, Stop> {
    let mut meter = budget.meter();
    let is_goal = |state: &S| space.is_goal(state);
    let mut ending = queue.start(starts, &mut seen, &mut account, is_goal);
    let mut depth = 0;
    while ending == Ok(None) && depth < queue.layers().len() {
        depth += 1;
        budget.report(depth as u64, None);
        ending = queue.advance(space, &mut seen, (&mut meter, &mut account, counters), is_goal);
    }
    seen.clear(queue.states());
    ending
}
