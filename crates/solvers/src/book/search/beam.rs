//! Beam search (Lowerre, 1976): it goes a move at a time, and keeps only the rings with the best
//! scores. It proves nothing. A [`Guide`] says which moves to look at, and what they are worth.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::mem;

use rustc_hash::FxBuildHasher;
use state_space::{Budget, BudgetedHeap, BudgetedMap, Reservation, Result};

use super::Context;

/// Beyond this, new starts do more good than a wider beam.
const MOST_BYTES: usize = 256 << 20;

pub trait Guide: Sized {
    type State;
    /// A move with its score. The least is the best.
    type Proposal: Ord;

    /// Proposals compete only within their lane, and each lane has the beam's width.
    const LANES: usize = 1;

    /// Offers a few moves from `state` to the beam.
    fn propose(
        &mut self,
        state: &Self::State,
        beam: &mut Beam<Self>,
        context: &mut Context,
    ) -> Result;

    /// Makes a move from `parent`, and adds what comes of it to `next`. Returns how many places of
    /// the beam's width that takes.
    fn take(
        &mut self,
        parent: &Self::State,
        proposal: Self::Proposal,
        next: &mut Vec<Self::State>,
        beam: &mut Beam<Self>,
        context: &mut Context,
    ) -> Result<usize>;
}

/// Proposals, each with the place of its parent in the level.
type Lane<P> = BudgetedHeap<Reverse<(P, u32)>>;

pub struct Beam<G: Guide> {
    pub width: usize,
    lanes: Vec<Lane<G::Proposal>>,
    parent: u32,
    /// The hashes of the rings that have come up for the next level.
    seen: BudgetedMap<u64, ()>,
    _states: Reservation,
}

impl<G: Guide> Beam<G> {
    /// At most so wide, where the states of one place take so many `bytes`.
    pub fn new(width: usize, bytes: usize, budget: &Budget) -> Result<Self> {
        let bytes = G::LANES * bytes;
        // Two levels may take half of the beam's memory. The trail grows into the rest.
        let width = width.min(MOST_BYTES.min(budget.memory_left() / 2) / 4 / bytes).max(1);
        let _states = budget.reserve((2 * width + 1) * bytes)?;
        let lanes = (0..G::LANES).map(|_| BudgetedHeap::new(budget)).collect();
        Ok(Self { width, lanes, parent: 0, seen: BudgetedMap::new(budget), _states })
    }

    /// Adds a move from the state in hand. Where memory is short, the beam makes do without it.
    pub fn offer(&mut self, proposal: G::Proposal) {
        self.offer_in(0, proposal);
    }

    pub fn offer_in(&mut self, lane: usize, proposal: G::Proposal) {
        let _ = self.lanes[lane].push(Reverse((proposal, self.parent)));
    }

    /// Whether a ring comes up for the first time in this step.
    pub fn is_new(&mut self, ring: impl Hash) -> Result<bool> {
        Ok(self.seen.insert(FxBuildHasher.hash_one(ring), ())?.is_none())
    }

    /// Replaces `level` by the states a move later, and gives it back; `None` if there are none.
    pub fn step(
        &mut self,
        level: &mut Vec<G::State>,
        guide: &mut G,
        context: &mut Context,
    ) -> Result<Option<Vec<G::State>>> {
        self.lanes.iter_mut().for_each(BudgetedHeap::clear);
        self.seen.clear();
        for (parent, state) in (0..).zip(&*level) {
            self.parent = parent;
            guide.propose(state, self, context)?;
        }
        let mut next = Vec::new();
        for lane in 0..G::LANES {
            let mut room = self.width;
            while room > 0
                && let Some(Reverse((proposal, parent))) = self.lanes[lane].pop()
            {
                self.parent = parent;
                let taken =
                    guide.take(&level[parent as usize], proposal, &mut next, self, context)?;
                room = room.saturating_sub(taken);
            }
        }
        Ok((!next.is_empty()).then(|| mem::replace(level, next)))
    }
}
