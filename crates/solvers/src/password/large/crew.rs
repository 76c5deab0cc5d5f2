//! Shares jobs among the threads that the budget allows.

use std::sync::Mutex;

use state_space::{Meter, Stop};

use crate::threads::{lock, on_threads};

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
    let threads = (expected / WORK_OF_A_THREAD).min(meter.budget().threads() as u64);
    if threads <= 1 {
        return jobs.into_iter().try_for_each(|next| job(next, meter));
    }
    let budget = meter.lend(u64::MAX);
    let queue = Mutex::new(Some(jobs));
    let shifts = on_threads(threads as usize, |_| {
        let mut meter = budget.meter();
        let mut jobs = std::iter::from_fn(|| lock(&queue).as_mut()?.next());
        let ending = jobs.try_for_each(|next| job(next, &mut meter));
        *lock(&queue) = None;
        (meter.spent(), ending)
    });
    meter.spend(shifts.iter().map(|&(spent, _)| spent).sum())?;
    shifts.into_iter().try_for_each(|(_, ending)| ending)
}
