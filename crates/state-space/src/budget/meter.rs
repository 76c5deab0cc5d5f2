//! The running count of one search's work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Clock;
use crate::{Budget, Cancel, Result, Stop};

/// Steps between looks at the limits while the cost of a step is not known.
const SHORT_STRIDE: u64 = 8;
/// The most steps between looks at the clock. A look costs about 25 ns.
const LONG_STRIDE: u64 = 512;
/// Slow steps get a shorter stride, so that the clock is read about this often.
const INTERVAL: Duration = Duration::from_millis(1);

/// Counts work against a [`Budget`], for a search of your own.
///
/// ```
/// use state_space::{Budget, Stop};
///
/// let budget = Budget::unlimited().with_work(10);
/// let mut meter = budget.meter();
/// assert_eq!(meter.spend(10), Ok(()));
/// assert_eq!(meter.spend(1), Err(Stop::Work));
/// ```
#[derive(Debug)]
pub struct Meter<'b> {
    budget: &'b Budget,
    pub(super) clock: Clock,
    limit: u64,
    spent: u64,
    /// No limit is looked at while `spent` is below this.
    checkpoint: u64,
    /// When the clock was last read, and `spent` at that time.
    last_look: Option<(Instant, u64)>,
    share: Option<Share<'b>>,
}

impl<'b> Meter<'b> {
    #[inline]
    pub(crate) fn new(budget: &'b Budget, limit: u64, tally: Option<&'b AtomicU64>) -> Self {
        let share = tally.map(|tally| Share { tally, paid: 0, by_others: 0 });
        let clock = budget.clock.started();
        let is_watched = !matches!(clock, Clock::Unlimited) || budget.can_be_cancelled();
        let checkpoint = if is_watched || share.is_some() { 0 } else { limit.saturating_add(1) };
        Self { budget, clock, limit, spent: 0, checkpoint, last_look: None, share }
    }

    /// Counts `work` more steps, or says why the search must stop.
    ///
    /// The work limit is exact. The clock and the cancel flag are looked at on the first call,
    /// and then within a millisecond or eight steps, as long as steps cost about the same.
    /// Once a call fails, so does every later one.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result {
        self.spent = self.spent.saturating_add(work);
        if self.spent < self.checkpoint { Ok(()) } else { self.check() }
    }

    /// The steps counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The budget that is being spent.
    pub fn budget(&self) -> &'b Budget {
        self.budget
    }

    /// A budget for a search within this one: at most `work` of the steps that are left, the
    /// same deadline, memory and cancel flag, and no progress reports. Pass what that search
    /// used to [`spend`](Self::spend).
    pub fn lend(&self, work: u64) -> Budget {
        self.budget.nested(work.min(self.work_left()), self.clock)
    }

    /// Offers the steps that are left to several threads. Pass what they used to
    /// [`spend`](Self::spend).
    pub fn share(&self) -> SharedMeter {
        let limit = self.work_left();
        SharedMeter { budget: self.lend(limit), limit, tally: AtomicU64::new(0) }
    }

    /// The steps that can be spent before any limit is looked at.
    pub(crate) fn unwatched(&self) -> u64 {
        self.checkpoint.saturating_sub(self.spent).saturating_sub(1)
    }

    pub(crate) fn work_left(&self) -> u64 {
        self.own_limit().saturating_sub(self.spent)
    }

    /// The limit, less what other threads are known to have spent.
    fn own_limit(&self) -> u64 {
        self.limit.saturating_sub(self.share.as_ref().map_or(0, |share| share.by_others))
    }

    fn pay_share(&mut self) {
        if let Some(share) = &mut self.share {
            let before = share.tally.fetch_add(self.spent - share.paid, Relaxed);
            share.by_others = before.wrapping_sub(share.paid);
            share.paid = self.spent;
        }
    }

    #[cold]
    fn check(&mut self) -> Result {
        // The threads would fight over the tally's cache line, were every look a payment.
        if self.share.as_ref().is_some_and(|share| self.spent - share.paid >= LONG_STRIDE) {
            self.pay_share();
        }
        let limit = self.own_limit();
        if self.spent > limit {
            return Err(Stop::Work);
        }
        let stride = match self.budget.poll(self.clock)? {
            Some(now) => self.stride_after(now),
            None if self.budget.can_be_cancelled() => SHORT_STRIDE,
            None if self.share.is_some() => LONG_STRIDE,
            None => u64::MAX,
        };
        self.checkpoint = self.spent.saturating_add(stride).min(limit.saturating_add(1));
        Ok(())
    }

    /// The steps that fit in an interval, at the pace of those since the last look.
    fn stride_after(&mut self, now: Instant) -> u64 {
        let Some((then, spent)) = self.last_look.replace((now, self.spent)) else {
            return SHORT_STRIDE;
        };
        let steps = (self.spent - spent) as f64 * INTERVAL.div_duration_f64(now - then);
        (steps as u64).clamp(1, LONG_STRIDE)
    }
}

/// One thread's part in a [`SharedMeter`].
#[derive(Debug)]
struct Share<'b> {
    tally: &'b AtomicU64,
    /// The steps of this thread that are in the tally, and the others' at the last payment.
    paid: u64,
    by_others: u64,
}

/// Counts the work of several threads against one limit. Each learns of the others' work every
/// few hundred steps, so together they may pass the limit by that much for each thread.
///
/// ```
/// use state_space::Budget;
///
/// let budget = Budget::unlimited().with_work(100_000);
/// let shared = budget.meter().share();
/// std::thread::scope(|scope| {
///     for _ in 0..2 {
///         scope.spawn(|| shared.run(|meter| while meter.spend(1).is_ok() {}));
///     }
/// });
/// assert!((100_000..102_000).contains(&shared.spent()));
/// ```
#[derive(Debug)]
pub struct SharedMeter {
    budget: Budget,
    limit: u64,
    tally: AtomicU64,
}

impl SharedMeter {
    /// Stops the threads at `cancel` in place of the budget's flag. For both, pass a
    /// [child](Budget::child_cancel) of that.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { budget: self.budget.with_cancel(cancel), ..self }
    }

    /// Calls `work` with a meter for the calling thread.
    pub fn run<T>(&self, work: impl FnOnce(&mut Meter) -> T) -> T {
        let mut meter = Meter::new(&self.budget, self.limit, Some(&self.tally));
        meter.pay_share();
        let result = work(&mut meter);
        meter.pay_share();
        result
    }

    /// The steps of all threads: exact once every [`run`](Self::run) has returned.
    pub fn spent(&self) -> u64 {
        self.tally.load(Relaxed)
    }
}
