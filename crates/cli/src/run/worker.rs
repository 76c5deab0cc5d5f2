//! A thread's solver, and the second chance that it gives a case which ran out of memory.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use solvers::{Budget, Outcome, Stop, Verdict};

use super::limits::Limits;
use super::queue::Queue;
use crate::case::{Case, Presented, Solved};
use crate::io::console;
use crate::io::interrupt::Hold;

/// A case is charged for its own memory in whole blocks, so that small ones can share a budget.
const BLOCK: usize = 256 << 10;

type Cases<P> = Queue<(Case<P>, Hold)>;

/// A way to solve a case within a budget.
type Attempt<P> = fn(&mut P, Case<P>, &Budget) -> Solved<P>;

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
}

impl<P: Presented> Worker<P> {
    pub(super) fn new(limits: Limits, queue: Option<Arc<Cases<P>>>) -> Self {
        Self { solver: P::default(), limits, queue, sharers: 1, solution_bytes: 0, budget: None }
    }

    /// Frees the tables that the solver keeps for the next case.
    pub(super) fn rest(&mut self) {
        self.solver = P::default();
    }

    pub fn solve(&mut self, case: Case<P>) -> Solved<P> {
        self.solve_with(Solved::new, case)
    }

    pub fn solve_by_textbook(&mut self, case: Case<P>) -> Solved<P> {
        self.solve_with(|_, case, budget| Solved::by_textbook(case, budget), case)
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
        let budget = self.limits.clock_from(budget, start, Duration::ZERO);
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
            solved = self.attempt(search, case, &self.limits.clock_from(whole, start, time));
            solved.time = start.elapsed();
            solved = merge(solved, &first, time);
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
        let (number, name) = (case.number, case.name());
        console::progress(number, Some(name.clone()));
        let budget = budget.clone().with_progress(move |lower_bound, best| {
            console::progress(number, Some(format!("{name}: {}", P::bounds(lower_bound, best))));
        });
        let solved = search(&mut self.solver, case, &budget);
        console::progress(number, None);
        solved
    }
}

/// The better bound and the better solution of two attempts, of which the first was stopped.
fn merge<P: Presented>(
    second: Solved<P>,
    first: &Outcome<P::Solution, P::Reason>,
    first_time: Duration,
) -> Solved<P> {
    let Solved { case, outcome, time } = second;
    let (mut counters, mut proof) = (outcome.counters(), outcome.proof().cloned());
    counters += first.counters();
    let mut verdict = outcome.into_verdict();
    if let Verdict::Stopped { lower_bound, best, .. } = &mut verdict
        && let Verdict::Stopped { lower_bound: first_bound, best: first_best, .. } = first.verdict()
    {
        if first_bound > lower_bound {
            (*lower_bound, proof) = (*first_bound, first.proof().cloned());
        }
        let cost = |solution: &P::Solution| P::cost(&case.instance, solution);
        *best = mem::take(best).into_iter().chain(first_best.clone()).min_by_key(cost);
        if let Some(optimal) = best.take_if(|best| cost(best) == *lower_bound && !P::UNIQUE) {
            verdict = Verdict::Optimal(optimal);
        }
    }
    let outcome = proof.into_iter().fold(Outcome::new(verdict, counters), Outcome::with_proof);
    Solved { case, outcome, time: time + first_time }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use solvers::ghosts::{Ghosts, Instance, Position, Scenario, Solution};
    use solvers::{Counters, Proof};

    use super::*;
    use crate::case::Origin;

    #[rstest]
    #[case((3, Some(9)), (2, Some(7)), (3, Some(7)), false)]
    #[case((2, Some(7)), (3, None), (3, Some(7)), false)]
    #[case((5, None), (1, Some(5)), (5, Some(5)), true)]
    fn a_second_attempt_loses_nothing_of_the_first(
        #[case] first: (u64, Option<usize>),
        #[case] second: (u64, Option<usize>),
        #[case] (lower_bound, cost): (u64, Option<u64>),
        #[case] is_optimal: bool,
    ) {
        let home = Position::new(0, 0);
        let stopped = |(lower_bound, steps): (u64, Option<usize>)| {
            let best = steps.map(|steps| Solution::new(vec![vec![home; steps + 1]]));
            let verdict = Verdict::Stopped { stop: Stop::Memory, lower_bound, best };
            Outcome::new(verdict, Counters::new(1, 1)).with_proof(Proof::new(lower_bound))
        };
        let map = Scenario::parse_map("height 1\nwidth 1\nmap\n.").unwrap();
        let instance = Instance::new(map, [(home, home)]).unwrap();
        let case = Case::<Ghosts> { number: 1, instance, origin: Origin::Options };
        let second = Solved { case, outcome: stopped(second), time: Duration::ZERO };
        let merged = merge(second, &stopped(first), Duration::ZERO);
        assert_eq!((merged.lower_bound(), merged.cost()), (Some(lower_bound), cost));
        assert_eq!(merged.proof().unwrap().to_string(), lower_bound.to_string());
        assert_eq!(merged.outcome.optimal().is_some(), is_optimal);
    }
}
