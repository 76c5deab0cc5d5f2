//! The router for large maps: A* through space and time, on a bucket queue.
//!
//! It minimises the time of arrival plus the tolls. Where there is room that is little more than a
//! walk to the goal, and where there is none, it pays for a conflict rather than try every detour.

use rustc_hash::FxHashSet;
use state_space::{BucketQueue, Budget, Meter, Reservation, Stop};

use super::ledger::{Ledger, Spot};
use super::{Conflicts, Leg, PROHIBITIVE};
use crate::ghosts::crowd::Crowd;
use crate::random::Random;

/// The states that a search may close for each step of its leg. Then the old path stays.
const PATIENCE_PRICED: usize = 1024;
/// As above, where the old path is already valid.
const PATIENCE_FORBIDDEN: usize = 32;

/// The bytes of a closed state and of its queued successors, in lists that have just doubled.
const STATE_BYTES: usize = 256;

/// The largest key worth queueing, above the least.
const KEYS: usize = 1 << 16;

/// An arrival on a cell.
#[derive(Clone, Copy)]
struct State {
    cell: u32,
    step: u32,
    /// The closed state before it.
    parent: u32,
    /// The tolls so far.
    paid: u32,
    /// Whether those include the last step's. Most states are never taken from the queue, so their
    /// tolls are not looked up until they are.
    charged: bool,
}

pub(super) struct Search {
    open: BucketQueue<State>,
    closed: Vec<State>,
    seen: FxHashSet<(u32, u32)>,
    /// For each step, the least cost of arriving then or later and staying, and if then is best.
    endings: Vec<(usize, bool)>,
    memory: Reservation,
}

impl Search {
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        let (open, closed, seen, endings) = Default::default();
        Ok(Self { open, closed, seen, endings, memory: budget.reserve(0)? })
    }

    pub(super) fn route(
        &mut self,
        crowd: &Crowd,
        ledger: &Ledger,
        leg: Leg,
        conflicts: Conflicts,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let steps = leg.cells.len() - 1;
        let (source, target) = (leg.cells[0], leg.cells[steps]);
        let toll = |spot| u32::from(conflicts.toll(ledger.get(spot)));
        let time = |step: u32| leg.departure + step as usize;
        let remaining = estimate(crowd, leg.agent, target);
        let (patience, affordable) = match conflicts {
            Conflicts::Priced => (PATIENCE_PRICED, u32::MAX),
            Conflicts::Forbidden => (PATIENCE_FORBIDDEN, u32::from(PROHIBITIVE)),
        };
        self.reset(steps, |step| match toll(Spot::cell(time(step), target)) {
            toll if toll < affordable => toll as usize,
            _ => steps + 1,
        });
        let least = self.endings[remaining(source)].0;
        self.open.push(0, State { cell: source, step: 0, parent: 0, paid: 0, charged: true });

        while let Some((key, mut state)) = self.open.pop() {
            let State { cell, step, .. } = state;
            meter.spend(1)?;
            if key > KEYS || self.closed.len() > patience * steps {
                break;
            }
            if !state.charged {
                if self.seen.contains(&(step, cell)) {
                    continue;
                }
                let from = self.closed[state.parent as usize].cell;
                let crossing =
                    if from == cell { 0 } else { toll(Spot::edge(time(step), from, cell)) };
                let due = toll(Spot::cell(time(step), cell)) + crossing;
                (state.paid, state.charged) = (state.paid + due, true);
                if due > 0 {
                    if due < affordable {
                        self.open.push(key + due as usize, state);
                    }
                    continue;
                }
            }
            if !self.close(state)? {
                continue;
            }
            if cell == target && self.endings[step as usize].1 {
                self.trace(leg.cells);
                break;
            }
            let parent = self.closed.len() as u32 - 1;
            let mut next = [cell; 5];
            next[..4].copy_from_slice(crowd.graph.sides(cell));
            let count = crowd.graph.neighbours(cell).len();
            next[..count].rotate_left(random.below(count.max(1)));
            let mut next = next.map(|cell| (remaining(cell), cell));
            // The last in is the first out, so among equals the nearest is tried first.
            next[..=count].sort_by_key(|&(remaining, _)| std::cmp::Reverse(remaining));
            for &(remaining, cell) in &next[..=count] {
                if let Some(&(ending, _)) = self.endings.get(step as usize + 1 + remaining) {
                    let next =
                        State { cell, step: step + 1, parent, paid: state.paid, charged: false };
                    self.open.push((state.paid as usize + ending - least).min(KEYS + 1), next);
                }
            }
        }
        Ok(())
    }

    /// Starts a leg of `steps`, whose last cell has a `toll` at each of them.
    fn reset(&mut self, steps: usize, toll: impl Fn(u32) -> usize) {
        self.open.clear();
        for state in self.closed.drain(..) {
            self.seen.remove(&(state.step, state.cell));
        }
        self.endings.clear();
        let (mut staying, mut best) = (0, usize::MAX);
        for step in (0..=steps).rev() {
            best = best.min(step + staying);
            self.endings.push((best, best == step + staying));
            staying += toll(step as u32);
        }
        self.endings.reverse();
    }

    /// Closes a state, unless that has been done.
    fn close(&mut self, state: State) -> Result<bool, Stop> {
        if self.closed.len() * STATE_BYTES >= self.memory.bytes() {
            self.memory.resize((self.closed.len() + 1024) * STATE_BYTES)?;
        }
        let new = self.seen.insert((state.step, state.cell));
        self.closed.extend(new.then_some(state));
        Ok(new)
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
fn estimate(crowd: &Crowd, agent: usize, target: u32) -> impl Fn(u32) -> usize {
    let (beyond, position) = (crowd.distance(agent, target), crowd.graph.position(target));
    move |cell| {
        let gain = crowd.distance(agent, cell).abs_diff(beyond);
        if beyond == 0 {
            gain
        } else {
            gain.max(crowd.graph.position(cell).manhattan(position) as usize)
        }
    }
}
