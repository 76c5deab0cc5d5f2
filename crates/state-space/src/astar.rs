//! A* search.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::Range;
use std::{iter, mem};

use crate::account::{Account, bytes_of};
use crate::queue::PriorityQueue;
use crate::visited::{Hashed, Index, Key, Slots};
use crate::{Budget, Counters, Exhausted, Outcome, Path, Space, Stop, Verdict};

/// The parent of a start.
const NO_PARENT: u32 = !OUTDATED;

/// Set beside the parent of a node whose children may have costs that are too high: it has become
/// cheaper since it was made, or its expansion was cut short.
const OUTDATED: u32 = 1 << 31;

/// A stopped search returns a path of this size even when its memory has run out.
const SHORT_PATH_BYTES: usize = 1 << 16;

/// A*: the cheapest path, guided by the [bound](Space::bound) of the space.
///
/// Costs are whole numbers and may be zero; a path that costs `u64::MAX` or more counts as none.
/// A state is reopened when a cheaper way to it turns up, so the bound need not be consistent.
/// Of equally promising states it prefers the latest, so list the likeliest successor last; which
/// of several cheapest paths is found may change.
///
/// A value holds the allocations of its last search, for the next to reuse.
#[derive(Clone, Debug)]
pub struct AStar<S> {
    nodes: Vec<Node<S>>,
    open: PriorityQueue<Ticket>,
    slots: Vec<u32>,
    hashed: Hashed,
}

impl<S> Default for AStar<S> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            open: PriorityQueue::default(),
            slots: Vec::new(),
            hashed: Hashed::default(),
        }
    }
}

impl<S: Clone + Eq + Hash> AStar<S> {
    /// An engine that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the cheapest path from any of `starts` to a goal.
    ///
    /// A stopped search gives a lower bound, and as its best the path to the most promising state
    /// that it met: the first one with the least bound. That state need not be a goal. The
    /// path is left out only if it is long and the memory has run out.
    ///
    /// ```
    /// use state_space::{AStar, Budget, Space, moves};
    ///
    /// let plane = moves(|&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
    ///     .with_goal(|&place| place == (30, 40))
    ///     .with_bound(|&(x, y)| u64::from(x.abs_diff(30) + y.abs_diff(40)));
    /// let outcome = AStar::new().search(&plane, [(0, 0)], &Budget::unlimited());
    /// assert_eq!(outcome.optimal().unwrap().cost(), 70);
    ///
    /// let hurried = AStar::new().search(&plane, [(0, 0)], &Budget::unlimited().with_work(5));
    /// let so_far = hurried.best().unwrap();
    /// assert_eq!((so_far.cost(), so_far.reaches_goal()), (5, false));
    /// ```
    pub fn search(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        self.search_within(space, starts, 0..u64::MAX, budget)
    }

    /// Like [`search`](Self::search), for a caller who already has bounds on the cost.
    ///
    /// The caller vouches that no path is cheaper than `costs.start`: any that costs no more is
    /// taken as optimal. Paths that cost `costs.end` or more are not looked at, so unsolvable means
    /// that none is in the range.
    pub fn search_within(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        costs: Range<u64>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        let account = Account::open(budget, self.bytes(), self);
        // Should the space panic, the half-filled tables are dropped rather than kept.
        let Self { mut nodes, open, mut slots, mut hashed } = mem::take(self);
        nodes.clear();
        let mut run = Run {
            nodes,
            open,
            account,
            lower_bound: costs.start,
            cutoff: costs.end,
            promising: (u64::MAX, NO_PARENT),
            counters: Counters::default(),
        };
        let ending = match space.ranking() {
            Some(ranking) => Slots::new(&mut slots, ranking, &mut run.account)
                .and_then(|index| run.with_index(space, index, starts, budget)),
            None => run.with_index(space, &mut hashed, starts, budget),
        };
        let verdict = match ending {
            Ok(Some(goal)) => Verdict::Optimal(run.path_to(space, goal)),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => {
                let (_, place) = run.promising;
                let bytes = run.ancestry(place).count() * size_of::<S>();
                let fits =
                    place != NO_PARENT && bytes <= budget.memory_left().max(SHORT_PATH_BYTES);
                let best = fits.then(|| run.path_to(space, place));
                Verdict::Stopped { stop, lower_bound: run.lower_bound, best }
            }
        };
        *self = Self { nodes: run.nodes, open: run.open, slots, hashed };
        Outcome::new(verdict, run.counters)
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.open.bytes() + bytes_of(&self.slots) + self.hashed.bytes()
    }
}

impl<S> AStar<S> {
    /// The states that the last search met, with the least costs that it knew.
    pub(crate) fn met(&self) -> impl Iterator<Item = (&S, u64)> {
        self.nodes.iter().map(|node| (&node.state, node.cost))
    }
}

/// A state, and the cheapest known way to it.
#[derive(Clone, Debug)]
struct Node<S> {
    state: S,
    parent: u32,
    cost: u64,
}

impl<S> Borrow<S> for Node<S> {
    fn borrow(&self) -> &S {
        &self.state
    }
}

/// A node's turn to be expanded. It lapses when the node gets cheaper; should the low bits of the
/// cost fail to show that, an expansion is merely repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    place: u32,
    cost: u32,
}

fn cheapest_move<S: Eq>(space: &impl Space<State = S>, from: &S, to: &S) -> u64 {
    let mut least = u64::MAX;
    space.successors(from, |next, cost| {
        if next == *to {
            least = least.min(cost);
        }
    });
    least
}

/// One search.
struct Run<'a, S> {
    nodes: Vec<Node<S>>,
    open: PriorityQueue<Ticket>,
    account: Account<'a>,
    lower_bound: u64,
    cutoff: u64,
    /// The least bound met, and the place of its state.
    promising: (u64, u32),
    counters: Counters,
}

impl<S: Clone + Eq> Run<'_, S> {
    /// Returns the place of a goal, and leaves `index` empty.
    fn with_index(
        &mut self,
        space: &impl Space<State = S>,
        mut index: impl Index<S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let ending = self.expand_all(space, &mut index, starts, budget);
        index.clear(&self.nodes);
        ending
    }

    #[inline(never)]
    fn expand_all(
        &mut self,
        space: &impl Space<State = S>,
        index: &mut impl Index<S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let starts: smallvec::SmallVec<[S; 1]> = starts.into_iter().collect();
        let Some(least) = starts.iter().map(|start| space.bound(start)).min() else {
            return Ok(None);
        };
        self.lower_bound = self.lower_bound.max(least);
        if self.lower_bound >= self.cutoff {
            return Ok(None);
        }
        self.open.reset(self.lower_bound);
        for start in starts {
            self.reach(space, index, start, 0, NO_PARENT)?;
        }
        budget.report(self.lower_bound, None);

        let mut meter = budget.meter();
        while let Some((key, Ticket { place, cost })) = self.open.pop() {
            let node = &self.nodes[place as usize];
            if node.cost as u32 != cost {
                continue;
            }
            // Some state of a cheapest path is always open, under a key of at most its cost.
            if key > self.lower_bound {
                self.lower_bound = key;
                budget.report(key, None);
            }
            let (cost, state) = (node.cost, node.state.clone());
            if space.is_goal(&state) {
                return Ok(Some(place));
            }
            meter.spend(1)?;
            let (mut generated, mut status) = (0, Ok(()));
            space.successors(
                &state,
                #[inline(always)]
                |next, step| {
                    generated += 1;
                    if status.is_ok() {
                        status = self.reach(space, index, next, cost.saturating_add(step), place);
                    }
                },
            );
            self.counters += Counters::new(1, generated);
            status.inspect_err(|_| self.nodes[place as usize].parent |= OUTDATED)?;
        }
        Ok(None)
    }

    /// Opens `state`, unless it is known at no greater cost or cannot beat the cutoff.
    #[inline(always)]
    fn reach(
        &mut self,
        space: &impl Space<State = S>,
        index: &mut impl Index<S>,
        state: S,
        cost: u64,
        parent: u32,
    ) -> Result<(), Stop> {
        let found = index.find(&state, &self.nodes);
        if found.as_ref().is_ok_and(|&place| self.nodes[place as usize].cost <= cost) {
            return Ok(());
        }
        self.add(space, index, found, state, cost, parent)
    }

    /// Kept out of line, so that the loop over successors is short enough to be unrolled.
    #[inline(never)]
    fn add(
        &mut self,
        space: &impl Space<State = S>,
        index: &mut impl Index<S>,
        found: Result<u32, Key>,
        state: S,
        cost: u64,
        parent: u32,
    ) -> Result<(), Stop> {
        let bound = space.bound(&state);
        let key = cost.saturating_add(bound);
        if key >= self.cutoff {
            return Ok(());
        }
        let node = Node { state, parent, cost };
        let place = match found {
            Ok(place) => {
                self.nodes[place as usize] = Node { parent: parent | OUTDATED, ..node };
                place
            }
            Err(vacancy) => {
                self.account.make_room(&mut self.nodes, 1)?;
                index.insert(vacancy, &self.nodes, &mut self.account)?;
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        if bound < self.promising.0 {
            self.promising = (bound, place);
        }
        self.open.push(key, Ticket { place, cost: cost as u32 }, &mut self.account)
    }

    /// The node at `place`, its parent, and so on.
    fn ancestry(&self, place: u32) -> impl Iterator<Item = &Node<S>> {
        let node = |place: u32| self.nodes.get((place & !OUTDATED) as usize);
        iter::successors(node(place), move |child| node(child.parent))
    }

    fn path_to(&self, space: &impl Space<State = S>, place: u32) -> Path<S> {
        let step = |(child, parent): (&Node<S>, &Node<S>)| match parent.parent & OUTDATED {
            0 => child.cost - parent.cost,
            _ => cheapest_move(space, &parent.state, &child.state),
        };
        let cost = self.ancestry(place).zip(self.ancestry(place).skip(1)).map(step).sum();
        let mut states = Vec::with_capacity(self.ancestry(place).count());
        states.extend(self.ancestry(place).map(|node| node.state.clone()));
        states.reverse();
        Path::new(states, cost, space.is_goal(&self.nodes[place as usize].state))
    }
}
