//! One search of A*.

use std::hash::Hash;
use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::Tables;
use super::tree::{NO_PARENT, Node, OUTDATED};
use crate::budget::account::Account;
use crate::queue::PriorityQueue;
use crate::visited::{Index, Key, Slots};
use crate::{Cost, Counters, Meter, Result, Space, Stop};

/// A node's turn to be expanded. It lapses when the node gets cheaper; should the digest of the
/// cost fail to show that, an expansion is merely repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    place: u32,
    cost: u32,
}

/// Round floats differ only in their high bits.
#[inline(always)]
fn digest<C: Cost>(cost: u64) -> u32 {
    (if C::ROUNDING == 0 { cost } else { cost ^ (cost >> 32) }) as u32
}

/// A way to a node that was as cheap as the one that it had, or with `GOAL` for the node, a goal.
struct Tie {
    node: u32,
    before: u32,
    cost: u64,
}

const GOAL: u32 = u32::MAX;

/// One search: for one cheapest path, or for `ALL`. Its costs are keys of `C`.
pub(super) struct Run<'a, S, C, const ALL: bool> {
    pub(super) nodes: Vec<Node<S>>,
    pub(super) open: PriorityQueue<Ticket>,
    account: Account<'a>,
    meter: Meter<'a>,
    pub(super) lower_bound: u64,
    /// No path of this cost is of use.
    cutoff: u64,
    /// The least estimate that was left out for that reason.
    least_cut: u64,
    /// The first goal that was met.
    goal: Option<u32>,
    /// The least bound met, and the place of its state.
    pub(super) promising: (u64, u32),
    pub(super) counters: Counters,
    ties: Vec<Tie>,
    /// The successors of a state that is dear to clone, until they can join it among the nodes.
    waiting: Vec<(S, u64)>,
    costs: PhantomData<C>,
}

/// The place of a goal, if there is one.
type Ending = Result<Option<u32>>;

impl<'a, S: Clone + Eq + Hash, C: Cost, const ALL: bool> Run<'a, S, C, ALL> {
    pub(super) fn new(
        mut nodes: Vec<Node<S>>,
        open: PriorityQueue<Ticket>,
        account: Account<'a>,
        Range { start: lower_bound, end: cutoff }: Range<u64>,
        meter: Meter<'a>,
    ) -> Self {
        nodes.clear();
        Self {
            nodes,
            open,
            account,
            meter,
            lower_bound,
            cutoff,
            least_cut: C::NEVER,
            goal: None,
            promising: (u64::MAX, NO_PARENT),
            counters: Counters::default(),
            ties: Vec::new(),
            waiting: Vec::new(),
            costs: PhantomData,
        }
    }

    /// Searches to the end, and leaves the tables empty.
    pub(super) fn finish(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        tables: &mut Tables,
    ) -> Ending {
        let goal = self.search(space, starts, tables)?.or(self.goal);
        // A cheapest path leaves the states that were expanded by a move that was cut.
        if goal.is_none() && self.least_cut < C::NEVER {
            self.lower_bound = self.lower_bound.max(self.least_cut);
            return Err(Stop::Cost);
        }
        Ok(goal)
    }

    /// Hashes until a dense table pays, or to the end if there is none.
    fn search(
        &mut self,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        Tables { slots, hashed, lease }: &mut Tables,
    ) -> Ending {
        let mut starts: SmallVec<[S; 1]> = starts.into_iter().collect();
        let Some(least) = starts.iter().map(|start| space.bound(start).bound_key()).min() else {
            return Ok(None);
        };
        // Keys under the floor tie, and are searched depth-first. So the start's bound is no floor:
        // under a weighted heuristic nearly every key is below it.
        let floor = self.lower_bound;
        self.lower_bound = floor.max(least);
        if self.lower_bound >= self.cutoff {
            self.least_cut = self.lower_bound;
            return Ok(None);
        }
        self.open.reset(floor, least, &mut self.account)?;
        self.meter.budget().report(C::whole_from_key(self.lower_bound), None);

        let mut hashed = hashed;
        let mut ending = None;
        if let Some((count, rank)) = space.ranking() {
            let term = lease.term(count.saturating_mul(size_of::<u32>()), size_of_val(&slots[..]));
            if term > 0 {
                ending = self.expand(space, &mut hashed, &mut starts, term);
                lease.pay(self.nodes.len());
            }
            if ending.is_none() {
                if let Ok(slots) = Slots::new(slots, (count, rank), &mut self.account) {
                    let mut slots = slots.holding(&self.nodes);
                    if term > 0 {
                        Index::<S>::clear(&mut hashed, &self.nodes);
                    }
                    let ending = self.expand(space, &mut slots, &mut starts, usize::MAX);
                    slots.clear(&self.nodes);
                    return ending.unwrap_or(Err(Stop::Memory));
                }
            }
        }
        let ending = ending.or_else(|| self.expand(space, &mut hashed, &mut starts, usize::MAX));
        Index::<S>::clear(&mut hashed, &self.nodes);
        ending.unwrap_or(Err(Stop::Memory))
    }

    /// Opens the `starts`, and searches to the end or until there are `most` nodes.
    fn expand(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        starts: &mut SmallVec<[S; 1]>,
        most: usize,
    ) -> Option<Ending> {
        let opened =
            starts.drain(..).try_for_each(|start| self.reach(space, index, start, 0, NO_PARENT));
        let ending = opened.and_then(|()| self.expand_while(space, index, most));
        (ending != Ok(None) || self.nodes.len() < most).then_some(ending)
    }

    #[inline(never)]
    fn expand_while(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        most: usize,
    ) -> Ending {
        while self.nodes.len() < most {
            let Some((key, Ticket { place, cost })) = self.open.pop() else { break };
            if ALL && key >= self.cutoff {
                break;
            }
            let node = &self.nodes[place as usize];
            if digest::<C>(node.cost) != cost {
                continue;
            }
            // Some state of a cheapest path is always open, under a key of at most its cost.
            if key > self.lower_bound {
                let before = mem::replace(&mut self.lower_bound, key);
                if C::ROUNDING == 0 || C::whole_from_key(key) > C::whole_from_key(before) {
                    self.meter.budget().report(C::whole_from_key(key), None);
                }
            }
            let cost = node.cost;
            let copy = (!mem::needs_drop::<S>()).then(|| node.state.clone());
            if space.is_goal(copy.as_ref().unwrap_or(&node.state)) {
                if !ALL {
                    return Ok(Some(place));
                }
                self.goal.get_or_insert(place);
                self.cutoff = self.cutoff.min(cost + C::ROUNDING + 1);
                self.account.push(&mut self.ties, Tie { node: GOAL, before: place, cost })?;
                continue;
            }
            self.meter.spend(1)?;
            let mut generated = 0;
            let mut status = Ok(());
            if let Some(state) = copy {
                space.successors(
                    &state,
                    #[inline(always)]
                    |next, step| {
                        generated += 1;
                        if status.is_ok() {
                            status = self.reach(
                                space,
                                index,
                                next,
                                C::sum_of_keys(cost, step.key()),
                                place,
                            );
                        }
                    },
                );
            } else {
                let mut waiting = mem::take(&mut self.waiting);
                space.successors(&self.nodes[place as usize].state, |next, step| {
                    generated += 1;
                    status = status.and(self.account.push(&mut waiting, (next, step.key())));
                });
                status = status.and(waiting.drain(..).try_for_each(|(next, step)| {
                    self.reach(space, index, next, C::sum_of_keys(cost, step), place)
                }));
                self.waiting = waiting;
            }
            self.counters += Counters::new(1, generated);
            status.inspect_err(|_| self.nodes[place as usize].parent |= OUTDATED)?;
        }
        Ok(None)
    }

    /// Opens `state`, unless it is known at no greater cost or cannot beat the cutoff.
    #[inline(always)]
    fn reach(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        state: S,
        cost: u64,
        parent: u32,
    ) -> Result {
        let found = index.find(&state, &self.nodes);
        if let Ok(node) = found {
            let known = self.nodes[node as usize].cost;
            if ALL && known.abs_diff(cost) <= C::ROUNDING {
                return self.account.push(&mut self.ties, Tie { node, before: parent, cost });
            } else if known <= cost {
                return Ok(());
            }
        }
        self.add(space, index, found, state, cost, parent)
    }

    /// Kept out of line, so that the loop over successors is short enough to be unrolled.
    #[inline(never)]
    fn add(
        &mut self,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        found: Result<u32, Key>,
        state: S,
        cost: u64,
        parent: u32,
    ) -> Result {
        let bound = space.bound(&state).bound_key();
        let key = C::sum_of_keys(cost, bound);
        if key >= self.cutoff {
            self.least_cut = self.least_cut.min(key);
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
        self.open.push(key, Ticket { place, cost: digest::<C>(cost) }, &mut self.account)
    }

    /// The ties whose nodes have not become cheaper since. The goals come before one node more.
    pub(super) fn live_ties(&mut self) -> Vec<[u32; 2]> {
        let live = |Tie { node, before, cost }| match self.nodes.get(node as usize) {
            Some(own) => (own.cost.abs_diff(cost) <= C::ROUNDING).then_some([node, before]),
            None => Some([self.nodes.len() as u32, before]),
        };
        mem::take(&mut self.ties).into_iter().filter_map(live).collect()
    }
}
