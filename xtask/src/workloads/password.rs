//! Moduli of the judge's size, and far larger ones.

use std::iter;

use fastrand::Rng;
use solvers::password::{Instance, Password};
use solvers::{Invalid, Problem};

use super::sample;

/// Cases of the judge's size, most with few digits, which make the longest searches.
pub fn small(random: &mut Rng) -> Result<String, Invalid> {
    file((0..5000).map(|_| {
        let (modulus, base) = (random.u64(1..=Password::JUDGE_SIZE), random.u8(2..=16));
        let count = [1, 2, 2, 2, 3, 3, 4, 6, 16][random.usize(..9)];
        Instance::new(modulus, base, sample(random, 0..base, count))
    }))
}

/// Moduli from 10 to the `power` up to twice that, `each` for each of six digit sets.
pub fn large(random: &mut Rng, power: u32, each: usize) -> Result<String, Invalid> {
    let sets: [(u8, &[u8]); 6] = [
        (10, &[0, 1]),
        (10, &[3, 7]),
        (10, &[0, 1, 2]),
        (10, &[0, 1, 9]),
        (10, &[0, 1, 5, 9]),
        (16, &[10, 11, 12]),
    ];
    let least = 10u64.pow(power);
    file(sets.into_iter().flat_map(|set| iter::repeat_n(set, each)).map(|(base, digits)| {
        // Without a 0, a factor shared with the base mostly leaves no answer to search for.
        let shares_a_factor =
            |n: u64| [2, 5].iter().any(|&p| base.is_multiple_of(p) && n.is_multiple_of(p.into()));
        let mut moduli = iter::repeat_with(|| random.u64(least..=2 * least));
        let modulus = moduli.find(|&n| digits.contains(&0) || !shares_a_factor(n));
        Instance::new(modulus.expect("the moduli are endless"), base, digits.iter().copied())
    }))
}

fn file(cases: impl Iterator<Item = Result<Instance, Invalid>>) -> Result<String, Invalid> {
    let capped = cases.map(|case| Ok(case?.with_max_digits(Some(500))));
    Password::write(&capped.collect::<Result<Vec<_>, Invalid>>()?)
}
