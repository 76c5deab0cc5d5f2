//! Breadth-first search over remainders, for a small modulus whose answer is unusually long.
//!
//! Appending a digit is a move. The search meets each remainder once, first by its smallest
//! number, so its time is bounded by the modulus however long the answer is.

use state_space::{Bfs, Counters, Meter, Space, Verdict, moves};

use crate::password::Instance;
use crate::password::reason::Failure;

/// The digits of the answer, which must exist, for a modulus of at most 2^15.
pub(crate) fn search(
    engine: &mut Bfs<u32>,
    instance: &Instance,
    meter: &Meter<'_>,
    counters: &mut Counters,
) -> Result<Vec<u8>, Failure> {
    let (modulus, base, digits) = (instance.modulus as u32, instance.base, instance.digits);
    let append =
        move |remainder: u32, digit: u8| (remainder * u32::from(base) + u32::from(digit)) % modulus;
    let space = moves(|&remainder: &u32| digits.iter().map(move |digit| append(remainder, digit)))
        .with_goal(|&remainder| remainder == 0)
        .with_ranking(modulus as usize, |&remainder| remainder as usize);
    let starts = digits.without(0).iter().map(|digit| append(0, digit));
    let outcome = engine.search(&space, starts, &meter.lend(u64::MAX));
    *counters += outcome.counters();
    match outcome.into_verdict() {
        Verdict::Optimal(path) => {
            let mut before = None;
            let digit_to = |&remainder: &u32| {
                let allowed = if before.is_some() { digits } else { digits.without(0) };
                let from = before.replace(remainder).unwrap_or(0);
                allowed.iter().find(|&digit| append(from, digit) == remainder)
            };
            Ok(path.states().iter().map(digit_to).map(|digit| digit.expect("a move")).collect())
        }
        Verdict::Stopped { stop, lower_bound, .. } => Err(Failure::Stopped(stop, lower_bound + 1)),
        Verdict::Unsolvable(_) => unreachable!("an answer exists"),
    }
}
