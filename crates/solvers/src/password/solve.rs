//! The strategy.

use rustc_hash::FxHashSet;
use state_space::{Budget, Counters, Outcome, Verdict};

use super::solution::Cause;
use super::{Instance, Reason, Solution};

pub(super) fn solve(instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
    Outcome::new(search(instance, budget), Counters::default())
}

/// Breadth-first search over remainders.
fn search(instance: &Instance, budget: &Budget) -> Verdict<Solution, Reason> {
    let &Instance { modulus, base, digits, max_digits } = instance;
    let max_digits = max_digits.unwrap_or(u64::MAX);
    let none = |cause| Verdict::Unsolvable(Reason(cause));
    match modulus {
        _ if max_digits == 0 => return none(Cause::PastCap { max_digits }),
        0 if digits.contains(0) => return Verdict::Optimal(Solution::from_values(&[0])),
        0 => return none(Cause::ZeroNotAllowed),
        _ if digits.without(0).is_empty() => return none(Cause::NoLeadingDigit),
        _ => {}
    }
    let mut meter = budget.meter();
    let mut seen = FxHashSet::default();
    let mut queue = vec![(0, 0, 0, 0)];
    for head in 0.. {
        let Some(&(remainder, length, _, _)) = queue.get(head) else { break };
        if length == max_digits {
            return none(Cause::PastCap { max_digits });
        }
        if let Err(stop) = meter.spend(1).and_then(|()| budget.reserve(queue.len() * 128)) {
            return Verdict::Stopped { stop, lower_bound: length + 1, best: None };
        }
        for digit in digits.iter().filter(|&digit| digit != 0 || head != 0) {
            let next = u128::from(remainder) * u128::from(base) + u128::from(digit);
            let next = (next % u128::from(modulus)) as u64;
            if next == 0 {
                let (mut values, mut at) = (vec![digit], head);
                while at != 0 {
                    values.push(queue[at].3);
                    at = queue[at].2;
                }
                values.reverse();
                return Verdict::Optimal(Solution::from_values(&values));
            }
            if seen.insert(next) {
                queue.push((next, length + 1, head, digit));
            }
        }
    }
    none(Cause::NoEnding { factor: modulus })
}
