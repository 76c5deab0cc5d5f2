//! The running count of one search's work.

use std::time::{Duration, Instant};

use crate::{Budget, Stop};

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
    limit: u64,
    spent: u64,
    /// No limit is looked at while `spent` is below this.
    checkpoint: u64,
    /// When the clock was last read, and `spent` at that time.
    last_look: Option<(Instant, u64)>,
}

impl<'b> Meter<'b> {
    pub(crate) fn new(budget: &'b Budget, limit: u64) -> Self {
        Self { budget, limit, spent: 0, checkpoint: 0, last_look: None }
    }

    /// Counts `work` more steps, or says why the search must stop.
    ///
    /// The work limit is exact. The clock and the cancel flag are looked at on the first call,
    /// and then within a millisecond or eight steps, as long as steps cost about the same.
    /// Once a call fails, so does every later one.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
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
        self.budget.nested(work.min(self.limit.saturating_sub(self.spent)))
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.spent > self.limit {
            return Err(Stop::Work);
        }
        let stride = match self.budget.poll()? {
            Some(now) => self.stride_after(now),
            None if self.budget.can_be_cancelled() => SHORT_STRIDE,
            None => u64::MAX,
        };
        self.checkpoint = self.spent.saturating_add(stride).min(self.limit.saturating_add(1));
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
