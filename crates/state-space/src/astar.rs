//! A* search.

use std::hash::Hash;
use std::mem;
use std::ops::Range;

use crate::account::{Account, bytes_of};
use crate::queue::PriorityQueue;
use crate::visited::{Hashed, Index, Slots};
use crate::{Budget, Counters, Exhausted, Outcome, Path, Space, Stop, Verdict};

/// The parent of a start.
const NO_PARENT: u32 = u32::MAX;

/// A*: the cheapest path, guided by the [bound](Space::bound) of the space.
///
/// Costs are whole numbers and may be zero; a path that costs `u64::MAX` or more counts as none.
/// A state is reopened when a cheaper way to it turns up, so the bound need not be consistent.
/// Among equally promising states the latest goes first: list the likeliest successor last.
///
/// A value holds the allocations of its last search, for the next to reuse.
#[derive(Clone, Debug)]
pub struct AStar<S> {
    tree: Tree<S>,
    slots: Vec<u32>,
    hashed: Hashed,
}

impl<S> Default for AStar<S> {
    fn default() -> Self {
        let tree = Tree { states: Vec::new(), nodes: Vec::new(), open: PriorityQueue::default() };
        Self { tree, slots: Vec::new(), hashed: Hashed::default() }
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
    /// that it met: the first one with the least bound. That state need not be a goal.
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
    /// assert_eq!(hurried.best().unwrap().cost(), 5);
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
    /// Any path that costs at most `costs.start` is taken as optimal, and no lower bound is below
    /// that. Paths that cost `costs.end` or more are not looked at: unsolvable means that none is
    /// cheaper.
    pub fn search_within(
        &mut self,
        space: &impl Space<State = S>,
        starts: impl IntoIterator<Item = S>,
        costs: Range<u64>,
        budget: &Budget,
    ) -> Outcome<Path<S>> {
        let account = Account::open(budget, self.bytes(), self);
        // Should the space panic, the half-filled tables are dropped rather than kept.
        let mut own = mem::take(self);
        let Self { tree, slots, hashed } = &mut own;
        tree.states.clear();
        tree.nodes.clear();
        let mut run = Run {
            tree,
            account,
            lower_bound: costs.start,
            cutoff: costs.end,
            promising: (u64::MAX, NO_PARENT),
            counters: Counters::default(),
        };
        let ending = match space.ranking() {
            Some(ranking) => Slots::new(slots, ranking, &mut run.account)
                .and_then(|index| run.with_index(space, index, starts, budget)),
            None => run.with_index(space, hashed, starts, budget),
        };
        let verdict = match ending {
            Ok(Some(goal)) => Verdict::Optimal(run.tree.path_to(space, goal)),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => {
                let (_, place) = run.promising;
                let best = (place != NO_PARENT).then(|| run.tree.path_to(space, place));
                Verdict::Stopped { stop, lower_bound: run.lower_bound, best }
            }
        };
        let outcome = Outcome::new(verdict, run.counters);
        *self = own;
        outcome
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        let Tree { states, nodes, open } = &self.tree;
        let tables = bytes_of(&self.slots) + self.hashed.bytes();
        bytes_of(states) + bytes_of(nodes) + open.bytes() + tables
    }
}

impl<S> AStar<S> {
    /// The states that the last search took off its queue, with their costs.
    pub(crate) fn closed(&self) -> impl Iterator<Item = (&S, u64)> {
        let met = self.tree.states.iter().zip(&self.tree.nodes);
        met.filter(|(_, node)| !node.open).map(|(state, node)| (state, node.cost))
    }
}

/// The cheapest known way to a state.
#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u64,
    parent: u32,
    /// Whether the state has yet to be expanded at this cost.
    open: bool,
}

/// The states met, each with its node, and the queue of those that are open.
#[derive(Clone, Debug)]
struct Tree<S> {
    states: Vec<S>,
    nodes: Vec<Node>,
    open: PriorityQueue,
}

impl<S: Clone + Eq> Tree<S> {
    /// The cost is summed afresh: an ancestor may have become cheaper since the node was made.
    fn path_to(&self, space: &impl Space<State = S>, mut place: u32) -> Path<S> {
        let (mut states, mut cost) = (Vec::new(), 0);
        while let Some(state) = self.states.get(place as usize) {
            if let Some(child) = states.last() {
                cost += cheapest_move(space, state, child);
            }
            states.push(state.clone());
            place = self.nodes[place as usize].parent;
        }
        states.reverse();
        Path::new(states, cost)
    }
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
    tree: &'a mut Tree<S>,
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
        index.clear(&self.tree.states);
        ending
    }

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
        self.tree.open.reset(self.lower_bound);
        for start in starts {
            self.reach(space, index, start, 0, NO_PARENT)?;
        }
        budget.report(self.lower_bound, None);

        let mut meter = budget.meter();
        while let Some((key, place)) = self.tree.open.pop() {
            let node = &mut self.tree.nodes[place as usize];
            if !mem::take(&mut node.open) {
                continue;
            }
            // Some state of a cheapest path is always open, under a key of at most its cost.
            if key > self.lower_bound {
                self.lower_bound = key;
                budget.report(key, None);
            }
            let (cost, state) = (node.cost, self.tree.states[place as usize].clone());
            if space.is_goal(&state) {
                return Ok(Some(place));
            }
            meter.spend(1)?;
            let (mut generated, mut status) = (0, Ok(()));
            space.successors(&state, |next, step| {
                generated += 1;
                if status.is_ok() {
                    status = self.reach(space, index, next, cost.saturating_add(step), place);
                }
            });
            self.counters += Counters::new(1, generated);
            status?;
        }
        Ok(None)
    }

    /// Opens `state`, unless it is known at no greater cost or cannot beat the cutoff.
    #[inline]
    fn reach(
        &mut self,
        space: &impl Space<State = S>,
        index: &mut impl Index<S>,
        state: S,
        cost: u64,
        parent: u32,
    ) -> Result<(), Stop> {
        let (Tree { states, nodes, open }, account) = (&mut *self.tree, &mut self.account);
        let bound = space.bound(&state);
        let key = cost.saturating_add(bound);
        if key >= self.cutoff {
            return Ok(());
        }
        account.make_room(states, 1)?;
        account.make_room(nodes, 1)?;
        let node = Node { cost, parent, open: true };
        let place = match index.find_or_insert(&state, states, account)? {
            Some(place) if nodes[place as usize].cost <= cost => return Ok(()),
            Some(place) => {
                nodes[place as usize] = node;
                place
            }
            None => {
                states.push(state);
                nodes.push(node);
                nodes.len() as u32 - 1
            }
        };
        if bound < self.promising.0 {
            self.promising = (bound, place);
        }
        open.push(key, place, account)
    }
}
