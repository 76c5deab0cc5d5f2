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

use super::harvest::{Harvest, Reaper, merge};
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
        let (start, mut starts) = (Instant::now(), starts.into_iter().fuse());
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
            board: RwLock::new(Board { queue, seen, parents: 0..0 }),
            harvests: iter::repeat_with(Mutex::default).take(threads).collect(),
            next: AtomicUsize::new(0),
            round: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
        };
        thread::scope(|scope| {
            let helpers = Helpers::start(&team, scope);
            let (mut reaper, mut board) = (Reaper::new(&team.budget), team.write());
            while board.queue.has_frontier() {
                open_layer(board.queue, *space, meter)?;
                let end = board.queue.states().len();
                let mut first = end - board.queue.frontier().len();
                while first < end {
                    // With no step left, the one that is tried fails.
                    let steps = meter.work_left().clamp(1, (ROUND * threads) as u64);
                    let parents = first..end.min(first + steps as usize);
                    meter.spend(parents.len() as u64)?;
                    (first, board.parents) = (parents.end, parents.clone());
                    team.next.store(parents.start, Relaxed);
                    drop(board);
                    helpers.call();
                    team.reap(0, &mut reaper);
                    board = team.write();
                    // A harvest is poisoned by a panic, which is resumed when `helpers` is dropped.
                    let harvests = team.harvests.iter().map(|harvest| harvest.lock().ok());
                    let mut harvests: Vec<_> =
                        harvests.collect::<Option<_>>().ok_or(Stop::Cancelled)?;
                    let Board { queue, seen, .. } = &mut *board;
                    let goal = merge(&mut harvests, parents, (queue, seen), (account, counters))?;
                    if goal.is_some() {
                        return Ok(goal);
                    }
                }
                board.queue.finish_layer(account)?;
            }
            Ok(None)
        })
    }
}

/// What the threads read in a round, and the first one writes between rounds.
struct Board<'a, S> {
    queue: &'a mut Fifo<S>,
    seen: &'a mut Hashed,
    /// The places of the states to expand.
    parents: Range<usize>,
}

struct Team<'a, P: Space> {
    space: &'a P,
    budget: Budget,
    board: RwLock<Board<'a, P::State>>,
    harvests: Vec<Mutex<Harvest<P::State>>>,
    /// The first of the parents that no thread has taken.
    next: AtomicUsize,
    round: AtomicUsize,
    is_over: AtomicBool,
}

impl<'a, P: Space> Team<'a, P> {
    /// Expands states of this round until none is left. No round waits for a thread that is late.
    fn reap(&self, thread: usize, reaper: &mut Reaper) {
        let board = spin(|| self.board.try_read().ok()).or_else(|| self.board.read().ok());
        let Some(board) = board else { return };
        let Ok(mut harvest) = self.harvests[thread].lock() else { return };
        let end = board.parents.end;
        // Neighbours share successors, so chunks are long. They shrink for the threads to end together.
        let size = |start: usize| (end - start).div_ceil(2 * self.harvests.len());
        let chunks = iter::from_fn(|| {
            let claim = |start| (start < end).then(|| start + size(start));
            let start = self.next.fetch_update(Relaxed, Relaxed, claim).ok()?;
            Some(start..start + size(start))
        });
        let known = (board.queue.states(), &*board.seen);
        if reaper.reap(self.space, known, chunks.flatten(), &mut harvest) {
            self.next.store(end, Relaxed);
        }
    }

    /// Waits for the round to end.
    fn write(&self) -> RwLockWriteGuard<'_, Board<'a, P::State>> {
        let board = spin(|| self.board.try_write().ok()).or_else(|| self.board.write().ok());
        board.expect("only this thread writes")
    }

    fn help(&self, thread: usize) {
        let (mut reaper, mut done) = (Reaper::new(&self.budget), 0);
        while !self.is_over.load(Acquire) {
            match spin(|| Some(self.round.load(Acquire)).filter(|&round| round != done)) {
                Some(round) => done = round,
                None => thread::park(),
            }
            self.reap(thread, &mut reaper);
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
        Self { team, threads: (1..team.harvests.len()).map(spawn).map_while(Result::ok).collect() }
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
        let has_panicked = self.team.harvests.iter().any(Mutex::is_poisoned);
        if has_panicked && !thread::panicking() {
            if let Some(why) = self.threads.drain(..).find_map(|helper| helper.join().err()) {
                panic::resume_unwind(why);
            }
        }
    }
}
