//! The prices of the rows and the decisions of a node, sorted by who pays them and when.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use state_space::{Budget, Reservation, Result};

use crate::ghosts::methods::branch_and_price::row::{Decision, Question, Row};
use crate::ghosts::methods::branch_and_price::tube::{Tube, TubeCut};
use crate::ghosts::model::{Claim, Crowd};

/// The price of what a decision forbids: more than any path costs, and far from overflow.
pub(super) const FORBIDDEN: u64 = 1 << 48;

/// A cell's first toll is for ending a step on it. Those for leaving it by each edge come next.
pub(super) const ENDING_ON: usize = 0;

/// A price on one use of a cell in one step.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    pub cell: u32,
    pub kind: u32,
    pub price: u32,
}

/// A decision that the agent is on a cell at a time, or that it is not.
#[derive(Clone, Copy)]
pub(super) struct Appointment {
    pub time: usize,
    pub cell: u32,
    pub is_on: bool,
}

/// A price that is paid once, for being on the goal of `owner` at any time from `from`.
#[derive(Clone, Copy)]
pub(super) struct TargetConflict {
    pub owner: usize,
    pub from: usize,
    pub price: u64,
}

/// A price on passing one of the tubes of a cut.
#[derive(Clone)]
pub(super) struct TubeToll {
    cut: Arc<TubeCut>,
    which: usize,
    pub price: u64,
}

impl TubeToll {
    pub fn tube(&self) -> &Tube {
        &self.cut.tubes[self.which]
    }
}

/// What only one agent pays.
#[derive(Clone, Default)]
pub(super) struct AgentTolls {
    /// In order of time, as are the tubes.
    pub appointments: Vec<Appointment>,
    pub tubes: Vec<TubeToll>,
    /// The dearest first.
    pub targets: Vec<TargetConflict>,
    /// Prices on arriving for good by a time. They take in what it pays as it rests, but for tubes
    /// that have begun by its arrival.
    pub early: Vec<(usize, u64)>,
    pub deadline: Option<usize>,
}

pub(super) struct Tolls {
    /// What every agent pays, in the step that ends at each time.
    pub shared: Vec<Vec<Toll>>,
    pub own: Vec<AgentTolls>,
    /// The agents whose goals are closed to all others, and from when.
    pub closed: Vec<(usize, usize)>,
    memory: Reservation,
}

impl Tolls {
    pub fn new<'r>(
        crowd: &Crowd,
        prices: impl Iterator<Item = (&'r Row, u32)>,
        decisions: &[Decision],
        budget: &Budget,
    ) -> Result<Self> {
        let (own, memory) = (vec![AgentTolls::default(); crowd.len()], budget.reserve(0)?);
        let mut tolls = Self { shared: Vec::new(), own, closed: Vec::new(), memory };
        let owners: FxHashMap<_, usize> = crowd.graph.goals.iter().copied().zip(0..).collect();
        for (row, price) in prices {
            match *row {
                Row::Claim { time, claim } => {
                    tolls.share(crowd, time + 1, claim, price);
                    if let Claim::Cell(cell) = claim
                        && let Some(&owner) = owners.get(&cell)
                    {
                        tolls.own[owner].early.push((time, price.into()));
                    }
                }
                Row::Goal { owner, passer, time } => {
                    let price = price.into();
                    tolls.own[owner].early.push((time, price));
                    tolls.own[passer].targets.push(TargetConflict { owner, from: time, price });
                }
                Row::Tubes(ref cut) => tolls.charge_tubes(crowd, cut, price.into()),
            }
        }
        decisions.iter().for_each(|&decision| tolls.impose(crowd, decision));
        for own in &mut tolls.own {
            own.appointments.sort_by_key(|appointment| appointment.time);
            own.tubes.sort_by_key(|toll| toll.tube().start);
            own.targets.sort_by_key(|target| Reverse(target.price));
        }
        let shared = tolls.shared.iter().map(bytes).sum::<usize>() + bytes(&tolls.shared);
        tolls.memory.resize(shared + tolls.own.iter().map(AgentTolls::bytes).sum::<usize>())?;
        Ok(tolls)
    }

    fn share(&mut self, crowd: &Crowd, end: usize, claim: Claim, price: u32) {
        if self.shared.len() <= end {
            self.shared.resize(end + 1, Vec::new());
        }
        let cells = match &claim {
            Claim::Cell(cell) => {
                self.shared[end].push(Toll { cell: *cell, kind: ENDING_ON as u32, price });
                std::slice::from_ref(cell)
            }
            Claim::Edge(ends) => ends,
        };
        for &cell in cells {
            for (&to, kind) in crowd.graph.successors(cell).iter().zip(1..) {
                if crowd.graph.rules.left_behind([cell, to]) == Some(claim) {
                    self.shared[end].push(Toll { cell, kind, price });
                }
            }
        }
    }

    fn charge_tubes(&mut self, crowd: &Crowd, cut: &Arc<TubeCut>, price: u64) {
        for (which, tube) in cut.tubes.iter().enumerate() {
            let own = &mut self.own[tube.agent];
            own.tubes.push(TubeToll { cut: Arc::clone(cut), which, price });
            if tube.start > 0 && tube.is_passed_by(&[crowd.graph.goals[tube.agent]]) {
                own.early.push((tube.start - 1, price));
            }
        }
    }

    fn impose(&mut self, crowd: &Crowd, Decision { agent, question, answer }: Decision) {
        match question {
            Question::ArrivesBy(time) if answer => {
                let deadline = &mut self.own[agent].deadline;
                *deadline = Some(deadline.map_or(time, |deadline| deadline.min(time)));
                self.closed.push((agent, time));
            }
            Question::ArrivesBy(time) => self.own[agent].early.push((time, FORBIDDEN)),
            Question::IsOn { time, cell } => {
                for bound in if answer { 0..crowd.len() } else { agent..agent + 1 } {
                    let (own, is_on) = (&mut self.own[bound], answer && bound == agent);
                    own.appointments.push(Appointment { time, cell, is_on });
                    // The search itself charges for the time of the arrival.
                    if time > 0 && (cell == crowd.graph.goals[bound]) != is_on {
                        own.early.push((time - 1, FORBIDDEN));
                    }
                }
            }
        }
    }
}

impl AgentTolls {
    fn bytes(&self) -> usize {
        let Self { appointments, tubes, targets, early, .. } = self;
        size_of::<Self>() + bytes(appointments) + bytes(tubes) + bytes(targets) + bytes(early)
    }
}

fn bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
