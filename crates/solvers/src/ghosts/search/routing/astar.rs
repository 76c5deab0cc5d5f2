//! The router for large maps: A* through space and time, on a bucket queue.
//!
//! It goes for the least time of arrival plus congestion, so where there is no room it pays for a
//! conflict rather than try every detour. The distance left counts double: that gives up the exact
//! least, whose proof would visit every shortest path at every smaller delay, for a search that is
//! usually little more than a walk to the goal.
//!
//! A crowd on a map too large for the other routers needs it, where a few agents must reorder in a
//! dead end.

use std::cmp::Reverse;

use smallvec::SmallVec;
use state_space::{BucketQueue, Budget, BudgetedMap, BudgetedVec, Meter, Reservation, Result};

use super::reservations::{ReservationTable, Vertex, headings};
use super::{Reroute, congestion};
use crate::Random;
use crate::ghosts::model::Crowd;

/// The states that a search may close for each step of its leg. Then the old path stays.
const STATES_PER_STEP: usize = 64;

/// The states closed between two looks at the size of the queue.
const QUEUE_STRIDE: usize = 256;

/// The keys worth queueing: the longest leg, and a good deal of congestion.
const KEYS: usize = 1 << 17;

/// An arrival on a cell.
#[derive(Clone, Copy)]
struct AStarNode {
    cell: u32,
    step: u32,
    /// The closed state before it.
    parent: u32,
    /// The congestion so far.
    paid: u32,
    /// Whether those include the last step's. Most states are never taken from the queue, so their
    /// congestion is not looked up until they are.
    charged: bool,
}

pub(super) struct SpaceTimeAStar {
    open: BucketQueue<AStarNode>,
    closed: BudgetedVec<AStarNode>,
    seen: BudgetedMap<(u32, u32), ()>,
    /// For each step, the least cost of arriving then or later and staying, and if then is best.
    endings: BudgetedVec<(usize, bool)>,
    /// Room for the queue to double.
    queue_memory: Reservation,
}

impl SpaceTimeAStar {
    pub fn new(deadline: usize, budget: &Budget) -> Result<Self> {
        Ok(Self {
            open: BucketQueue::default(),
            closed: BudgetedVec::new(budget),
            seen: BudgetedMap::new(budget),
            endings: BudgetedVec::filled(budget, deadline + 1, (0, false))?,
            queue_memory: budget.reserve(0)?,
        })
    }

    /// Reroutes a leg, or leaves it as it is if no way is found soon enough.
    pub fn route(
        &mut self,
        crowd: &Crowd,
        table: &ReservationTable,
        leg: Reroute,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result {
        let steps = leg.cells.len() - 1;
        let (source, target) = (leg.cells[0], leg.cells[steps]);
        let remaining = estimate(crowd, leg.agent, target);
        // An exchange of cells costs the congestion of the vertex that the other agent moves to.
        let congestion_of = |step: u32, from, to| {
            let usage = |cell| table.get(Vertex::new(leg.departure + step as usize, cell));
            let mut due = congestion::cost(usage(to));
            if from != to {
                let [_, oncoming] = headings(crowd, from, to);
                let is_opposed =
                    !crowd.graph.rules.allows_following() || usage(from).headings & oncoming != 0;
                due += u16::from(is_opposed) * congestion::cost(usage(from));
            }
            u32::from(due)
        };
        self.reset(steps, |step| congestion_of(step, target, target) as usize);
        let least = self.endings[remaining(source)].0;
        self.open.push(0, AStarNode { cell: source, step: 0, parent: 0, paid: 0, charged: true });

        while let Some((key, mut state)) = self.open.pop() {
            let AStarNode { cell, step, .. } = state;
            meter.spend(1)?;
            if key >= KEYS || self.closed.len() > STATES_PER_STEP * steps {
                break;
            }
            if self.seen.get(&(step, cell)).is_some() {
                continue;
            }
            if !state.charged {
                let due = congestion_of(step, self.closed[state.parent as usize].cell, cell);
                (state.paid, state.charged) = (state.paid + due, true);
                if due > 0 {
                    self.open.push(key + due as usize, state);
                    continue;
                }
            }
            let parent = self.close(state)?;
            if cell == target && self.endings[step as usize].1 {
                self.trace(leg.cells);
                break;
            }
            // The queue gives back the last of equals first, so the nearest come last.
            let choices = crowd.graph.moves(cell).map(|next| (remaining(next), next));
            let mut choices: SmallVec<[_; 5]> = choices.collect();
            meter.spend(choices.len() as u64 / 8)?;
            let turn = random.below(choices.len());
            choices.rotate_left(turn);
            choices.sort_by_key(|&(remaining, _)| Reverse(remaining));
            for (remaining, cell) in choices {
                if let Some(&(ending, _)) =
                    self.endings[..=steps].get(step as usize + 1 + remaining)
                {
                    let key = state.paid as usize + ending - least + remaining;
                    let next = AStarNode { cell, step: step + 1, parent, charged: false, ..state };
                    self.open.push(key.min(KEYS), next);
                }
            }
        }
        Ok(())
    }

    /// Starts a leg of `steps`, with `congestion_of` its last cell at each of them.
    fn reset(&mut self, steps: usize, congestion_of: impl Fn(u32) -> usize) {
        self.open.clear();
        while let Some(state) = self.closed.pop() {
            self.seen.remove(&(state.step, state.cell));
        }
        let (mut staying, mut best) = (0, usize::MAX);
        for step in (0..=steps).rev() {
            best = best.min(step + staying);
            self.endings[step] = (best, best == step + staying);
            staying += congestion_of(step as u32);
        }
    }

    /// Closes a state, and returns its number.
    fn close(&mut self, state: AStarNode) -> Result<u32> {
        if self.closed.len().is_multiple_of(QUEUE_STRIDE) {
            self.queue_memory.resize(2 * self.open.bytes())?;
        }
        self.seen.insert((state.step, state.cell), ())?;
        self.closed.push(state)?;
        Ok(self.closed.len() as u32 - 1)
    }

    /// Writes the way to the state that was closed last, and stays there.
    fn trace(&self, cells: &mut [u32]) {
        let mut state = self.closed[self.closed.len() - 1];
        cells[state.step as usize..].fill(state.cell);
        while state.step > 0 {
            state = self.closed[state.parent as usize];
            cells[state.step as usize] = state.cell;
        }
    }
}

/// At most the steps from a cell to `target`, and exactly that if it is the agent's goal.
pub(super) fn estimate(crowd: &Crowd, agent: usize, target: u32) -> impl Fn(u32) -> usize {
    let beyond = crowd.distance(agent, target);
    let lattice = crowd.lattice.map(|lattice| (lattice, lattice.position(target)));
    move |cell| {
        let distance = crowd.distance(agent, cell);
        let gain = if crowd.graph.is_two_way() {
            distance.abs_diff(beyond)
        } else {
            distance.saturating_sub(beyond)
        };
        let straight = lattice
            .filter(|_| beyond > 0)
            .map(|(lattice, end)| lattice.position(cell).manhattan(end));
        gain.max(straight.unwrap_or((cell != target).into()) as usize)
    }
}
