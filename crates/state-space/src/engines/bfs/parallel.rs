//! Breadth-first search that expands each layer on several threads.
//!
//! A layer is made in rounds. In each, the threads expand states and drop the successors that are
//! known, while the queue stands still. Then the first thread alone merges the rest into it.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, RwLock, RwLockWriteGuard};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};
use std::{hint, iter, panic};

use super::worker::{Buffer, Worker, merge};
use super::{Ending, Run, Sets, open_layer};
use crate::queue::Fifo;
use crate::visited::Hashed;
use crate::{Budget, Space, Stop};

/// About what it takes to start a thread. A search has none until it has run so long.
const HEAD_START: Duration = Duration::from_micros(25);

/// How long a thread waits for another before it sleeps.
const PATIENCE: Duration = Duration::from_micros(200);

/// The most states for each thread in a round, so that their successors stay in the cache.
const ROUND: usize = 1024;

const MOST_THREADS: usize = 256;

impl<P: Space<State: Send + Sync> + Sync> Run<'_, P> {
    /// Searches to the end, and leaves the sets empty.
    pub(super) fn finish_on_threads(
        mut self,
        starts: impl IntoIterator<Item = P::State>,
        sets: &mut Sets<P::State>,
    ) -> Ending {
        if self.meter.budget().threads() == 1 {
            return self.finish(starts, sets);
        }
        let mut seen = &mut sets.hashed;
        let start = Instant::now();
        let mut starts = starts.into_iter().fuse();
        let mut ending = self.sweep(&mut starts, &mut seen, 0);
        while ending == Ok(None) && self.queue.has_frontier() {
            ending = match start.elapsed() < HEAD_START {
                true => self.sweep(&mut starts, &mut seen, self.queue.states().len() + 1),
                false => self.sweep_on_threads(seen),
            };
        }
        seen.empty(self.queue.states().len());
        ending
    }

    fn sweep_on_threads(&mut self, seen: &mut Hashed) -> Ending {
        let Self { queue, space, meter, account, counters } = self;
        let threads = meter.budget().threads().min(MOST_THREADS);
        let team = Team {
            space: *space,
            budget: meter.lend(u64::MAX),
            frontier: RwLock::new(Frontier { queue, seen, parents: 0..0 }),
            buffers: iter::repeat_with(Mutex::default).take(threads).collect(),
            next: AtomicUsize::new(0),
            round: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
        };
        thread::scope(|scope| {
            let helpers = Helpers::start(&team, scope);
            let mut worker = Worker::new(&team.budget);
            let mut frontier = team.write();
            while frontier.queue.has_frontier() {
                open_layer(frontier.queue, *space, meter)?;
                let end = frontier.queue.states().len();
                let mut first = end - frontier.queue.frontier().len();
                while first < end {
                    // With no step left, the one that is tried fails.
                    let steps = meter.work_left().clamp(1, (ROUND * threads) as u64);
                    let parents = first..end.min(first + steps as usize);
                    meter.spend(parents.len() as u64)?;
                    first = parents.end;
                    frontier.parents = parents.clone();
                    team.next.store(parents.start, Relaxed);
                    drop(frontier);
                    helpers.call();
                    team.expand(0, &mut worker);
                    frontier = team.write();
                    // A buffer is poisoned by a panic, which is resumed when `helpers` is dropped.
                    let buffers = team.buffers.iter().map(|buffer| buffer.lock().ok());
                    let mut buffers: Vec<_> =
                        buffers.collect::<Option<_>>().ok_or(Stop::Cancelled)?;
                    let Frontier { queue, seen, .. } = &mut *frontier;
                    let goal = merge(&mut buffers, parents, (queue, seen), (account, counters))?;
                    if goal.is_some() {
                        return Ok(goal);
                    }
                }
                frontier.queue.finish_layer(account)?;
            }
            Ok(None)
        })
    }
}

/// What the threads read in a round, and the first one writes between rounds.
struct Frontier<'a, S> {
    queue: &'a mut Fifo<S>,
    seen: &'a mut Hashed,
    /// The places of the states to expand.
    parents: Range<usize>,
}

struct Team<'a, P: Space> {
    space: &'a P,
    budget: Budget,
    frontier: RwLock<Frontier<'a, P::State>>,
    buffers: Vec<Mutex<Buffer<P::State>>>,
    /// The first of the parents that no thread has taken.
    next: AtomicUsize,
    round: AtomicUsize,
    is_over: AtomicBool,
}

impl<'a, P: Space> Team<'a, P> {
    /// Expands states of this round until none is left. No round waits for a thread that is late.
    fn expand(&self, thread: usize, worker: &mut Worker) {
        let frontier = spin(|| self.frontier.try_read().ok()).or_else(|| self.frontier.read().ok());
        let Some(frontier) = frontier else { return };
        let Ok(mut buffer) = self.buffers[thread].lock() else { return };
        let end = frontier.parents.end;
        // Neighbours share successors, so chunks are long. They shrink for the threads to end together.
        let size = |start: usize| (end - start).div_ceil(2 * self.buffers.len());
        let chunks = iter::from_fn(|| {
            let claim = |start| (start < end).then(|| start + size(start));
            let start = self.next.fetch_update(Relaxed, Relaxed, claim).ok()?;
            Some(start..start + size(start))
        });
        let known = (frontier.queue.states(), &*frontier.seen);
        if worker.expand(self.space, known, chunks.flatten(), &mut buffer) {
            self.next.store(end, Relaxed);
        }
    }

    /// Waits for the round to end.
    fn write(&self) -> RwLockWriteGuard<'_, Frontier<'a, P::State>> {
        let frontier =
            spin(|| self.frontier.try_write().ok()).or_else(|| self.frontier.write().ok());
        frontier.expect("only this thread writes")
    }

    fn help(&self, thread: usize) {
        let mut worker = Worker::new(&self.budget);
        let mut done = 0;
        while !self.is_over.load(Acquire) {
            match spin(|| Some(self.round.load(Acquire)).filter(|&round| round != done)) {
                Some(round) => done = round,
                None => thread::park(),
            }
            self.expand(thread, &mut worker);
        }
    }
}

/// Tries for a while. A round of small layers is over sooner than a thread could be woken.
fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    while start.is_none_or(|start: Instant| start.elapsed() < PATIENCE) {
        for _ in 0..64 {
            if let Some(result) = attempt() {
                return Some(result);
            }
            hint::spin_loop();
        }
        start.get_or_insert_with(Instant::now);
    }
    None
}

/// The threads after the first. They end when this is dropped, by a panic too.
struct Helpers<'s, 'a, P: Space> {
    team: &'s Team<'a, P>,
    threads: Vec<ScopedJoinHandle<'s, ()>>,
}

impl<'s, 'a, P: Space> Helpers<'s, 'a, P> {
    /// As many as the system allows.
    fn start(team: &'s Team<'a, P>, scope: &'s Scope<'s, '_>) -> Self
    where
        Team<'a, P>: Sync,
    {
        let spawn = |thread| thread::Builder::new().spawn_scoped(scope, move || team.help(thread));
        Self { team, threads: (1..team.buffers.len()).map(spawn).map_while(Result::ok).collect() }
    }

    fn call(&self) {
        self.team.round.fetch_add(1, Release);
        self.threads.iter().for_each(|helper| helper.thread().unpark());
    }
}

impl<P: Space> Drop for Helpers<'_, '_, P> {
    fn drop(&mut self) {
        self.team.is_over.store(true, Release);
        self.call();
        let has_panicked = self.team.buffers.iter().any(Mutex::is_poisoned);
        if has_panicked && !thread::panicking() {
            if let Some(why) = self.threads.drain(..).find_map(|helper| helper.join().err()) {
                panic::resume_unwind(why);
            }
        }
    }
}
