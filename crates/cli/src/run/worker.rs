//! A thread's solver, and the second chance that it gives a case which ran out of memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use solvers::{Budget, Stop};

use super::limits::Limits;
use super::queue::Queue;
use crate::case::{Case, Presented, Solved};
use crate::io::console;
use crate::io::interrupt::Hold;

/// A case is charged for its own memory in whole blocks, so that small ones can share a budget.
const BLOCK: usize = 256 << 10;

type Cases<P> = Queue<(Case<P>, Hold)>;

/// A way to solve a case within a budget.
type Attempt<'a, P> = &'a dyn Fn(&mut P, Case<P>, &Budget) -> Solved<P>;

pub struct Worker<P: Presented> {
    solver: P,
    limits: Limits,
    /// Where the other workers get their cases, if there are any.
    queue: Option<Arc<Cases<P>>>,
    /// The most cases that can run while this worker's does, itself included.
    pub(super) sharers: usize,
    /// The memory that the last solution holds.
    pub(super) solution_bytes: usize,
    /// It is kept from case to case, while the sharers and the case's bytes stay the same.
    budget: Option<((usize, usize), Budget)>,
    /// The time that the case at hand has had before it is solved.
    pub(super) spent: Duration,
}

impl<P: Presented> Worker<P> {
    pub(super) fn new(limits: Limits, queue: Option<Arc<Cases<P>>>) -> Self {
        let (solver, spent) = Default::default();
        Self { solver, limits, queue, sharers: 1, solution_bytes: 0, budget: None, spent }
    }

    /// Frees the tables that the solver keeps for the next case.
    pub(super) fn rest(&mut self) {
        self.solver = P::default();
    }

    pub fn solve(&mut self, case: Case<P>) -> Solved<P> {
        self.solve_with(&Solved::new, case)
    }

    /// Solves a case that has `spent` some of its time, `within` a part of its budget.
    pub fn resume(
        &mut self,
        case: Case<P>,
        spent: Duration,
        within: impl Fn(Budget) -> Budget,
    ) -> Solved<P> {
        self.spent = spent;
        self.solve_with(
            &|solver, case, budget| Solved::new(solver, case, &within(budget.clone())),
            case,
        )
    }

    pub fn solve_by_textbook(&mut self, case: Case<P>) -> Solved<P> {
        self.solve_with(&|_, case, budget| Solved::by_textbook(case, budget), case)
    }

    /// Does other `work` on a case, out of the same time and with the same second chance. If the case
    /// `may_be_solved` after it, half the time is kept for that. An error names the limit.
    pub fn before_solving<T>(
        &mut self,
        instance: &P::Instance,
        may_be_solved: bool,
        work: impl Fn(&Budget) -> Result<T, Stop>,
    ) -> Result<T, String> {
        self.rest();
        let kept = self.limits.time.filter(|_| may_be_solved).unwrap_or_default() / 2;
        let mut attempt = |sharers: usize| {
            let (budget, start) =
                (self.limits.share_for(sharers, P::bytes(instance)), Instant::now());
            let result = work(&self.limits.clock_from(budget, start, self.spent + kept));
            self.spent += start.elapsed();
            result
        };
        let result = match attempt(self.sharers) {
            Err(Stop::Memory) if self.sharers > 1 => {
                self.queue.iter().for_each(|queue| queue.wait_until_alone());
                attempt(1)
            }
            result => result,
        };
        result.map_err(|stop| self.limits.explain(stop))
    }

    /// If the case runs out of a share of the memory, or of memory that several threads use, it
    /// gets what `--threads 1` would give it, for the rest of its time.
    fn solve_with(&mut self, search: Attempt<P>, case: Case<P>) -> Solved<P> {
        let share @ (sharers, bytes) = (self.sharers, P::bytes(&case.instance) / BLOCK * BLOCK);
        let budget = match self.budget.take() {
            Some((kept, budget)) if kept == share => budget,
            _ => self.limits.share_for(sharers, bytes),
        };
        let start = Instant::now();
        let budget = self.limits.clock_from(budget, start, self.spent);
        let mut solved = self.attempt(search, case, &budget);
        if self.limits.is_timed || solved.outcome.stop().is_some() {
            solved.time = start.elapsed();
        }
        if solved.outcome.stop() == Some(Stop::Memory) && (sharers > 1 || budget.threads() > 1) {
            self.rest();
            self.queue.iter().for_each(|queue| queue.wait_until_alone());
            let Solved { case, outcome: first, time } = solved;
            let whole = self.limits.share_for(1, bytes).with_threads(1);
            let start = Instant::now();
            let Solved { case, outcome: second, .. } = self.attempt(
                search,
                case,
                &self.limits.clock_from(whole, start, self.spent + time),
            );
            let outcome = P::merge(&case.instance, first, second);
            solved = Solved { time: time + start.elapsed(), ..Solved::of(case, outcome) };
            self.rest();
        }
        self.budget = Some((share, budget));
        self.solution_bytes = solved.outcome.best().map_or(0, P::solution_bytes);
        solved
    }

    fn attempt(&mut self, search: Attempt<P>, case: Case<P>, budget: &Budget) -> Solved<P> {
        if !console::shows_progress() {
            return search(&mut self.solver, case, budget);
        }
        let (number, aside) = (case.number, case.aside());
        console::progress(number, Some(case.name()));
        let budget = budget.clone().with_progress(move |lower_bound, best| {
            let bounds = P::bounds(lower_bound, best);
            console::progress(number, Some(format!("case {number}: {bounds}{aside}")));
        });
        let solved = search(&mut self.solver, case, &budget);
        console::progress(number, None);
        solved
    }
}
