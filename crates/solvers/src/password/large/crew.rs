//! Shares jobs among the threads that the budget allows, with the result of doing them in order.

use std::sync::Mutex;
use std::thread;

use state_space::{Meter, Stop};

/// The least work that is worth starting a thread for.
const WORK_OF_A_THREAD: u64 = 1 << 15;

/// The first job that did not simply end.
pub(super) enum Halt<T> {
    Found(T),
    /// The work ran out in it, after so many jobs before it had ended.
    Paused(u64),
}

/// Does jobs until one finds something, or `allowed` work is spent. `expected` is the work that
/// they are likely to take.
pub(super) fn run<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    (expected, allowed): (u64, u64),
    meter: &mut Meter<'_>,
    job: impl Fn(J, &mut Meter<'_>) -> Result<Option<T>, Stop> + Sync,
) -> Result<Option<Halt<T>>, Stop> {
    let threads = (expected / WORK_OF_A_THREAD).clamp(1, meter.budget().threads() as u64);
    let budget = meter.lend(allowed / threads);
    let queue = Mutex::new(Some((0..).zip(jobs)));
    let queue = || queue.lock().expect("no job runs under the lock");
    // Jobs start in order, and none is dropped: all before the earliest that halts have ended.
    let work = || {
        let mut meter = budget.meter();
        let mut jobs = std::iter::from_fn(|| queue().as_mut()?.next());
        let halt =
            jobs.find_map(|(number, next)| Some((number, job(next, &mut meter).transpose()?)));
        *queue() = None;
        (meter.spent(), halt)
    };
    let shifts: Vec<_> = thread::scope(|scope| {
        // If the system refuses a thread, the others do its jobs.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = work();
        others.into_iter().map(|other| other.join().expect("a job panicked")).chain([own]).collect()
    });
    let charged = meter.spend(shifts.iter().map(|&(spent, _)| spent).sum());
    match shifts.into_iter().filter_map(|(_, halt)| halt).min_by_key(|&(number, _)| number) {
        Some((_, Ok(found))) => Ok(Some(Halt::Found(found))),
        Some((number, Err(Stop::Work))) => charged.map(|()| Some(Halt::Paused(number))),
        Some((_, Err(stop))) => Err(stop),
        None => charged.map(|()| None),
    }
}

/// Does all the jobs, which take `expected` work.
pub(super) fn run_all<J>(
    jobs: impl Iterator<Item = J> + Send,
    expected: u64,
    meter: &mut Meter<'_>,
    job: impl Fn(J, &mut Meter<'_>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let job = |next, meter: &mut Meter<'_>| job(next, meter).map(|()| None::<()>);
    run(jobs, (expected, u64::MAX), meter, job)?.map_or(Ok(()), |_| Err(Stop::Work))
}
