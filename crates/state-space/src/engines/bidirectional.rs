//! Breadth-first search from both ends.

use std::hash::Hash;
use std::mem;

use crate::budget::account::Account;
use crate::queue::Fifo;
use crate::space::cutoff;
use crate::visited::{Bits, Set};
use crate::{Bfs, Budget, Counters, Exhausted, Meter, Outcome, Path, Result, Space, Stop, Verdict};

/// Breadth-first search from both ends, always advancing the smaller frontier.
///
/// Where the layers grow by a factor, it meets about the square root of the states that [`Bfs`]
/// would. A value holds the allocations of its last search, for the next to reuse.
#[derive(Clone, Debug)]
pub struct Bidirectional<S> {
    ahead: Bfs<S>,
    behind: Bfs<S>,
}

impl<S> Default for Bidirectional<S> {
    fn default() -> Self {
        Self { ahead: Bfs::default(), behind: Bfs::default() }
    }
}

impl<S: Clone + Eq + Hash> Bidirectional<S> {
    /// An engine that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path of the fewest moves from any of `starts` to any of `goals`.
    ///
    /// `backward` has the moves of `forward`, turned round: where every move can be undone, pass
    /// the same space twice. The ranking and the cap of `forward` serve both, and neither's goal
    /// test is used. A stopped search has a lower bound and no path.
    ///
    /// ```
    /// use state_space::{Bidirectional, Budget, moves};
    ///
    /// let line = moves(|&n: &i32| [n - 3, n + 3, n - 7, n + 7]);
    /// let outcome = Bidirectional::new().search(&line, [0], &line, [11], &Budget::unlimited());
    /// assert_eq!(outcome.optimal().unwrap().cost(), 3);
    /// ```
    pub fn search(
        &mut self,
        forward: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        backward: &impl Space<State = S>,
        goals: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        let meter = budget.meter();
        let mut account = Account::open(&meter, self.bytes(), self);
        // Should a space panic, the half-filled tables are dropped rather than kept.
        let mut own = mem::take(self);
        let kept = own.bytes();
        let Self { ahead, behind } = &mut own;
        ahead.queue.clear();
        behind.queue.clear();
        let mut counters = Counters::default();
        let ranking = forward.ranking();
        let dense = match &ranking {
            Some((count, rank)) if count / 4 <= budget.memory_left().saturating_add(kept) => {
                let near = Bits::new(&mut ahead.sets.words, (*count, rank), &mut account);
                near.ok().zip(Bits::new(&mut behind.sets.words, (*count, rank), &mut account).ok())
            }
            _ => None,
        };
        let meeting = if let Some((near, far)) = dense {
            let near = Side { queue: &mut ahead.queue, seen: near, space: forward };
            let far = Side { queue: &mut behind.queue, seen: far, space: backward };
            meet((near, starts), (far, goals), meter, account, &mut counters)
        } else {
            let (near, far) = (&mut ahead.sets.hashed, &mut behind.sets.hashed);
            let near = Side { queue: &mut ahead.queue, seen: near, space: forward };
            let far = Side { queue: &mut behind.queue, seen: far, space: backward };
            meet((near, starts), (far, goals), meter, account, &mut counters)
        };
        let verdict = match meeting {
            Ok(Some((near, far))) => {
                let mut states = ahead.queue.layers().trace(near);
                states.extend(behind.queue.layers().trace(far).into_iter().rev().skip(1));
                Verdict::Optimal(Path::of_steps(states))
            }
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => {
                let lower_bound = lower_bound(&ahead.queue, &behind.queue);
                Verdict::Stopped { stop, lower_bound, best: None }
            }
        };
        *self = own;
        Outcome::new(verdict, counters)
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        self.ahead.bytes() + self.behind.bytes()
    }
}

struct Side<'a, P: Space, V> {
    queue: &'a mut Fifo<P::State>,
    seen: V,
    space: &'a P,
}

impl<P: Space, V: Set<P::State>> Side<'_, P, V> {
    fn has(&self, state: &P::State) -> bool {
        self.seen.contains(state, self.queue.states())
    }

    fn place_of(&self, state: &P::State) -> usize {
        let place = self.queue.states().iter().rposition(|own| own == state);
        place.expect("each state has a rank of its own")
    }
}

/// Whole layers that share no state rule out every path as short as their two depths.
fn lower_bound<S>(near: &Fifo<S>, far: &Fifo<S>) -> u64 {
    match (near.depth(), far.depth()) {
        (0, _) | (_, 0) => 0,
        (near, far) => (near + far - 1) as u64,
    }
}

/// Returns the places in the two queues of the first state that both meet, and leaves both sets
/// empty. A path through it is exactly as long as the lower bound, and so the shortest.
fn meet<S: Clone + Eq + Hash, V: Set<S>>(
    (mut near, starts): (Side<impl Space<State = S>, V>, impl IntoIterator<Item = S>),
    (mut far, goals): (Side<impl Space<State = S>, V>, impl IntoIterator<Item = S>),
    mut meter: Meter,
    mut account: Account,
    counters: &mut Counters,
) -> Result<Option<(usize, usize)>> {
    let search = || {
        near.queue.start(starts, &mut near.seen, &mut account, |_| false)?;
        let mut met = far.queue.start(goals, &mut far.seen, &mut account, |goal| near.has(goal))?;
        let mut proved = 0;
        while met.is_none() && proved < lower_bound(near.queue, far.queue) {
            proved += 1;
            if proved >= cutoff(near.space) {
                return Err(Stop::Cost);
            }
            meter.budget().report(proved, None);
            let books = (&mut meter, &mut account, &mut *counters);
            if far.queue.frontier().len() < near.queue.frontier().len() {
                met = far.queue.advance(far.space, &mut far.seen, books, |s| near.has(s))?;
            } else if let Some(place) =
                near.queue.advance(near.space, &mut near.seen, books, |s| far.has(s))?
            {
                met = Some(far.place_of(&near.queue.states()[place]));
            }
        }
        Ok(met.map(|place| (near.place_of(&far.queue.states()[place]), place)))
    };
    let meeting = { search }();
    near.seen.clear(near.queue.states());
    far.seen.clear(far.queue.states());
    meeting
}
