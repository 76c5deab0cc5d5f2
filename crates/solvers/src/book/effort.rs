//! One thread's share of a budget.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use state_space::{Budget, Counters, Stop};

/// Steps between visits to the purse. A step takes about 0.1 µs.
const STRIDE: u64 = 256;

/// The work of all the threads of one case, held against its budget.
pub(super) struct Purse<'a> {
    pub budget: &'a Budget,
    spent: AtomicU64,
    closed: AtomicBool,
}

impl<'a> Purse<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: AtomicU64::new(0), closed: AtomicBool::new(false) }
    }

    /// Stops every thread, since the case is settled.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    /// Pays for `work` steps. With 0, it tells whether the budget has run out.
    pub fn spend(&self, work: u64) -> Result<(), Stop> {
        if self.closed.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        // A new meter looks at every limit.
        self.budget.meter().spend(self.spent.fetch_add(work, Relaxed) + work)
    }
}

/// Counts one thread's work, under a cap that ends the current attempt.
pub(super) struct Effort<'a> {
    pub purse: &'a Purse<'a>,
    pub counters: Counters,
    spent: u64,
    paid: u64,
    cap: u64,
}

impl<'a> Effort<'a> {
    pub fn new(purse: &'a Purse<'a>) -> Self {
        Self { purse, counters: Counters::default(), spent: 0, paid: 0, cap: u64::MAX }
    }

    /// Allows `work` more steps from now on.
    pub fn allow(&mut self, work: u64) {
        self.cap = self.spent.saturating_add(work);
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work;
        if self.spent - self.paid >= STRIDE {
            self.purse.spend(self.spent - self.paid)?;
            self.paid = self.spent;
        }
        if self.spent > self.cap { Err(Stop::Work) } else { Ok(()) }
    }

    /// Pays for building and analysing a ring.
    #[inline]
    pub fn spend_on_ring(&mut self, gaps: usize) -> Result<(), Stop> {
        self.spend(1 + gaps as u64 / 8)
    }

    /// Pays for looking at moves without making them.
    #[inline]
    pub fn spend_on_scan(&mut self, moves: usize) -> Result<(), Stop> {
        self.spend(1 + moves as u64 / 64)
    }
}
