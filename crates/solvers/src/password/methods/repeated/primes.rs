//! The prime factors of a number: trial division, then Pollard's rho as Brent improved it.

use num_integer::gcd;

use crate::password::model::modulus::Modulus;

/// As witnesses, these decide whether any 64-bit number is prime.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Steps of the walk between greatest common divisors.
const BATCH: u64 = 64;

/// The distinct primes that divide a positive number of at most 10^18, in ascending order.
pub(crate) fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    for prime in SMALL_PRIMES {
        while number.is_multiple_of(prime) {
            primes.push(prime);
            number /= prime;
        }
    }
    let mut pending = Vec::from_iter((number > 1).then_some(number));
    while let Some(number) = pending.pop() {
        if is_prime(number) {
            primes.push(number);
        } else {
            let factor =
                (1..).find_map(|seed| walk(Modulus(number), seed)).expect("seeds are many");
            pending.extend([factor, number / factor]);
        }
    }
    primes.sort_unstable();
    primes.dedup();
    primes
}

/// The test of Miller and Rabin, for a number above 1 with no small prime factor.
fn is_prime(number: u64) -> bool {
    let modulus = Modulus(number);
    let twos = (number - 1).trailing_zeros();
    SMALL_PRIMES.iter().all(|&witness| {
        let first = power(witness, (number - 1) >> twos, modulus);
        let squares = std::iter::successors(Some(first), |&last| Some(modulus.mul(last, last)));
        first == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

fn power(base: u64, exponent: u64, modulus: Modulus) -> u64 {
    (0..=exponent.ilog2()).rev().fold(1, |half, bit| {
        let square = modulus.mul(half, half);
        if exponent >> bit & 1 == 1 { modulus.mul(square, base) } else { square }
    })
}

/// A proper factor of a composite modulus, unless this walk closes for all its factors at once.
fn walk(modulus: Modulus, seed: u64) -> Option<u64> {
    let step = |at: u64| modulus.add(modulus.mul(at, at), seed % modulus.0);
    let (mut at, mut mark, mut product) = (2, 2, 1);
    for steps in 1_u64.. {
        at = step(at);
        let next = modulus.mul(product, at.abs_diff(mark));
        if next == 0 || steps.is_multiple_of(BATCH) {
            // Where the product is about to vanish, the one before may still hold a single factor.
            match gcd(product, modulus.0) {
                1 if next == 0 => break,
                1 => {}
                factor => return Some(factor),
            }
        }
        product = next;
        if steps.is_power_of_two() {
            mark = at;
        }
    }
    None
}
