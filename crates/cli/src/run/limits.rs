//! From the options and the machine to the budget of one case.

use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use solvers::{Budget, Stop};

use crate::args::{AnytimeArgs, LimitArgs, TimeLimit};
use crate::case::{Presented, Solved};
use crate::io::memory::{self, MIB};
use crate::io::{Status, console, interrupt};

/// The stack of a thread that works on cases.
pub const STACK: u64 = 2 * MIB;
/// What the program takes before it has read anything.
const PROGRAM: u64 = 4 * MIB;

#[derive(Clone)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    memory: u64,
    threads: usize,
    /// The memory that the input holds throughout.
    input: u64,
    tolerance: f64,
    /// Whether each case's time is reported. Reading the clock adds 2% to a judge's small case.
    pub(super) is_timed: bool,
}

impl Limits {
    pub fn new(args: &LimitArgs) -> Self {
        Self::with_default_time(args, TimeLimit(Some(Duration::from_secs(60))))
    }

    pub fn with_default_time(args: &LimitArgs, default: TimeLimit) -> Self {
        // Threads beyond the cores would only take time from one another, against the clock.
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            time: args.time_limit.unwrap_or(default).0,
            memory: memory::set_limit(args.memory_limit),
            threads: match args.threads {
                Some(1) => 1,
                asked => asked.map_or(usize::MAX, usize::from).min(cores()),
            },
            input: 0,
            tolerance: 0.0,
            is_timed: false,
        }
    }

    pub fn within(self, args: &AnytimeArgs) -> Self {
        Self { tolerance: args.within.unwrap_or(0.0), ..self }
    }

    pub fn timed(&self, is_timed: bool) -> Self {
        Self { is_timed, ..self.clone() }
    }

    /// The same limits, less the memory of all that has been read by now.
    pub(super) fn beside_input(&self) -> Self {
        Self { input: memory::resident().saturating_sub(PROGRAM), ..self.clone() }
    }

    /// How many cases may run side by side. Their stacks take an eighth of the memory at most.
    pub fn workers(&self) -> usize {
        self.threads.min(usize::try_from(1 + self.memory / 8 / STACK).unwrap_or(usize::MAX))
    }

    /// The budget, but for its deadline, of one of `sharers` cases that run side by side.
    pub fn share(&self, sharers: usize) -> Budget {
        self.share_for(sharers, 0)
    }

    /// The same, for a case that itself holds `bytes`, which may be part of the input.
    pub(super) fn share_for(&self, sharers: usize, bytes: usize) -> Budget {
        // For the program, and for the allowances of what waits beside the searches.
        let margin = (PROGRAM + STACK + self.memory / 16).min(self.memory / 2);
        let stacks = (sharers as u64 - 1) * STACK;
        let input = self.input.max(bytes as u64 * sharers as u64);
        let memory = (self.memory - margin).saturating_sub(stacks + input) / sharers as u64;
        Budget::unlimited()
            .with_memory(usize::try_from(memory).unwrap_or(usize::MAX))
            .with_threads(self.threads / sharers)
            .with_tolerance(self.tolerance)
            .with_cancel(interrupt::cancel())
    }

    /// Whether a case that has `spent` so long could start afresh and lose little of its time.
    pub fn is_early(&self, spent: Duration) -> bool {
        self.time.is_none_or(|time| spent < time / 8)
    }

    pub fn start_clock(&self, budget: Budget) -> Budget {
        self.clock_from(budget, Instant::now(), Duration::ZERO)
    }

    /// For a case that goes on at `start`, having already `spent` some of its time.
    pub(super) fn clock_from(&self, budget: Budget, start: Instant, spent: Duration) -> Budget {
        match self.time.and_then(|time| start.checked_add(time.saturating_sub(spent))) {
            Some(deadline) => budget.with_deadline(deadline),
            None => budget,
        }
    }

    /// If a limit stopped the case, says on standard error which.
    pub fn note<P: Presented>(&self, solved: &Solved<P>) {
        let is_limit = |stop: &Stop| !matches!(stop, Stop::CloseEnough | Stop::Contradiction);
        let Some(stop) = solved.outcome.stop().filter(is_limit) else { return };
        Status::Unsettled.raise();
        let (name, cause) = (solved.case.name(), self.explain(stop));
        console::note(format_args!("{name} is not settled: {cause}"));
    }

    /// Names the limit that stopped a search, and the option that raises it.
    pub fn explain(&self, stop: Stop) -> String {
        match (stop, self.time) {
            (Stop::Time, Some(time)) => {
                let seconds = time.as_secs_f64();
                format!("the time limit of {seconds} s was reached; raise it with --time-limit")
            }
            (Stop::Memory, _) => memory::exceeded(),
            (Stop::Cancelled, _) => "interrupted".into(),
            _ => stop.to_string(),
        }
    }
}
