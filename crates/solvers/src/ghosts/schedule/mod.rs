//! The methods of the [`table`] take turns, on one thread or several, until the bounds meet.
//!
//! Turns are measured in work and not by the clock, so on one thread a run repeats.

mod first_plan;
mod portfolio;
mod row;
mod table;
#[cfg(test)]
pub(super) mod tests;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use state_space::{Meter, Result};

use self::portfolio::Portfolio;
use self::row::Commons;
use self::table::{SCHEDULE, head_start};
use super::model::Bounds;
use crate::ghosts::model::Crowd;

/// Each thread has tables of its own, and more than this many gain little.
const MOST_THREADS: usize = 8;

/// Works on an instance until it is settled, or a limit is reached.
pub(super) fn run(crowd: &Crowd, bounds: &Bounds, meter: &mut Meter) -> Result {
    let commons = Commons::new(crowd, meter);
    let helpers = AtomicUsize::new(0);
    let dismissed = AtomicBool::new(false);
    let methods = |thread| Portfolio::new(SCHEDULE, crowd, &commons, thread);
    let mut first = methods(0).beside(&helpers);
    let alone = if meter.budget().threads() == 1 { u64::MAX } else { head_start(crowd) };
    first.run(alone, bounds, meter)?;
    if bounds.is_settled() {
        return Ok(());
    }
    let first = Mutex::new(first);
    let ending = bounds.close_on_threads(MOST_THREADS, meter, |thread, meter| {
        if thread > 0 {
            helpers.fetch_add(1, Relaxed);
            let mut own = methods(thread);
            let mut ending = Ok(());
            while ending.is_ok() && !bounds.is_settled() && !dismissed.load(Relaxed) {
                ending = own.take_turn(bounds, meter);
            }
            helpers.fetch_sub(1, Relaxed);
            return ending;
        }
        let mut first = first.lock();
        while !bounds.is_settled() && !dismissed.load(Relaxed) {
            let is_crowded = helpers.load(Relaxed) > 0 && !first.lacked_memory();
            first.take_turn(bounds, meter)?;
            dismissed.store(is_crowded && first.lacked_memory(), Relaxed);
        }
        Ok(())
    });
    if !dismissed.into_inner() {
        return ending;
    }
    // The memory of the others is better spent on one thread, which gets further with it.
    drop(first);
    drop(commons);
    Portfolio::new(SCHEDULE, crowd, &Commons::new(crowd, meter), 0).run(u64::MAX, bounds, meter)
}
