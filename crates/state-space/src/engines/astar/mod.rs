//! A* search (Hart, Nilsson and Raphael, 1968).

mod all_paths;
mod fast_path;
mod frontier;
mod run;
mod tree;

use std::hash::Hash;
use std::mem;
use std::ops::Range;

pub use self::all_paths::AllPaths;
use self::frontier::Frontier;
use self::run::{Ended, run};
pub(crate) use self::tree::{Node, states_to};
use self::tree::{ancestry, path_cost};
use crate::space::cutoff;
use crate::visited::{Hashed, Lease, SlotTable};
use crate::{Budget, Cost, Exhausted, Outcome, Path, Space, Verdict};

/// A stopped search returns a path of this size even when its memory has run out.
const SHORT_PATH_BYTES: usize = 1 << 16;

/// A*: the cheapest path, guided by the [bound](Space::bound) of the space.
///
/// Its costs are of any [`Cost`] type.
/// A state is reopened when a cheaper way to it turns up, so the bound need not be consistent.
/// Of equally promising states it prefers the latest, so list the likeliest successor last; which
/// of several cheapest paths is found may change.
///
/// A value holds the allocations of its last search, for the next to reuse.
#[derive(Clone, Debug)]
pub struct AStar<S> {
    frontier: Frontier<S>,
    tables: Tables,
    /// Still set if the space panicked, and left the tables half filled.
    is_searching: bool,
}

/// Where the states are among the nodes, with a ranking and without.
#[derive(Clone, Debug, Default)]
struct Tables {
    slots: SlotTable,
    hashed: Hashed,
    lease: Lease,
}

impl<S> Default for AStar<S> {
    fn default() -> Self {
        Self { frontier: Frontier::new(), tables: Tables::default(), is_searching: false }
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
    pub fn search<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S, C>, Exhausted, C> {
        self.search_keys(space, starts, 0..cutoff(space), budget)
    }

    /// Like [`search`](Self::search), for a caller who already has bounds on the cost.
    ///
    /// The caller vouches that no path is cheaper than `costs.start`: any that costs no more is
    /// taken as optimal. Paths that cost `costs.end` or more are not looked at, as under a
    /// [cap](Space::with_cap).
    pub fn search_within<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        costs: Range<C>,
        budget: &Budget,
    ) -> Outcome<Path<S, C>, Exhausted, C> {
        let keys = costs.start.bound_key()..costs.end.bound_key().min(cutoff(space));
        self.search_keys(space, starts, keys, budget)
    }

    #[inline]
    fn search_keys<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        costs: Range<u64>,
        budget: &Budget,
    ) -> Outcome<Path<S, C>, Exhausted, C> {
        let floor = costs.start;
        let Ended { goal, lower_bound, counters } =
            run::<_, C, false>(self, space, starts, costs, budget);
        let Frontier { ref nodes, promising: (_, promising), .. } = self.frontier;
        let path = |goal, cost| Path::new(states_to(nodes, goal), C::from_key(cost), true);
        let verdict = match goal {
            // No way to the goal is cheaper than the one that it was reached by.
            Ok(Some(goal)) if floor == 0 => Verdict::Optimal(path(goal, nodes[goal as usize].cost)),
            Ok(Some(goal)) => Verdict::Optimal(path(goal, path_cost(space, nodes, goal))),
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => {
                let bytes = ancestry(nodes, promising).count() * size_of::<S>();
                let fits = bytes <= budget.memory_left().max(SHORT_PATH_BYTES);
                let best = nodes.get(promising as usize).filter(|_| fits).and_then(|last| {
                    let cost = C::checked_from_key(path_cost(space, nodes, promising))?;
                    Some(Path::new(states_to(nodes, promising), cost, space.is_goal(&last.state)))
                });
                Verdict::Stopped { stop, lower_bound: C::bound_from_key(lower_bound), best }
            }
        };
        Outcome::new(verdict, counters)
    }

    /// Finds every cheapest path from any of `starts` to a goal, to list or count them, or for the
    /// states that they pass. A stopped search has a lower bound and no paths.
    ///
    /// ```
    /// use state_space::{AStar, Budget, Space, moves};
    ///
    /// let lattice = moves(|&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)]);
    /// let lattice = lattice.with_goal(|&p| p == (20, 20));
    /// let outcome = AStar::new().search_all(&lattice, [(0, 0)], &Budget::unlimited());
    /// let paths = outcome.optimal().unwrap();
    /// assert_eq!((paths.cost(), paths.count()), (40, Some(137_846_528_820)));
    /// assert_eq!(paths.states().count(), 21 * 21);
    /// assert!(paths.iter().take(3).all(|path| path.states().len() == 41));
    /// ```
    pub fn search_all<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<AllPaths<S, C>, Exhausted, C> {
        let Ended { goal, lower_bound, counters } =
            run::<_, C, true>(self, space, starts, 0..cutoff(space), budget);
        let ties = self.frontier.take_ties::<C>();
        let verdict = match goal {
            Ok(Some(goal)) => {
                let nodes = self.take_nodes();
                let cost = C::from_key(nodes[goal as usize].cost);
                Verdict::Optimal(AllPaths::new(nodes, &ties, goal, cost))
            }
            Ok(None) => Verdict::Unsolvable(Exhausted),
            Err(stop) => {
                Verdict::Stopped { stop, lower_bound: C::bound_from_key(lower_bound), best: None }
            }
        };
        Outcome::new(verdict, counters)
    }

    /// The states that the last search met, with the least costs that it knew.
    pub(crate) fn take_nodes(&mut self) -> Vec<Node<S>> {
        mem::take(&mut self.frontier.nodes)
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        let Tables { slots, hashed, .. } = &self.tables;
        self.frontier.bytes() + slots.bytes() + hashed.bytes()
    }
}
