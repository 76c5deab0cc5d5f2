//! What is known of a case so far. Every method, on any thread, reads it and adds to it.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use state_space::{Budget, Cancel, Counters, Meter, Proof, Result, Stop};

use super::threads;
use crate::technique::add_work;
use crate::{Findings, Invalid};

/// Replays a solution by the rules alone, and gives its cost.
type Replay<'a, S> = dyn Fn(&S) -> Result<u64, Invalid> + Send + Sync + 'a;

/// A proved lower bound, and the cheapest solution `S` so far or the reason `R` why none exists.
///
/// Two findings that contradict each other settle the case, and are left for [`Findings`] to report.
/// Debug builds panic at the method that is to blame, and replay every solution as it is offered.
pub struct Bounds<'a, S, R> {
    known: Mutex<Known<S, R>>,
    /// The cost of a solution that was found elsewhere. None that is as dear matters.
    to_beat: Option<u64>,
    /// What the methods add to every cost. The tolerance, the reports and the findings are without it.
    surcharge: u64,
    /// Has the tolerance, and takes the progress reports.
    budget: &'a Budget,
    replay: Box<Replay<'a, S>>,
    /// Stops the threads once the case is settled.
    settled: Cancel,
}

/// The best solution has its cost beside it.
type Known<S, R> = Findings<(u64, Arc<S>), R>;

impl<'a, S, R: Clone> Bounds<'a, S, R> {
    pub fn new(
        budget: &'a Budget,
        replay: impl Fn(&S) -> Result<u64, Invalid> + Send + Sync + 'a,
    ) -> Self {
        let known = Mutex::new(Findings::nothing(Counters::default()));
        let settled = budget.child_cancel();
        Self { known, to_beat: None, surcharge: 0, budget, replay: Box::new(replay), settled }
    }

    /// Bounds that are settled once no solution can cost less than `to_beat`, if that is given.
    pub fn beating(self, to_beat: Option<u64>) -> Self {
        Self { to_beat, ..self }
    }

    /// Bounds for methods that count every cost as so much more than it is.
    pub fn with_surcharge(self, surcharge: u64) -> Self {
        Self { surcharge, ..self }
    }

    fn real(&self, cost: u64) -> u64 {
        cost.saturating_sub(self.surcharge)
    }

    /// No solution costs less.
    pub fn lower(&self) -> u64 {
        self.known.lock().lower
    }

    /// The cost of the best solution, or the cost to beat.
    pub fn upper(&self) -> Option<u64> {
        self.upper_of(&self.known.lock())
    }

    /// The costs that are neither ruled out nor reached. With no solution, it ends at `u64::MAX`.
    pub fn open(&self) -> Range<u64> {
        let known = self.known.lock();
        known.lower..self.upper_of(&known).unwrap_or(u64::MAX)
    }

    pub fn best(&self) -> Option<Arc<S>> {
        self.known.lock().best.as_ref().map(|(_, best)| Arc::clone(best))
    }

    /// Whether there is no solution, or the best one is optimal or within the budget's tolerance.
    pub fn is_settled(&self) -> bool {
        self.settles(&self.known.lock())
    }

    /// Takes note that no solution costs less than `lower`. `why` is called only if that is news.
    pub fn raise(&self, lower: u64, why: impl FnOnce() -> Proof) {
        let mut known = self.known.lock();
        if lower > known.lower {
            (known.lower, known.proof) = (lower, Some(why()));
            self.publish(&known);
        }
    }

    /// Keeps `solution` unless a cheaper one is known.
    pub fn offer(&self, solution: S, cost: u64) {
        debug_assert_eq!((self.replay)(&solution), Ok(cost), "a wrong solution was offered");
        let mut known = self.known.lock();
        let before = self.upper_of(&known);
        if before.is_none_or(|upper| cost <= upper) {
            known.best = Some((cost, Arc::new(solution)));
        }
        if self.upper_of(&known) != before {
            self.publish(&known);
        }
    }

    /// Takes note that there is no solution.
    pub fn refute(&self, reason: R) {
        let mut known = self.known.lock();
        known.unsolvable.get_or_insert(reason);
        self.publish(&known);
    }

    #[cfg(test)]
    pub fn proof(&self) -> Option<Proof> {
        self.known.lock().proof.clone()
    }

    /// Why there is no solution, if that is known.
    pub fn reason(&self) -> Option<R> {
        self.known.lock().unsolvable.clone()
    }

    /// Takes note that `method` has had more `work`.
    pub fn add_work(&self, method: &'static str, work: u64) {
        add_work(&mut self.known.lock().work, method, work);
    }

    /// Runs `method`, and takes note of the work that it has had.
    pub fn charge<'b, T>(
        &self,
        name: &'static str,
        meter: &mut Meter<'b>,
        method: impl FnOnce(&mut Meter<'b>) -> T,
    ) -> T {
        let before = meter.spent();
        let result = method(meter);
        self.add_work(name, meter.spent() - before);
        result
    }

    fn upper_of(&self, known: &Known<S, R>) -> Option<u64> {
        known.best.as_ref().map(|&(cost, _)| cost).or(self.to_beat)
    }

    fn settles(&self, known: &Known<S, R>) -> bool {
        let is_close = |upper| self.budget.accepts(self.real(known.lower), self.real(upper));
        known.unsolvable.is_some() || self.upper_of(known).is_some_and(is_close)
    }

    fn publish(&self, known: &Known<S, R>) {
        if let Some((upper, _)) = known.best {
            debug_assert!(known.unsolvable.is_none(), "a solved case was proved to have none");
            let (lower, proof) = (known.lower, &known.proof);
            debug_assert!(lower <= upper, "{upper} is under the bound {lower}: {proof:?}");
        }
        self.budget
            .report(self.real(known.lower), self.upper_of(known).map(|upper| self.real(upper)));
        if self.settles(known) {
            self.settled.raise();
        }
    }

    /// Runs `work` on up to `wanted` threads, as [`threads::run`] does. Their meters fail as soon
    /// as the case is settled. If it is not, the result is the limit that stopped them.
    pub fn close_on_threads(
        &self,
        wanted: usize,
        meter: &mut Meter,
        work: impl Fn(usize, &mut Meter) -> Result + Sync,
    ) -> Result {
        let endings = threads::run_until(&self.settled, wanted, meter, work);
        // Memory is the reason only if no thread had enough to go on.
        let stops = endings.into_iter().filter_map(Result::err);
        match stops.min_by_key(|&stop| stop == Stop::Memory) {
            Some(stop) if !self.is_settled() => Err(stop),
            _ => Ok(()),
        }
    }

    /// What a search that ended so has found. `publish` gives the best solution its public form.
    pub fn into_findings<T>(
        self,
        ending: Result,
        counters: Counters,
        publish: impl FnOnce(&S) -> T,
    ) -> Findings<T, R> {
        let stop = if self.is_settled() { Some(Stop::CloseEnough) } else { ending.err() };
        let lower = self.real(self.lower());
        let Known { proof, best, unsolvable, work, .. } = self.known.into_inner();
        let best = best.map(|(_, best)| publish(&best));
        Findings { lower, proof, best, unsolvable, stop, counters, work }
    }
}
