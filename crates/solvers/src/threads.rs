//! Running work on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use state_space::{Meter, Stop};

/// A panic on another thread is passed on when that thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on up to `threads` threads, this one among them, and gives each its number.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        // A thread that the system refuses leaves its share to the others.
        let spawn = |number| std::thread::Builder::new().spawn_scoped(scope, move || work(number));
        let others: Vec<_> = (1..threads).map_while(|number| spawn(number).ok()).collect();
        let own = work(0);
        let others = others.into_iter().map(|other| other.join());
        let others = others.map(|ended| ended.unwrap_or_else(|why| std::panic::resume_unwind(why)));
        std::iter::once(own).chain(others).collect()
    })
}

/// Does the jobs until one fails, on as many of the `wanted` threads as the budget allows. Each
/// thread takes the next job in turn, and all their work is charged to `meter`.
pub(crate) fn share<J>(
    jobs: impl Iterator<Item = J> + Send,
    wanted: usize,
    meter: &mut Meter<'_>,
    job: impl Fn(J, &mut Meter<'_>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let threads = wanted.min(meter.budget().threads());
    if threads <= 1 {
        return jobs.into_iter().try_for_each(|next| job(next, meter));
    }
    let budget = meter.lend(u64::MAX);
    let queue = Mutex::new(Some(jobs));
    let shifts = on_threads(threads, |_| {
        let mut meter = budget.meter();
        let mut jobs = std::iter::from_fn(|| lock(&queue).as_mut()?.next());
        let ending = jobs.try_for_each(|next| job(next, &mut meter));
        *lock(&queue) = None;
        (meter.spent(), ending)
    });
    meter.spend(shifts.iter().map(|&(spent, _)| spent).sum())?;
    shifts.into_iter().try_for_each(|(_, ending)| ending)
}
