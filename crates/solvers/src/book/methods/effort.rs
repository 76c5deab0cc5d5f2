//! One thread's work, and the cap on its current attempt.

use state_space::{Budget, Counters, Meter, Stop};

/// Steps between payments to the meter. A step takes about 0.1 µs, so a case of the judge's size
/// never reads the clock.
const STRIDE: u64 = 256;

/// Counts one thread's work, under a cap that ends the current attempt and not the next.
pub(crate) struct Effort<'a, 'b> {
    meter: &'a mut Meter<'b>,
    pub counters: Counters,
    spent: u64,
    paid: u64,
    cap: u64,
}

impl<'a, 'b> Effort<'a, 'b> {
    pub fn new(meter: &'a mut Meter<'b>) -> Self {
        Self { meter, counters: Counters::default(), spent: 0, paid: 0, cap: u64::MAX }
    }

    pub fn budget(&self) -> &'b Budget {
        self.meter.budget()
    }

    /// Allows `work` more steps from now on.
    pub fn allow(&mut self, work: u64) {
        self.cap = self.spent.saturating_add(work);
    }

    /// Pays what is owed and a step more, and so tells whether the budget has run out.
    pub fn pay(&mut self) -> Result<(), Stop> {
        self.meter.spend(self.spent - self.paid + 1)?;
        self.paid = self.spent;
        Ok(())
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work;
        if self.spent - self.paid >= STRIDE {
            self.pay()?;
        }
        if self.spent > self.cap { Err(Stop::Work) } else { Ok(()) }
    }

    /// Pays for building and analysing a ring.
    #[inline]
    pub fn spend_on_ring(&mut self, breakpoints: usize) -> Result<(), Stop> {
        self.spend(1 + breakpoints as u64 / 8)
    }

    /// Pays for looking at moves without making them.
    #[inline]
    pub fn spend_on_scan(&mut self, moves: usize) -> Result<(), Stop> {
        self.spend(1 + moves as u64 / 64)
    }
}
