//! Breadth-first search.

mod parallel;
mod worker;

use std::convert::Infallible;
use std::hash::Hash;

use crate::budget::account::{Account, bytes_of};
use crate::queue::Fifo;
use crate::space::cutoff;
use crate::visited::{Bits, Copies, Hashed, Lease, Set};
use crate::{
    Budget, Counters, Exhausted, Layers, Meter, Outcome, Path, Result, Space, Stop, Verdict,
};

/// Breadth-first search: the fewest moves, where [each costs 1](Space::WEIGHTED).
///
/// A value holds the allocations of its last search, for the next to reuse. A search keeps each
/// state once, and besides a bit for every rank, or a hash table: 6 to 26 bytes a state, and
/// more while it is under 16 MiB.
#[derive(Clone, Debug)]
pub struct Bfs<S> {
    pub(crate) queue: Fifo<S>,
    pub(crate) sets: Sets<S>,
    /// Still set if the space panicked, and left the sets half filled.
    is_searching: bool,
}

/// The states seen: at first, with a ranking, and for small states without one.
#[derive(Clone, Debug)]
pub(crate) struct Sets<S> {
    pub(crate) hashed: Hashed,
    pub(crate) words: Vec<usize>,
    lease: Lease,
    copies: Copies<S>,
}

impl<S> Default for Bfs<S> {
    fn default() -> Self {
        let (queue, hashed, words, lease, copies) = Default::default();
        Self { queue, sets: Sets { hashed, words, lease, copies }, is_searching: false }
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
    #[inline]
    pub fn search(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        let ended = self.run(space, budget, |run, sets| run.finish(starts, sets));
        self.path(ended)
    }

    /// Finds the distance of every state in reach of `starts`, or within the
    /// [cap](Space::with_cap), and ignores goals. A stopped search gives the layers that it finished,
    /// and no other state is nearer than its bound. The result takes the engine's list of states.
    ///
    /// ```
    /// use state_space::{Bfs, Budget, Space, moves};
    ///
    /// let cube = moves(|&corner: &usize| [corner ^ 1, corner ^ 2, corner ^ 4]);
    /// let dense = cube.with_ranking(8, |&corner| corner);
    /// let layers = Bfs::new().explore(&dense, [0], &Budget::unlimited()).into_optimal().unwrap();
    /// assert_eq!(layers.counts(), [1, 3, 3, 1]);
    /// assert_eq!(layers.distance(&6), Some(2));
    /// assert_eq!(layers.path(&7).unwrap().states(), [0, 1, 3, 7]);
    /// ```
    pub fn explore(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Layers<S>, Infallible> {
        let ended =
            self.run(&space.with_goal(|_| false), budget, |run, sets| run.finish(starts, sets));
        self.layers(ended)
    }

    /// As [`search`](Self::search), with the same path, on the budget's
    /// [threads](Budget::with_threads). That pays where successors are costly. On more than one it
    /// hashes the states, ranking or not, and the space must give every successor every time.
    ///
    /// ```
    /// use state_space::{Bfs, Budget, Space, moves};
    ///
    /// let space = moves(|&n: &u64| [n + 1, n * 2]).with_goal(|&n| n == 4095);
    /// let outcome = Bfs::new().par_search(&space, [1], &Budget::unlimited().with_threads(2));
    /// assert_eq!(outcome.optimal().unwrap().cost(), 22);
    /// ```
    pub fn par_search(
        &mut self,
        space: &(impl Space<State = S> + Sync),
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S>>
    where
        S: Send + Sync,
    {
        let ended = self.run(space, budget, |run, sets| run.finish_on_threads(starts, sets));
        self.path(ended)
    }

    /// As [`explore`](Self::explore), with the same layers, on threads as in
    /// [`par_search`](Self::par_search).
    pub fn par_explore(
        &mut self,
        space: &(impl Space<State = S> + Sync),
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Layers<S>, Infallible>
    where
        S: Send + Sync,
    {
        let space = space.with_goal(|_| false);
        let ended = self.run(&space, budget, |run, sets| run.finish_on_threads(starts, sets));
        self.layers(ended)
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        let Sets { hashed, words, copies, .. } = &self.sets;
        self.queue.bytes() + hashed.bytes() + bytes_of(words) + copies.bytes()
    }

    /// The number of whole layers.
    pub(crate) fn depth(&self) -> u64 {
        self.queue.depth() as u64
    }

    #[inline]
    fn path(&self, (ending, counters): (Ending, Counters)) -> Outcome<Path<S>> {
        let verdict = match ending {
            Ok(Some(goal)) => Verdict::Optimal(Path::of_steps(self.queue.layers().trace(goal))),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => Verdict::Stopped { stop, lower_bound: self.depth(), best: None },
        };
        Outcome::new(verdict, counters)
    }

    fn layers(&mut self, (ending, counters): (Ending, Counters)) -> Outcome<Layers<S>, Infallible> {
        let stopped = ending.err().map(|stop| (stop, self.depth()));
        Outcome::new(Verdict::explored(self.queue.take_layers(), stopped), counters)
    }

    #[inline]
    fn run<P: Space<State = S>>(
        &mut self,
        space: &P,
        budget: &Budget,
        finish: impl FnOnce(Run<P>, &mut Sets<S>) -> Ending,
    ) -> (Ending, Counters) {
        if self.is_searching {
            *self = Self::default();
        }
        let meter = budget.meter();
        let account = Account::open(&meter, self.bytes(), self);
        self.is_searching = true;
        self.queue.clear();
        let counters = &mut Counters::default();
        let run = Run { queue: &mut self.queue, space, meter, account, counters };
        let ending = finish(run, &mut self.sets);
        self.is_searching = false;
        (ending, *counters)
    }
}

/// One search. Its steps give the place of a goal, or `None` if they found none.
struct Run<'a, P: Space> {
    queue: &'a mut Fifo<P::State>,
    space: &'a P,
    meter: Meter<'a>,
    account: Account<'a>,
    counters: &'a mut Counters,
}

type Ending = Result<Option<usize>>;

/// Reports that no goal is nearer than the next layer, which is to be made unless it is past the cap.
#[inline]
fn open_layer<P: Space>(queue: &Fifo<P::State>, space: &P, meter: &Meter) -> Result {
    let depth = queue.depth() as u64;
    meter.budget().report(depth, None);
    if depth < cutoff(space) { Ok(()) } else { Err(Stop::Cost) }
}

impl<P: Space> Run<'_, P> {
    /// Hashes until a set for larger searches pays, or to the end if there is none that fits. It
    /// leaves the sets empty.
    fn finish(
        mut self,
        starts: impl IntoIterator<Item = P::State>,
        Sets { hashed, words, lease, copies }: &mut Sets<P::State>,
    ) -> Ending {
        let space = self.space;
        let mut starts = starts.into_iter().fuse();
        let mut hashed = hashed;
        let mut copies = copies;
        let ranking = space.ranking();
        let term = match &ranking {
            Some((count, _)) => lease.term(count / 8, size_of_val(&words[..])),
            None if Copies::<P::State>::SUITS => Copies::<P::State>::FROM,
            None => usize::MAX,
        };
        if term > 0 {
            let ending = self.sweep(&mut starts, &mut hashed, term);
            lease.pay(self.queue.states().len());
            if ending != Ok(None) || !self.queue.has_frontier() {
                Set::clear(&mut hashed, self.queue.states());
                return ending;
            }
        }
        match ranking.map(|ranking| Bits::new(words, ranking, &mut self.account)) {
            Some(Ok(bits)) => {
                Set::clear(&mut hashed, self.queue.states());
                let bits = bits.holding(self.queue.states());
                self.sweep_all(starts, bits)
            }
            None if Copies::<P::State>::SUITS => {
                hashed.release(&mut self.account)?;
                let filled = copies.fill(self.queue.states(), &mut self.account);
                filled.inspect_err(|_| Set::clear(&mut copies, &[]))?;
                self.sweep_all(starts, copies)
            }
            _ => self.sweep_all(starts, hashed),
        }
    }

    fn sweep_all(
        &mut self,
        starts: impl Iterator<Item = P::State>,
        mut seen: impl Set<P::State>,
    ) -> Ending {
        let ending = self.sweep(starts, &mut seen, usize::MAX);
        seen.clear(self.queue.states());
        ending
    }

    /// Makes layer after layer, while there are fewer than `most` states.
    #[inline(never)]
    fn sweep(
        &mut self,
        starts: impl Iterator<Item = P::State>,
        seen: &mut impl Set<P::State>,
        most: usize,
    ) -> Ending {
        let Self { queue, space, meter, account, counters } = self;
        let is_goal = |state: &P::State| space.is_goal(state);
        let mut ending = Ok(None);
        if queue.depth() == 0 {
            ending = queue.start(starts, seen, account, is_goal);
        }
        while ending == Ok(None) && queue.has_frontier() && queue.states().len() < most {
            open_layer(queue, *space, meter)?;
            ending = queue.advance(space, seen, (meter, account, counters), is_goal);
        }
        ending
    }
}
