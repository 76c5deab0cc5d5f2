//! Shares jobs among as many threads as their work is worth.

use state_space::{Meter, Stop};

use crate::anytime::threads;

/// The least work that is worth starting a thread for.
const WORK_OF_A_THREAD: u64 = 1 << 14;

/// Does the jobs, in any order, until one fails. `expected` is the work that they are likely to
/// take in all.
pub(super) fn share<J>(
    jobs: impl Iterator<Item = J> + Send,
    expected: u64,
    meter: &mut Meter<'_>,
    job: impl Fn(J, &mut Meter<'_>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let wanted = usize::try_from(expected / WORK_OF_A_THREAD).unwrap_or(usize::MAX);
    threads::share(jobs, wanted, meter, job)
}
