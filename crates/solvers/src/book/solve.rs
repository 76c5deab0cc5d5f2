//! The strategy: each way to read the list is a subproblem, and the moves choose the methods.

use state_space::{Budget, Counters, Outcome, Verdict};

use super::methods::subproblem::{Scenario, Subproblems};
use super::methods::{mixed, reversals, transpositions};
use super::model::Reading;
use super::verify::verify;
use super::{Book, Instance, Moves, Reason, Solution};
use crate::anytime::Bounds;

pub(super) fn solve(
    Book { stack }: &mut Book,
    instance: &Instance,
    budget: &Budget,
) -> Outcome<Solution, Reason> {
    let mut counters = Counters::default();
    if let Some(reason) = Reason::against(instance) {
        return Outcome::new(Verdict::Unsolvable(reason), counters);
    }
    let readings = Reading::all(instance);
    let publish = |scenario: &Scenario| scenario.solution(&readings);
    let bounds = Bounds::new(budget, |scenario| {
        let solution = publish(scenario);
        verify(instance, &solution).map(|()| solution.moves().len() as u64)
    });
    let (subproblems, meter) = (Subproblems::new(&bounds, &readings), &mut budget.meter());
    let ending = match instance.moves() {
        Moves::Transpositions => transpositions::sort(&subproblems, meter, stack, &mut counters),
        Moves::Reversals => reversals::sort(&subproblems, meter),
        Moves::Both => mixed::sort(&subproblems, meter, stack, &mut counters),
    };
    stack.trim();
    bounds.into_outcome(ending, counters, publish)
}
