//! The strategy: settle whether an answer exists, then find it by the method that suits the case.

use state_space::{Budget, Counters, Outcome, Verdict};

use super::methods::{halves, race, remainders, repeated};
use super::model::digits::symbol;
use super::model::endings;
use super::reason::{Cause, Failure, Search};
use super::{Instance, Password, Reason, Solution};

pub(super) fn solve(
    solver: &mut Password,
    instance: &Instance,
    budget: &Budget,
) -> Outcome<Solution, Reason> {
    let mut counters = Counters::default();
    let past_cap = || Verdict::Unsolvable(Reason(instance.past_cap()));
    let verdict = match smallest(solver, instance, budget, &mut counters) {
        Ok(answer) if answer.length() > instance.cap() => past_cap(),
        Ok(answer) => Verdict::Optimal(answer),
        Err(Failure::Unsolvable(cause)) => Verdict::Unsolvable(Reason(cause)),
        Err(Failure::Stopped(_, lower_bound)) if lower_bound > instance.cap() => past_cap(),
        Err(Failure::Stopped(stop, lower_bound)) => {
            Verdict::Stopped { stop, lower_bound, best: None }
        }
    };
    Outcome::new(verdict, counters)
}

/// The answer, which may be past the cap.
fn smallest(
    solver: &mut Password,
    instance: &Instance,
    budget: &Budget,
    counters: &mut Counters,
) -> Search<Solution> {
    let &Instance { modulus, digits, .. } = instance;
    let none = |cause| Err(Failure::Unsolvable(cause));
    match modulus {
        0 if digits.contains(0) => return Ok(Solution::from_values(&[0])),
        0 => return none(Cause::ZeroNotAllowed),
        _ if digits.without(0).is_empty() => return none(Cause::NoLeadingDigit),
        _ => {}
    }
    let meter = &mut budget.meter();
    let obstacle = endings::obstacle(instance, meter).map_err(|stop| Failure::Stopped(stop, 1))?;
    if let Some(factor) = obstacle {
        return none(Cause::NoEnding { factor });
    }
    if digits.len() == 1 {
        return match repeated::length(instance, digits.least()) {
            Some(length) => Ok(Solution::repeated(symbol(digits.least()), length)),
            None => none(instance.past_cap()),
        };
    }
    if modulus > halves::LARGEST {
        return Ok(Solution::from_values(&race::search(instance, meter, counters)?));
    }
    if let Some(answer) = solver.halves.search(instance, counters) {
        return Ok(Solution::from_values(answer));
    }
    let answer = remainders::search(&mut solver.remainders, instance, meter, counters)?;
    Ok(Solution::from_values(&answer))
}
