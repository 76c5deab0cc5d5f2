//! Seeded cases, with those that break solutions mixed in.

use crate::Invalid;
use crate::password::Instance;
use crate::password::formats::judge::JUDGE_CAP;
use crate::password::model::digits::Digits;
use crate::random::Random;

const JUDGE_BASE: u64 = 16;
/// The kinds of case come round with this period, so that a short file has them all.
const KINDS: u64 = 12;

pub(crate) fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
    if size > Instance::MAX_MODULUS {
        return Err(Invalid::new(format!("the size must be at most 10^18, not {size}")));
    }
    let random = &mut Random::stream(seed, index);
    let case = any_case(random, size);
    Ok(match (index % KINDS + seed % KINDS) % KINDS {
        0 => Instance { modulus: 0, digits: case.digits.with(0), ..case },
        1 => near_the_cap(random, size, |length| length <= 500),
        2 => two_digits(random, case),
        3 => sharing_factors(random, case),
        4 => Instance { modulus: 0, digits: one_digit(random, case.base), ..case },
        5 => Instance { modulus: case.modulus.min(random.between(1, JUDGE_BASE)), ..case },
        6 => near_the_cap(random, size, |length| length > 500),
        7 => Instance { digits: Digits::default().with(0), ..case },
        8 => two_digits(random, all_top_digits(case, size)),
        _ => case,
    })
}

fn any_case(random: &mut Random, size: u64) -> Instance {
    let base = random.between(2, JUDGE_BASE) as u8;
    let mut digits: Vec<u8> = (0..base).collect();
    random.shuffle(&mut digits);
    // Small sets have the long answers, so they are drawn more often.
    let most = random.between(2, base.into());
    digits.truncate(random.between(1, most) as usize);
    let modulus = random.between(size.min(1), size);
    Instance { modulus, base, digits: digits.into_iter().collect(), max_digits: JUDGE_CAP }
}

/// A digit other than 0.
fn one_digit(random: &mut Random, base: u8) -> Digits {
    Digits::default().with(random.between(1, u64::from(base) - 1) as u8)
}

/// With 0 allowed there is always an answer, and with few digits it overflows 64 bits.
fn two_digits(random: &mut Random, case: Instance) -> Instance {
    Instance { digits: one_digit(random, case.base).with(0), ..case }
}

/// A multiple of the base ends in 0, so without that digit it has no answer; a multiple of only
/// some of the base's factors may have one.
fn sharing_factors(random: &mut Random, case: Instance) -> Instance {
    let factors: Vec<u8> = (2..=case.base).filter(|&f| case.base.is_multiple_of(f)).collect();
    let factor = u64::from(factors[random.below(factors.len())]);
    let power = factor.pow(random.between(1, case.modulus.max(factor).ilog(factor).into()) as u32);
    let modulus = if power <= case.modulus { case.modulus / power * power } else { case.modulus };
    let digits = case.digits.without(0).with(random.between(1, u64::from(case.base) - 1) as u8);
    Instance { modulus, digits, ..case }
}

/// The largest modulus such as 999, whose multiples have large digit sums.
fn all_top_digits(case: Instance, size: u64) -> Instance {
    let base = u64::from(case.base);
    Instance { modulus: base.pow((size + 1).ilog(base)) - 1, ..case }
}

/// Of many cases with one digit, that whose answer is nearest to 500 digits on one `side`.
fn near_the_cap(random: &mut Random, size: u64, side: impl Fn(u64) -> bool) -> Instance {
    let draw = |_| {
        let case = any_case(random, size.min(5000));
        Instance { digits: one_digit(random, case.base), ..case }
    };
    let distance = |case: &Instance| {
        let length = repeats(case).filter(|&length| side(length));
        length.map_or(u64::MAX, |length| length.abs_diff(500))
    };
    (0..200).map(draw).min_by_key(distance).expect("there are draws")
}

/// The length of the answer to a small case with one digit, unless it is far past the cap.
fn repeats(case: &Instance) -> Option<u64> {
    let (digit, base) = (u32::from(case.digits().next()?), u32::from(case.base));
    let modulus = (case.modulus as u32).max(1);
    let mut remainder = 0;
    (1..=550).find(|_| {
        remainder = (remainder * base + digit) % modulus;
        remainder == 0
    })
}
