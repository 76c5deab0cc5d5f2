//! The one loop that reads, solves and reports: cases over threads, results in input order.

mod limits;
mod machine;
mod queue;

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use solvers::Budget;

pub use limits::Limits;
use queue::{Queue, Turn};

use crate::case::{Case, Presented};
use crate::io::interrupt::{self, Hold};
use crate::io::{Failure, console};

/// Does `work` on each case, and hands the results to `deliver` in input order.
///
/// Bad input or Ctrl-C ends the reading; the cases already begun are still delivered.
pub fn each_case<P: Presented, T: Send>(
    cases: impl Iterator<Item = Result<Case<P>, Failure>>,
    limits: &Limits,
    work: impl Fn(&mut P, Case<P>, &Budget) -> T + Sync,
    mut deliver: impl FnMut(T) + Send,
) -> Result<(), Failure> {
    let mut cases = cases.take_while(|_| !interrupt::happened());
    if limits.threads() == 1 {
        let mut worker = Worker::new(limits);
        return cases.try_for_each(|case| case.map(|case| deliver(worker.run(case, 1, &work))));
    }
    let queue = Queue::new(limits.threads());
    let results = InOrder::new(deliver, limits.threads());
    let serve = || {
        let mut worker = Worker::new(limits);
        while let Some(Turn { item: (case, hold), index, sharers }) = queue.next_turn() {
            let result = (!interrupt::happened()).then(|| worker.run(case, sharers, &work));
            results.put(index, result, hold);
            queue.end_turn();
        }
    };
    thread::scope(|scope| {
        let read = cases.enumerate().try_for_each(|(index, case)| {
            let case = case?;
            if index < limits.threads() {
                let started = thread::Builder::new().spawn_scoped(scope, serve);
                if let (0, Err(error)) = (index, started) {
                    let failure = Failure::new(format!("cannot start a thread: {error}"));
                    return Err(failure.with_remedy("try --threads 1"));
                }
            }
            let bytes = P::bytes(&case.instance);
            queue.push((case, Hold::new()), bytes);
            Ok(())
        });
        queue.close();
        read
    })
}

/// A solver, and the budget that it keeps from case to case while its share stays the same.
struct Worker<'l, P> {
    solver: P,
    limits: &'l Limits,
    sharers: usize,
    budget: Budget,
}

impl<'l, P: Presented> Worker<'l, P> {
    fn new(limits: &'l Limits) -> Self {
        Self { solver: P::default(), limits, sharers: 1, budget: limits.share(1) }
    }

    fn run<T>(
        &mut self,
        case: Case<P>,
        sharers: usize,
        work: impl Fn(&mut P, Case<P>, &Budget) -> T,
    ) -> T {
        if std::mem::replace(&mut self.sharers, sharers) != sharers {
            self.budget = self.limits.share(sharers);
        }
        self.budget = self.limits.start_clock(std::mem::take(&mut self.budget));
        if !console::shows_progress() {
            return work(&mut self.solver, case, &self.budget);
        }
        let (number, name) = (case.number, case.name());
        console::progress(number, Some(name.clone()));
        let budget = self.budget.clone().with_progress(move |lower_bound, best| {
            console::progress(number, Some(format!("{name}: {}", P::bounds(lower_bound, best))));
        });
        let result = work(&mut self.solver, case, &budget);
        console::progress(number, None);
        result
    }
}

/// Holds results back until those before them are delivered.
struct InOrder<T, D> {
    state: Mutex<Backlog<T, D>>,
    caught_up: Condvar,
    /// How far the workers may run ahead of a slow case, so that memory stays flat.
    window: usize,
}

struct Backlog<T, D> {
    deliver: D,
    next: usize,
    results: VecDeque<Option<(Option<T>, Hold)>>,
    /// A case was dropped for Ctrl-C. An answer after it would stand on the wrong line.
    cut_short: bool,
}

impl<T, D: FnMut(T)> InOrder<T, D> {
    fn new(deliver: D, threads: usize) -> Self {
        let backlog = Backlog { deliver, next: 0, results: VecDeque::new(), cut_short: false };
        Self { state: Mutex::new(backlog), caught_up: Condvar::new(), window: 128 * threads }
    }

    fn put(&self, index: usize, result: Option<T>, hold: Hold) {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = (self.caught_up)
            .wait_while(state, |state| index - state.next >= self.window)
            .unwrap_or_else(PoisonError::into_inner);
        let slot = index - state.next;
        if slot >= state.results.len() {
            state.results.resize_with(slot + 1, || None);
        }
        state.results[slot] = Some((result, hold));
        let first = state.next;
        while let Some((result, _hold)) = state.results.front_mut().and_then(Option::take) {
            state.results.pop_front();
            state.next += 1;
            match result {
                Some(result) if !state.cut_short => (state.deliver)(result),
                _ => state.cut_short = true,
            }
        }
        // A worker is a whole window ahead only if the others' results piled up behind this one.
        if state.next > first + 1 {
            self.caught_up.notify_all();
        }
    }
}
