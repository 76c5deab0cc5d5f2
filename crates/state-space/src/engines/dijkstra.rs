//! Dijkstra's search: A* without a bound.

use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use super::astar::{Node, states_to};
use crate::visited::Lookup;
use crate::{AStar, Budget, Cost, Exhausted, Outcome, Path, Space, Verdict};

/// Dijkstra's search: the cheapest path, or the cost of every state in reach.
///
/// It is [`AStar`] with the bound of the space left out, and has the same costs and ties.
#[derive(Clone, Debug)]
pub struct Dijkstra<S>(AStar<S>);

impl<S> Default for Dijkstra<S> {
    fn default() -> Self {
        Self(AStar::default())
    }
}

impl<S: Clone + Eq + Hash> Dijkstra<S> {
    /// An engine that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the cheapest path from any of `starts` to a goal. A stopped search has a lower bound
    /// and no path. See [`weighted_moves`](crate::weighted_moves) for an example.
    pub fn search<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Path<S, C>, Exhausted, C> {
        let outcome = self.0.search(&space.with_bound(|_| C::NOTHING), starts, budget);
        match *outcome.verdict() {
            Verdict::Stopped { stop, lower_bound, .. } => {
                Outcome::new(Verdict::Stopped { stop, lower_bound, best: None }, outcome.counters())
            }
            Verdict::Optimal(_) | Verdict::Unsolvable(_) => outcome,
        }
    }

    /// Finds the cost of every state in reach of `starts`, or within the [cap](Space::with_cap),
    /// and ignores goals. A stopped search gives the states that it settled, and no other state is
    /// cheaper than its bound. The result takes the engine's list of states.
    ///
    /// ```
    /// use state_space::{Budget, Dijkstra, weighted_moves};
    ///
    /// let ring = weighted_moves(|&n: &u8| [((n + 1) % 5, 2), ((n + 4) % 5, 5)]);
    /// let costs = Dijkstra::new().explore(&ring, [0], &Budget::unlimited()).into_optimal().unwrap();
    /// assert_eq!((costs.iter().count(), costs.distance(&4)), (5, Some(5)));
    /// assert_eq!(costs.path(&3).unwrap().states(), [0, 1, 2, 3]);
    /// ```
    pub fn explore<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Outcome<Distances<S, C>, Infallible, C> {
        let outcome = self.search(&space.with_goal(|_| false), starts, budget);
        let stopped = match *outcome.verdict() {
            Verdict::Stopped { stop, lower_bound, .. } => Some((stop, lower_bound)),
            Verdict::Optimal(_) | Verdict::Unsolvable(_) => None,
        };
        let distances = Distances {
            nodes: self.0.take_nodes(),
            limit: stopped.map_or(C::NEVER, |(_, lower_bound)| lower_bound.key()),
            lookup: Lookup::default(),
            costs: PhantomData,
        };
        Outcome::new(Verdict::explored(distances, stopped), outcome.counters())
    }

    /// The bytes kept for the next search, which charges them to its budget.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// The cost of each state from the nearest start.
#[derive(Clone, Debug)]
pub struct Distances<S, C = u64> {
    nodes: Vec<Node<S>>,
    /// A cost above this might yet have fallen.
    limit: u64,
    lookup: Lookup,
    costs: PhantomData<C>,
}

impl<S, C: Cost> Distances<S, C> {
    /// Every state with its cost, in the order in which the search first met them.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let settled = self.nodes.iter().filter(|node| node.cost <= self.limit);
        settled.map(|node| (&node.state, C::from_key(node.cost)))
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Distances<S, C> {
    /// The cost of `state`, if it was settled. The first call of this or of [`path`](Self::path)
    /// makes an index of the states, which no budget counts.
    pub fn distance(&self, state: &S) -> Option<C> {
        self.place(state).map(|place| C::from_key(self.nodes[place].cost))
    }

    /// A cheapest path from a start to `state`, if it was settled.
    pub fn path(&self, state: &S) -> Option<Path<S, C>> {
        let place = self.place(state)?;
        Some(Path::new(
            states_to(&self.nodes, place as u32),
            C::from_key(self.nodes[place].cost),
            true,
        ))
    }

    fn place(&self, state: &S) -> Option<usize> {
        self.lookup.place(state, &self.nodes).filter(|&place| self.nodes[place].cost <= self.limit)
    }
}
