//! A case, and how it ended.

use solvers::{Budget, Outcome, Problem};

use crate::case::Case;
use crate::io::console;
use crate::run::Limits;
use crate::status::Status;

pub struct Solved<P: Problem> {
    pub case: Case<P>,
    pub outcome: Outcome<P::Solution, P::Reason>,
}

impl<P: Problem> Solved<P> {
    pub fn new(solver: &mut P, case: Case<P>, budget: &Budget) -> Self {
        Self { outcome: solver.solve(&case.instance, budget), case }
    }

    /// If a limit stopped the case, says on standard error which.
    pub fn note_limit(&self, limits: &Limits) {
        let Some(stop) = self.outcome.stop() else { return };
        Status::Unsettled.raise();
        console::note(format_args!(
            "{} is not settled: {}",
            self.case.name(),
            limits.explain(stop)
        ));
    }
}
