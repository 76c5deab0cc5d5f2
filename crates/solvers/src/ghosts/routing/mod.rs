//! Routes one agent at a time through space and time, among the paths of the others.
//!
//! Every cell and edge has a toll at every time, which grows with its users and with its history
//! of conflicts. Two routers find a cheap way through: [`Sweep`] on all but the largest maps, and
//! [`Search`] on those, or when memory is short.

mod ledger;
mod search;
mod sweep;

use std::ops::Range;

use rustc_hash::FxHashMap;
use state_space::{Meter, Reservation, Stop};

use self::ledger::{Ledger, Spot, Usage};
use self::search::Search;
use self::sweep::Sweep;
use super::crowd::Crowd;
use super::plan::{Plan, arrival};
use crate::random::Random;

/// The toll of a spot that must not be used, when conflicts are [`Conflicts::Forbidden`].
const PROHIBITIVE: u16 = 1 << 14;

/// The highest toll otherwise. It leaves room in 16 bits for a route with many conflicts.
const DEAREST: u32 = 4000;

pub(super) fn knob(name: &str, default: u32) -> u32 {
    let _ = name;
    default
}
pub(super) struct Knobs {
    pub p: u32,
    pub i: u32,
    pub d: u32,
    pub de: u32,
    pub w: u32,
    pub f: u32,
    pub a: u32,
    pub b: u32,
    pub c: u32,
    pub v: u32,
}
pub(super) static K: std::sync::LazyLock<Knobs> = std::sync::LazyLock::new(|| Knobs {
    p: knob("P", 16),
    i: knob("I", 8),
    d: knob("D", 8),
    de: knob("DE", 8),
    w: knob("W", 24),
    f: knob("F", 4),
    a: knob("A", 0),
    b: knob("B", 0),
    c: knob("C", 0),
    v: knob("V", 0),
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conflicts {
    Priced,
    Forbidden,
}

impl Conflicts {
    #[inline]
    fn toll(self, Usage { users, history, .. }: Usage) -> u16 {
        let (users, history) = (u32::from(users), u32::from(history));
        match self {
            Self::Priced => (history + users * (K.p + history)).min(DEAREST) as u16,
            Self::Forbidden => u16::from(users > 0) * PROHIBITIVE,
        }
    }
}

/// A part of a path to be routed anew. Its two ends stay.
struct Leg<'p> {
    agent: usize,
    /// The time of the first cell.
    departure: usize,
    cells: &'p mut [u32],
}

enum Router {
    Sweep(Sweep),
    Search(Search),
}

/// A path for every agent up to a deadline, conflicts and all, and the tolls that follow.
pub(super) struct Traffic<'a> {
    crowd: &'a Crowd<'a>,
    deadline: usize,
    paths: Vec<Vec<u32>>,
    conflicts: Conflicts,
    ledger: Ledger,
    router: Router,
    /// The users of all spots, beyond one each.
    excess: usize,
    /// Of the agents in a conflict, all are marked. So may others be.
    suspects: Vec<bool>,
    /// The spots that have a history.
    contested: Vec<Spot>,
    memory: Reservation,
    fixed_bytes: usize,
}

impl<'a> Traffic<'a> {
    /// An empty map, which each agent must [`join`](Self::join).
    pub(super) fn new(
        crowd: &'a Crowd,
        deadline: usize,
        conflicts: Conflicts,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (budget, times) = (meter.budget(), deadline + 1);
        let steps = crowd.len().saturating_mul(times);
        let spots = 3 * crowd.graph.cell_count();
        let dense = Sweep::bytes(crowd, deadline).and_then(|bytes| {
            budget.reserve(bytes + times * spots * size_of::<Usage>() + 4 * steps).ok()
        });
        let (memory, ledger, router) = if let Some(memory) = dense {
            meter.spend((times * spots / 32) as u64)?;
            let ledger = Ledger::Dense { usages: vec![Usage::default(); times * spots], spots };
            (memory, ledger, Router::Sweep(Sweep::new(crowd, deadline)))
        } else {
            let memory = budget.reserve(steps.saturating_mul(4 + 2 * Ledger::ENTRY_BYTES))?;
            let ledger = Ledger::Hashed(vec![Default::default(); times]);
            (memory, ledger, Router::Search(Search::new(budget)?))
        };
        Ok(Self {
            crowd,
            deadline,
            paths: vec![Vec::new(); crowd.len()],
            conflicts,
            ledger,
            router,
            excess: 0,
            suspects: vec![false; crowd.len()],
            contested: Vec::new(),
            fixed_bytes: memory.bytes(),
            memory,
        })
    }

    pub(super) fn deadline(&self) -> usize {
        self.deadline
    }

    /// How many users the spots have beyond one each: none in a valid plan.
    pub(super) fn excess(&self) -> usize {
        self.excess
    }

    /// Whether `agent` may be in a conflict.
    pub(super) fn suspects(&self, agent: usize) -> bool {
        self.suspects[agent]
    }

    pub(super) fn plan(&self, meter: &Meter) -> Result<Plan, Stop> {
        Plan::new(self.paths.iter().cloned(), self.deadline, meter.budget())
    }

    /// Puts `agent` on `path`, in place of any that it had. It must be at its goal by the deadline.
    pub(super) fn join(
        &mut self,
        agent: usize,
        path: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if !self.paths[agent].is_empty() {
            self.lift(agent, 0..self.deadline);
        }
        self.paths[agent] = Vec::with_capacity(self.deadline + 1);
        self.paths[agent].extend(path.take(self.deadline + 1));
        self.lay(agent, 0..self.deadline);
        meter.spend(self.booking_work(self.deadline))
    }

    /// Gives `agent` the cheapest way between where it is at the two ends of `steps`.
    pub(super) fn reroute(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.lift(agent, steps.clone());
        let cells = &mut self.paths[agent][steps.start..=steps.end];
        let leg = Leg { agent, departure: steps.start, cells };
        let routed = match &mut self.router {
            Router::Sweep(sweep) => meter.spend(sweep.route(leg, self.conflicts, random)),
            Router::Search(search) => {
                search.route(self.crowd, &self.ledger, leg, self.conflicts, random, meter)
            }
        };
        self.lay(agent, steps.clone());
        routed.and_then(|()| meter.spend(self.booking_work(2 * steps.len())))
    }

    /// When `agent` reaches its goal for good.
    pub(super) fn arrival(&self, agent: usize) -> usize {
        arrival(&self.paths[agent])
    }

    /// Makes each spot dearer at which `agent` has a conflict in `steps`, and says if there is one.
    /// `rival` hears of the other agent wherever there is just one.
    pub(super) fn blame(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        mut rival: impl FnMut(usize),
    ) -> bool {
        let mut found = false;
        for time in steps.start + 1..=steps.end {
            let (from, to) = (self.paths[agent][time - 1], self.paths[agent][time]);
            let spots = [Spot::cell(time, to), Spot::edge(time, from, to)];
            let Some(spot) = spots.into_iter().find(|&spot| self.ledger.get(spot).users > 1) else {
                continue;
            };
            found = true;
            let usage = self.ledger.get(spot);
            if usage.users == 2 {
                rival(usize::from(usage.signature) ^ agent);
            }
            self.contested.extend((usage.history == 0).then_some(spot));
            self.update(spot, |usage| {
                usage.history = (usage.history + K.i as u16).min(DEAREST as u16 / 2);
            });
        }
        if steps.len() == self.deadline {
            self.suspects[agent] = found;
        }
        found
    }

    /// The cell with the most history over all times, on it and on its edges to later cells.
    pub(super) fn most_contested(&self) -> Option<u32> {
        let mut sums = FxHashMap::<u32, u64>::default();
        for &spot in &self.contested {
            *sums.entry(spot.first_cell()).or_default() += u64::from(self.ledger.get(spot).history);
        }
        sums.into_iter().max_by_key(|&(cell, sum)| (sum, cell)).map(|(cell, _)| cell)
    }

    /// Lets the history of unused spots fade, so that old quarrels do not close them for good.
    pub(super) fn forget(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut contested = std::mem::take(&mut self.contested);
        let work = self.booking_work(contested.len());
        contested.retain(|&spot| {
            let fade = |usage: &mut Usage| {
                if usage.users == 0 {
                    usage.history -= usage.history.div_ceil(K.d as u16);
                }
            };
            self.update(spot, fade).history > 0
        });
        self.contested = contested;
        let each = 2 * size_of::<Spot>() + Ledger::ENTRY_BYTES;
        self.memory.resize(self.fixed_bytes + self.contested.capacity() * each)?;
        meter.spend(work)
    }

    fn lay(&mut self, agent: usize, steps: Range<usize>) {
        self.for_each_spot(agent, steps, |traffic, spot| {
            let usage = traffic.update(spot, |usage| {
                usage.users += 1;
                usage.signature ^= agent as u16;
            });
            if usage.users > 1 {
                traffic.excess += 1;
                traffic.suspects[agent] = true;
            }
            if usage.users == 2 {
                traffic.suspects[usize::from(usage.signature) ^ agent] = true;
            }
        });
    }

    fn lift(&mut self, agent: usize, steps: Range<usize>) {
        self.for_each_spot(agent, steps, |traffic, spot| {
            let usage = traffic.update(spot, |usage| {
                usage.users -= 1;
                usage.signature ^= agent as u16;
            });
            traffic.excess -= usize::from(usage.users > 0);
        });
    }

    #[inline]
    fn for_each_spot(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        mut visit: impl FnMut(&mut Self, Spot),
    ) {
        for time in steps.start + 1..=steps.end {
            let (from, to) = (self.paths[agent][time - 1], self.paths[agent][time]);
            visit(self, Spot::cell(time, to));
            if from != to {
                visit(self, Spot::edge(time, from, to));
            }
        }
    }

    #[inline]
    fn update(&mut self, spot: Spot, change: impl FnOnce(&mut Usage)) -> Usage {
        let usage = self.ledger.update(spot, change);
        if let Router::Sweep(sweep) = &mut self.router {
            sweep.set_toll(spot, self.conflicts.toll(usage));
        }
        usage
    }

    /// The work of changing the ledger along so many steps.
    fn booking_work(&self, steps: usize) -> u64 {
        match self.ledger {
            Ledger::Dense { .. } => steps as u64 / 4 + 1,
            Ledger::Hashed(_) => steps as u64 + 1,
        }
    }
}
