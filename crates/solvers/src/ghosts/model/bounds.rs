//! What is known of an instance so far. Every method, on any thread, reads it and adds to it.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use state_space::Budget;

use super::plan::Plan;
use crate::anytime::threads::lock;
use crate::ghosts::Reason;

#[derive(Default)]
pub(crate) struct Known {
    /// No plan is shorter.
    pub(crate) lower: usize,
    pub(crate) best: Option<Arc<Plan>>,
    pub(crate) unsolvable: Option<Reason>,
}

pub(crate) struct Bounds<'b> {
    known: Mutex<Known>,
    /// Where progress is reported.
    budget: &'b Budget,
}

impl<'b> Bounds<'b> {
    pub(crate) fn new(budget: &'b Budget) -> Self {
        Self { known: Mutex::default(), budget }
    }

    pub(crate) fn lower(&self) -> usize {
        self.known().lower
    }

    pub(crate) fn best(&self) -> Option<Arc<Plan>> {
        self.known().best.clone()
    }

    /// The makespans that are neither ruled out nor reached. With no plan, it ends at `u64::MAX`.
    pub(crate) fn open(&self) -> Range<u64> {
        let known = self.known();
        known.lower as u64..known.best.as_ref().map_or(u64::MAX, |plan| plan.makespan() as u64)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.open().is_empty() || self.known().unsolvable.is_some()
    }

    /// Takes note of a proof that no plan is shorter than `lower`.
    pub(crate) fn raise(&self, lower: usize) {
        let mut known = self.known();
        if lower > known.lower {
            known.lower = lower;
            self.report(&known);
        }
    }

    /// Keeps `plan` unless a shorter one is known.
    pub(crate) fn offer(&self, plan: Plan) {
        let mut known = self.known();
        if known.best.as_ref().is_none_or(|best| plan.makespan() <= best.makespan()) {
            known.best = Some(Arc::new(plan));
            self.report(&known);
        }
    }

    /// Takes note of a proof that there is no plan.
    pub(crate) fn refute(&self, reason: Reason) {
        self.known().unsolvable.get_or_insert(reason);
    }

    pub(crate) fn into_known(self) -> Known {
        self.known.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        lock(&self.known)
    }

    fn report(&self, known: &Known) {
        let best = known.best.as_ref().map(|plan| plan.makespan() as u64);
        self.budget.report(known.lower as u64, best);
    }
}
