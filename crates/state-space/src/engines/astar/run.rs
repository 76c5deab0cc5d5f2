//! One search of A*.

use std::hash::Hash;
use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::fast_path::{self, Halt};
use super::frontier::{Frontier, Ticket};
use super::tree::{NO_PARENT, OUTDATED};
use super::{AStar, Tables};
use crate::budget::account::Account;
use crate::visited::{Index, Slots};
use crate::{Budget, Cost, Counters, Meter, Result, Space, Stop};

/// How a search ended. Its costs are keys.
pub(super) struct Ended {
    /// The place of a goal, if there is one.
    pub(super) goal: Ending,
    pub(super) lower_bound: u64,
    pub(super) counters: Counters,
}

type Ending = Result<Option<u32>>;

/// Searches within `keys`, for one cheapest path or for `ALL`, and leaves the tables empty.
#[inline]
pub(super) fn run<P: Space<C>, C: Cost, const ALL: bool>(
    engine: &mut AStar<P::State>,
    space: &P,
    starts: impl IntoIterator<Item = P::State>,
    keys: Range<u64>,
    budget: &Budget,
) -> Ended {
    if engine.is_searching {
        *engine = AStar::default();
    }
    let meter = budget.meter();
    let mut run = Run::<_, C, ALL> {
        account: Account::open(&meter, engine.bytes(), engine),
        meter,
        lower_bound: keys.start,
        counters: Counters::default(),
        cheapest_goal: None,
        waiting: Vec::new(),
        costs: PhantomData,
    };
    let AStar { frontier, tables, is_searching } = engine;
    // Keys under the floor tie, and are searched depth-first. So the start's bound is no floor:
    // under a weighted heuristic nearly every key is below it.
    frontier.reset(keys.start, keys.end);
    *is_searching = true;
    let mut goal =
        run.search(frontier, space, starts, tables).map(|goal| goal.or(run.cheapest_goal));
    *is_searching = false;
    if goal == Ok(None) && frontier.least_cut < C::NEVER {
        // A cheapest path leaves the states that were expanded by a move that was cut.
        goal = Err(Stop::Cost);
        run.lower_bound = run.lower_bound.max(frontier.least_cut);
    }
    Ended { goal, lower_bound: run.lower_bound, counters: run.counters }
}

struct Run<'a, S, C, const ALL: bool> {
    account: Account<'a>,
    meter: Meter<'a>,
    lower_bound: u64,
    counters: Counters,
    cheapest_goal: Option<u32>,
    /// Successors and their costs: left by the fast path, or of a state that is dear to clone.
    waiting: Vec<(S, u64)>,
    costs: PhantomData<C>,
}

impl<S: Clone + Eq + Hash, C: Cost, const ALL: bool> Run<'_, S, C, ALL> {
    /// Hashes until a dense table pays, or to the end if there is none.
    #[inline]
    fn search(
        &mut self,
        frontier: &mut Frontier<S>,
        space: &impl Space<C, State = S>,
        starts: impl IntoIterator<Item = S>,
        Tables { slots, hashed, lease }: &mut Tables,
    ) -> Ending {
        let mut starts: SmallVec<[S; 1]> = starts.into_iter().collect();
        let Some(least) = starts.iter().map(|start| space.bound(start).bound_key()).min() else {
            return Ok(None);
        };
        self.lower_bound = self.lower_bound.max(least);
        if self.lower_bound >= frontier.cutoff {
            frontier.least_cut = self.lower_bound;
            return Ok(None);
        }
        self.meter.budget().report(C::whole_from_key(self.lower_bound), None);

        let mut hashed = hashed;
        let mut ending = None;
        if let Some((count, rank)) = space.ranking() {
            let term = lease.term(count.saturating_mul(size_of::<u32>()), slots.bytes());
            if term > 0 {
                ending = self.expand(frontier, space, &mut hashed, &mut starts, term);
                lease.pay(frontier.nodes.len());
            }
            if ending.is_none() {
                if let Ok(slots) = Slots::new(slots, (count, rank), &mut self.account) {
                    let mut slots = slots.holding(&frontier.nodes);
                    if term > 0 {
                        Index::<S>::clear(&mut hashed, &frontier.nodes);
                    }
                    let ending = self.expand(frontier, space, &mut slots, &mut starts, usize::MAX);
                    slots.clear(&frontier.nodes);
                    return ending.unwrap_or(Err(Stop::Memory));
                }
            }
        }
        let ending =
            ending.or_else(|| self.expand(frontier, space, &mut hashed, &mut starts, usize::MAX));
        Index::<S>::clear(&mut hashed, &frontier.nodes);
        ending.unwrap_or(Err(Stop::Memory))
    }

    /// Opens the `starts`, and searches to the end or until there are `most` nodes.
    #[inline]
    fn expand(
        &mut self,
        frontier: &mut Frontier<S>,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        starts: &mut SmallVec<[S; 1]>,
        most: usize,
    ) -> Option<Ending> {
        for start in starts.drain(..) {
            frontier.reach::<C, ALL>(space, index, &mut self.account, start, (0, NO_PARENT));
        }
        let ending = frontier.status.and_then(|()| self.expand_while(frontier, space, index, most));
        (ending != Ok(None) || frontier.nodes.len() < most).then_some(ending)
    }

    #[inline(never)]
    fn expand_while(
        &mut self,
        frontier: &mut Frontier<S>,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        most: usize,
    ) -> Ending {
        while frontier.nodes.len() < most {
            if most == usize::MAX && self.suits_fast_path(frontier) {
                match self.take_fast_path(frontier, space, index)? {
                    None => continue,
                    goal => return Ok(goal),
                }
            }
            let Some((key, ticket @ Ticket { place, .. })) = frontier.open.pop() else { break };
            if ALL && key >= frontier.cutoff {
                break;
            }
            let node = &frontier.nodes[place as usize];
            let cost = node.cost;
            if Ticket::new::<C>(place, cost) != ticket {
                continue;
            }
            let copy = (!mem::needs_drop::<S>()).then(|| node.state.clone());
            // Some state of a cheapest path is always open, under a key of at most its cost.
            if key > self.lower_bound {
                self.raise(key);
            }
            if space.is_goal(copy.as_ref().unwrap_or(&node.state)) {
                if !ALL {
                    return Ok(Some(place));
                }
                if self.cheapest_goal.is_none_or(|goal| cost < frontier.nodes[goal as usize].cost) {
                    self.cheapest_goal = Some(place);
                }
                frontier.end_at::<C>(place, &mut self.account)?;
                continue;
            }
            self.meter.spend(1)?;
            self.counters.expanded += 1;
            let Self { account, waiting, counters, .. } = self;
            if let Some(state) = copy {
                space.successors(
                    &state,
                    #[inline(always)]
                    |next, step| {
                        counters.generated += 1;
                        let way = (C::sum_of_keys(cost, step.key()), place);
                        frontier.reach::<C, ALL>(space, index, account, next, way);
                    },
                );
            } else {
                space.successors(&frontier.nodes[place as usize].state, |next, step| {
                    counters.generated += 1;
                    let cost = C::sum_of_keys(cost, step.key());
                    frontier.status = frontier.status.and(account.push(waiting, (next, cost)));
                });
            }
            self.end_expansion(frontier, space, index, place)?;
        }
        Ok(None)
    }

    /// Whether the next expansions need no report, no look at a limit, and nothing but two stacks.
    #[inline(always)]
    fn suits_fast_path(&self, frontier: &Frontier<S>) -> bool {
        let suits = !ALL && C::IS_WHOLE && !mem::needs_drop::<S>();
        let is_known = |level| level <= self.lower_bound && level < fast_path::COSTS;
        suits && frontier.open.stacked_level().is_some_and(is_known) && self.meter.unwatched() > 0
    }

    /// Returns the place of a goal, if it met one.
    fn take_fast_path(
        &mut self,
        frontier: &mut Frontier<S>,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
    ) -> Ending {
        let mut status = Ok(());
        let wait =
            |next, cost| status = status.and(self.account.push(&mut self.waiting, (next, cost)));
        let (halt, counters) =
            fast_path::expand(frontier, space, index, self.meter.unwatched(), wait);
        self.counters += counters;
        frontier.status = status.and(self.meter.spend(counters.expanded));
        match halt {
            Halt::Rest => frontier.status.map(|()| None),
            Halt::Goal(place) => Ok(Some(place)),
            Halt::Detour(place) => self.end_expansion(frontier, space, index, place).map(|()| None),
        }
    }

    /// Takes in the successors that are waiting, and says whether any of this node's was lost.
    #[inline(always)]
    fn end_expansion(
        &mut self,
        frontier: &mut Frontier<S>,
        space: &impl Space<C, State = S>,
        index: &mut impl Index<S>,
        place: u32,
    ) -> Result {
        if !self.waiting.is_empty() {
            for (next, cost) in self.waiting.drain(..) {
                frontier.reach::<C, ALL>(space, index, &mut self.account, next, (cost, place));
            }
        }
        frontier.status.inspect_err(|_| frontier.nodes[place as usize].parent |= OUTDATED)
    }

    #[inline]
    fn raise(&mut self, lower_bound: u64) {
        let before = mem::replace(&mut self.lower_bound, lower_bound);
        let budget = self.meter.budget();
        if budget.has_progress() && C::whole_from_key(lower_bound) > C::whole_from_key(before) {
            budget.report(C::whole_from_key(lower_bound), None);
        }
    }
}
