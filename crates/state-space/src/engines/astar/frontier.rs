//! What A* knows of the states that it has met, and how it takes in one more.

use std::mem;

use super::tree::{NO_PARENT, Node, OUTDATED};
use crate::budget::account::{Account, bytes_of};
use crate::queue::PriorityQueue;
use crate::visited::{Index, Key};
use crate::{Cost, Result, Space};

/// A node's turn to be expanded. It lapses when the node gets cheaper; should 32 bits of the cost
/// fail to show that, an expansion is merely repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub(super) place: u32,
    cost: u32,
}

impl Ticket {
    #[inline(always)]
    pub(super) fn new<C: Cost>(place: u32, cost: u64) -> Self {
        // Round floats differ only in their high bits.
        Self { place, cost: if C::IS_WHOLE { cost } else { cost ^ (cost >> 32) } as u32 }
    }
}

/// A way to a node that was as cheap as the one that it had, or with `GOAL` for the node, a goal.
#[derive(Clone, Debug)]
struct Tie {
    node: u32,
    before: u32,
    cost: u64,
}

const GOAL: u32 = u32::MAX;

/// The cost of a way to a state, and the place of the state before.
type Way = (u64, u32);

/// All its costs are keys.
#[derive(Clone, Debug)]
pub(super) struct Frontier<S> {
    pub(super) nodes: Vec<Node<S>>,
    pub(super) open: PriorityQueue<Ticket>,
    /// No path of this cost is of use.
    pub(super) cutoff: u64,
    /// The least estimate that was left out for that reason.
    pub(super) least_cut: u64,
    /// The least bound met, and the place of its state.
    pub(super) promising: (u64, u32),
    /// An error, once a state could not be taken in.
    pub(super) status: Result,
    ties: Vec<Tie>,
}

impl<S> Frontier<S> {
    #[inline]
    pub(super) fn new() -> Self {
        let (nodes, open, ties) = (Vec::new(), PriorityQueue::default(), Vec::new());
        Self { nodes, open, cutoff: 0, least_cut: 0, promising: (0, 0), status: Ok(()), ties }
    }

    /// Starts again, for costs from `floor` to below `cutoff`.
    #[inline]
    pub(super) fn reset(&mut self, floor: u64, cutoff: u64) {
        self.nodes.clear();
        self.open.reset(floor);
        self.cutoff = cutoff;
        self.least_cut = u64::MAX;
        self.promising = (u64::MAX, NO_PARENT);
        self.status = Ok(());
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.open.bytes()
    }

    /// Opens `state`, unless it is known at no greater cost. For `ALL` paths it notes a tie.
    #[inline(always)]
    pub(super) fn reach<C: Cost, const ALL: bool>(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        account: &mut Account,
        state: S,
        (cost, parent): Way,
    ) {
        let found = index.find(&state, &self.nodes);
        if let Ok(node) = found {
            let known = &self.nodes[node as usize];
            let is_cheaper = cost < known.cost;
            if ALL && known.cost.abs_diff(cost) <= C::ROUNDING {
                // The node takes the cheaper way, however slightly, and the other is the tie.
                let (cost, before) =
                    if is_cheaper { (known.cost, known.parent()) } else { (cost, parent) };
                self.status =
                    self.status.and(account.push(&mut self.ties, Tie { node, before, cost }));
            }
            if !is_cheaper {
                return;
            }
        }
        self.add(space, index, account, found, state, (cost, parent));
    }

    /// Takes in a new or a cheaper way, unless it cannot beat the cutoff. It is kept out of line, so
    /// that the loop over successors is short enough to be unrolled.
    #[inline(never)]
    fn add<C: Cost>(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        account: &mut Account,
        found: Result<u32, Key>,
        state: S,
        (cost, parent): Way,
    ) {
        let bound = space.bound(&state).bound_key();
        let key = C::sum_of_keys(cost, bound);
        if key >= self.cutoff {
            return self.least_cut = self.least_cut.min(key);
        }
        self.status = self.status.and_then(|()| {
            let place = match found {
                Ok(place) => {
                    self.nodes[place as usize] = Node { state, parent: parent | OUTDATED, cost };
                    place
                }
                Err(vacancy) => {
                    index.push(vacancy, Node { state, parent, cost }, &mut self.nodes, account)?;
                    self.nodes.len() as u32 - 1
                }
            };
            if bound < self.promising.0 {
                self.promising = (bound, place);
            }
            self.open.push(key, Ticket::new::<C>(place, cost), account)
        });
    }

    /// Notes that one of all the cheapest paths ends at `goal`, so that no dearer one is of use.
    pub(super) fn end_at<C: Cost>(&mut self, goal: u32, account: &mut Account) -> Result {
        let cost = self.nodes[goal as usize].cost;
        self.cutoff = self.cutoff.min(cost + C::ROUNDING + 1);
        account.push(&mut self.ties, Tie { node: GOAL, before: goal, cost })
    }

    /// The ties whose nodes have not become cheaper since. The goals come before one node more.
    pub(super) fn take_ties<C: Cost>(&mut self) -> Vec<[u32; 2]> {
        let live = |Tie { node, before, cost }| match self.nodes.get(node as usize) {
            Some(own) => (own.cost.abs_diff(cost) <= C::ROUNDING).then_some([node, before]),
            None => (cost < self.cutoff).then_some([self.nodes.len() as u32, before]),
        };
        mem::take(&mut self.ties).into_iter().filter_map(live).collect()
    }
}
