//! Turns of ever more work, on every thread, until the bounds meet or the budget ends.

use std::sync::Mutex;

use state_space::{Counters, Meter, Stop};

use super::exact::{ExactSearch, Stack};
use crate::anytime::threads::lock;
use crate::book::methods::effort::Effort;
use crate::book::methods::subproblem::Subproblems;
use crate::book::methods::table::TranspositionTable;

/// The longest turn, of about a day.
const MOST_WORK: u64 = 1 << 40;

/// Each thread makes its own methods with `start`, in `bytes` of memory, and calls `turn` with them
/// and the work that it may do. Threads differ only in their random numbers, and share one table.
pub(crate) fn take_turns<T>(
    subproblems: &Subproblems<'_>,
    bytes: usize,
    meter: &mut Meter<'_>,
    counters: &mut Counters,
    start: impl Fn() -> T + Sync,
    turn: impl Fn(&mut T, &mut ExactSearch<'_, '_>, u64) + Sync,
) -> Result<(), Stop> {
    let (bounds, threads) = (subproblems.bounds, meter.budget().threads());
    let (table, counters) = (TranspositionTable::new(meter.budget()), Mutex::new(counters));
    bounds.close_on_threads(threads, meter, |thread, meter| {
        let _held = meter.budget().reserve(bytes)?;
        let (mut methods, mut stack) = (start(), Stack::default());
        let mut search = ExactSearch::new(Effort::new(meter), &table, &mut stack, thread as u64);
        let mut work = 1000 + 8 * subproblems.items() as u64;
        let mut ending = Ok(());
        while ending.is_ok() && !bounds.is_settled() {
            turn(&mut methods, &mut search, work);
            search.release();
            ending = search.effort.pay();
            work = (work + work / 3).min(MOST_WORK);
        }
        **lock(&counters) += search.effort.counters;
        ending
    })
}
