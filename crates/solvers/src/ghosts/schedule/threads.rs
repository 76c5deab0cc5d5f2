//! Portfolios side by side, each with seeds of its own, which share their bounds and plans.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use state_space::{Budget, Cancel, Meter, Stop};

use super::Portfolio;
use crate::ghosts::model::bounds::Bounds;
use crate::ghosts::model::crowd::Crowd;

/// Each thread has tables of its own, and more than this many gain little.
const MOST_THREADS: usize = 8;

/// How often the caller's budget is looked at.
const WATCH: Duration = Duration::from_millis(10);

/// Carries on with `first` and as many more portfolios as the budget has threads for.
///
/// A budget has one cancel flag, and the workers' is raised as soon as one of them settles the
/// instance. So the calling thread does no search, but watches the caller's flag for them.
pub(super) fn run<'a>(
    first: Portfolio<'a>,
    crowd: &'a Crowd,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (finished, unpaid) = (Cancel::new(), AtomicU64::new(0));
    let budget = meter.lend(u64::MAX).with_cancel(&finished);
    let threads = budget.threads().min(MOST_THREADS) as u64;
    let others = (1..threads).map(|thread| Portfolio::full(crowd, bounds, thread));
    let ending = thread::scope(|scope| {
        let (sender, endings) = mpsc::channel();
        for (thread, portfolio) in [first].into_iter().chain(others).enumerate() {
            let (sender, budget, unpaid) = (sender.clone(), &budget, &unpaid);
            let worker = move || match work(portfolio, bounds, budget, unpaid) {
                // The memory that a later thread gives back may serve the others.
                Err(Stop::Memory) if thread > 0 => {}
                ending => drop(sender.send(ending)),
            };
            // If the system refuses a thread, the others do without it.
            drop(thread::Builder::new().spawn_scoped(scope, worker));
        }
        drop(sender);
        let ending = loop {
            match endings.recv_timeout(WATCH) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(ending) => break ending,
                Err(RecvTimeoutError::Disconnected) => break Err(Stop::Memory),
            }
            // A new meter looks at the flag and the clock at once.
            let paid = meter.spend(unpaid.swap(0, Relaxed));
            if let Err(stop) = paid.and(meter.budget().meter().spend(0)) {
                break Err(stop);
            }
        };
        finished.raise();
        ending
    });
    ending.and(meter.spend(unpaid.into_inner()))
}

fn work(
    mut portfolio: Portfolio,
    bounds: &Bounds,
    budget: &Budget,
    unpaid: &AtomicU64,
) -> Result<(), Stop> {
    let mut meter = budget.meter();
    while !bounds.is_settled() {
        let before = meter.spent();
        let turn = portfolio.take_turn(bounds, &mut meter);
        unpaid.fetch_add(meter.spent() - before, Relaxed);
        turn?;
    }
    Ok(())
}
