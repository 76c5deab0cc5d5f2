//! From the options and the machine to the budget of one case.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use solvers::{Budget, Stop};

use super::machine;
use crate::args::{AnytimeArgs, LimitArgs, TimeLimit};
use crate::case::{Presented, Solved};
use crate::io::{Status, console, interrupt};

const MIB: u64 = 1 << 20;

pub struct Limits {
    time: Option<Duration>,
    memory: u64,
    threads: usize,
    tolerance: f64,
}

impl Limits {
    pub fn new(args: &LimitArgs) -> Self {
        Self::with_default_time(args, TimeLimit(Some(Duration::from_secs(60))))
    }

    pub fn with_default_time(args: &LimitArgs, default: TimeLimit) -> Self {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let memory = args.memory_limit.unwrap_or_else(|| machine::memory() / 2);
        machine::fit_allocator(memory);
        Self {
            time: args.time_limit.unwrap_or(default).0,
            memory,
            threads: args.threads.map_or_else(cores, usize::from),
            tolerance: 0.0,
        }
    }

    pub fn within(self, args: &AnytimeArgs) -> Self {
        Self { tolerance: args.within.unwrap_or(0.0), ..self }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The budget, but for its deadline, of one of `sharers` cases that run side by side.
    pub fn share(&self, sharers: usize) -> Budget {
        // The program, its stacks and the cases in hand are not charged to any search.
        let margin = (6 * MIB + self.memory / 16).min(self.memory / 2);
        let memory = usize::try_from((self.memory - margin) / sharers as u64);
        Budget::unlimited()
            .with_memory(memory.unwrap_or(usize::MAX))
            .with_threads(if sharers == 1 { self.threads } else { 1 })
            .with_tolerance(self.tolerance)
            .with_cancel(interrupt::cancel())
    }

    pub fn start_clock(&self, budget: Budget) -> Budget {
        match self.time {
            Some(time) => budget.with_time(time),
            None => budget,
        }
    }

    /// If a limit stopped the case, says on standard error which.
    pub fn note<P: Presented>(&self, solved: &Solved<P>) {
        let Some(stop) = solved.outcome.stop().filter(|&stop| stop != Stop::CloseEnough) else {
            return;
        };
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
            (Stop::Memory, _) => {
                let mib = (self.memory as f64 / MIB as f64 * 100.0).round() / 100.0;
                format!("the memory limit of {mib} MiB was reached; raise it with --memory-limit")
            }
            (Stop::Cancelled, _) => "interrupted".into(),
            _ => stop.to_string(),
        }
    }
}
