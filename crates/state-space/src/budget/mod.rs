//! What a search may spend, and how it is told to stop.

pub(crate) mod account;
mod cancel;
mod clock;
mod memory;
mod meter;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use cancel::Cancel;
use clock::Clock;
use memory::Pool;
pub use memory::Reservation;
pub use meter::{Meter, SharedMeter};

use crate::{Result, Stop};

type Progress = dyn Fn(u64, Option<u64>) + Send + Sync;

/// The limits on a search. The default has none, and one thread.
///
/// Clones share a deadline, the memory and the cancel flag. The limits on time and on work apply
/// to each search anew.
///
/// ```
/// use state_space::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::unlimited().with_time(Duration::from_secs(2)).with_memory(64 << 20);
/// assert!(budget.reserve(65 << 20).is_err());
/// ```
#[derive(Clone, Default)]
pub struct Budget {
    clock: Clock,
    work: Option<u64>,
    memory: Pool,
    threads: usize,
    tolerance: f64,
    cancel: Option<Cancel>,
    progress: Option<Arc<Progress>>,
}

impl Budget {
    /// No limits, and one thread.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Stops every search at `deadline`, in place of any other limit on time.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { clock: Clock::Until(deadline), ..self }
    }

    /// Allows each search `time` from its own start, in place of any other limit on time.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { clock: Clock::For(time), ..self }
    }

    /// Starts the [time](Self::with_time) now, so that all searches under the result share it.
    #[must_use]
    pub fn started(&self) -> Self {
        Self { clock: self.clock.started(), ..self.clone() }
    }

    /// Allows `work` steps. An engine's step is the expansion of one state, so a search stopped
    /// this way gives the same result on every machine.
    #[must_use]
    pub fn with_work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Allows `bytes` of tables and queues at a time.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: Some(Arc::new(bytes.into())), ..self }
    }

    /// Allows `threads` threads to a search that can use several. Zero counts as one. Of
    /// this crate's, those are [`Bfs::par_search`](crate::Bfs::par_search) and `par_explore`.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Lets a search that improves its solution over time end with [`Stop::CloseEnough`], once
    /// that costs at most `fraction` more than the lower bound: 0.05 for 5%, or infinity for the
    /// first solution. The first solution that an engine of this crate finds is optimal.
    #[must_use]
    pub fn with_tolerance(self, fraction: f64) -> Self {
        Self { tolerance: fraction, ..self }
    }

    /// Stops the search when `cancel` is raised, as soon as [`Meter::spend`] says.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `progress` with the proved lower bound and the cost of the best solution so far,
    /// as they improve.
    #[must_use]
    pub fn with_progress(
        self,
        progress: impl Fn(u64, Option<u64>) + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// How many threads the search may use: at least one.
    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// Whether a solution of this cost is optimal, or within the tolerance of the lower bound.
    pub fn accepts(&self, lower_bound: u64, cost: u64) -> bool {
        cost <= lower_bound || (cost - lower_bound) as f64 / lower_bound as f64 <= self.tolerance
    }

    /// A new flag that is also raised with this budget's, if it has one. Give it to a part of
    /// the work that may have to stop before the rest.
    pub fn child_cancel(&self) -> Cancel {
        self.cancel.as_ref().map_or_else(Cancel::new, Cancel::child)
    }

    /// The bytes not yet reserved; `usize::MAX` without a limit.
    pub fn memory_left(&self) -> usize {
        memory::left_in(&self.memory)
    }

    /// Sets `bytes` aside until the reservation is dropped. Call it before allocating.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation> {
        let mut reservation = self.reserve_nothing();
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// An empty reservation, to be resized.
    pub(crate) fn reserve_nothing(&self) -> Reservation {
        Reservation::empty(self.memory.clone())
    }

    /// Starts counting the work and the time of one search.
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self, self.work.unwrap_or(u64::MAX), None)
    }

    /// Tells the progress callback, if there is one, of new bounds.
    pub fn report(&self, lower_bound: u64, best: Option<u64>) {
        if let Some(progress) = &self.progress {
            progress(lower_bound, best);
        }
    }

    /// The same limits for a search within this one, whose bounds are not the caller's.
    fn nested(&self, work: u64, clock: Clock) -> Self {
        Self { clock, work: Some(work), tolerance: 0.0, progress: None, ..self.clone() }
    }

    pub(crate) fn has_progress(&self) -> bool {
        self.progress.is_some()
    }

    pub(crate) fn can_be_cancelled(&self) -> bool {
        self.cancel.is_some()
    }

    /// Looks at the cancel flag and at a search's `clock`, and returns the time if that has a limit.
    fn poll(&self, clock: Clock) -> Result<Option<Instant>> {
        if self.cancel.as_ref().is_some_and(Cancel::is_raised) {
            return Err(Stop::Cancelled);
        }
        let Clock::Until(deadline) = clock else { return Ok(None) };
        let now = Instant::now();
        if now < deadline { Ok(Some(now)) } else { Err(Stop::Time) }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Budget")
            .field("clock", &self.clock)
            .field("work", &self.work)
            .field("memory", &self.memory)
            .field("threads", &self.threads())
            .field("tolerance", &self.tolerance)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
