//! The last digits, which the factors that the modulus shares with the base decide.
//!
//! Write a number as `rest * base + digit`. If it must leave the remainder `target`, then `digit`
//! and `target` agree modulo `gcd(modulus, base)`, and `rest` must leave a known remainder modulo
//! what is left of the modulus. So each last digit trades the case for one with a smaller modulus.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use state_space::{Meter, Stop};

use super::digits::Digits;
use super::modulus::Modulus;
use crate::password::Instance;

/// Past this many endings, the last digits are free enough to be searched like any others.
pub(crate) const MOST_ENDINGS: usize = 256;

/// The divisor of the modulus that no number of the allowed digits is a multiple of, if the case
/// has no answer. Some digit other than 0 must be allowed.
///
/// Only the part of the modulus that is made of the base's primes matters. A multiple of that
/// part, written often enough, becomes a multiple of the rest too, as the rest is prime to the
/// base. With 0 allowed, a digit and many zeros make such a multiple.
pub(crate) fn obstacle(instance: &Instance, meter: &mut Meter<'_>) -> Result<Option<u64>, Stop> {
    /// Most searches end long before they are worth a look at the clock.
    const UNMETERED: u64 = 256;

    if instance.digits.contains(0) {
        return Ok(None);
    }
    let part = shared_part(instance.modulus, instance.base.into());
    if part == 1 {
        return Ok(None);
    }
    let mut pending: SmallVec<[_; 8]> = smallvec![(part, 0)];
    let (mut least_left, mut visited) = (part, 0_u64);
    while let Some((modulus, target)) = pending.pop() {
        let Some(step) = Step::new(modulus, instance.base) else { return Ok(None) };
        least_left = least_left.min(step.left.0);
        let rests = instance.digits.iter().filter_map(|digit| step.rest(target, digit));
        pending.extend(rests.map(|rest| (step.left.0, rest)));
        visited += 1;
        if visited.is_multiple_of(UNMETERED) {
            meter.spend(UNMETERED)?;
        }
    }
    Ok(Some(part / least_left))
}

/// The largest divisor of `modulus` that divides a power of `base`.
fn shared_part(modulus: u64, base: u64) -> u64 {
    let mut part = 1;
    loop {
        match shared_factor(modulus / part, base) {
            1 => return part,
            shared => part *= shared,
        }
    }
}

/// The greatest common divisor of a number and a base or a digit, from a table, since
/// most small cases ask for several.
pub(crate) fn shared_factor(number: u64, small: u64) -> u64 {
    const SIZE: usize = Instance::MAX_BASE as usize + 1;
    static DIVISORS: [[u8; SIZE]; SIZE] = {
        // Each entry is a step of Euclid's algorithm away from one in an earlier row.
        let mut divisors = [[0; SIZE]; SIZE];
        let mut at = SIZE;
        while at < SIZE * SIZE {
            let (small, rest) = (at / SIZE, at % SIZE % (at / SIZE));
            divisors[small][rest] =
                if rest == 0 { small as u8 } else { divisors[rest][small % rest] };
            at += 1;
        }
        divisors
    };
    DIVISORS[small as usize][(number % small) as usize].into()
}

/// Takes one last digit off a case.
struct Step {
    /// The factor that the modulus and the base share.
    shared: u64,
    /// The base and the modulus without it, which are prime to each other.
    unshared: u64,
    left: Modulus,
}

impl Step {
    fn new(modulus: u64, base: u8) -> Option<Self> {
        let base = u64::from(base);
        let shared = shared_factor(modulus, base);
        (shared > 1).then(|| Self {
            shared,
            unshared: base / shared,
            left: Modulus(modulus / shared),
        })
    }

    /// What the rest must leave, for a number that ends in `digit` to leave `target`.
    fn rest(&self, target: u64, digit: u8) -> Option<u64> {
        let modulus = Modulus(self.left.0 * self.shared);
        let difference = modulus.sub(target, u64::from(digit) % modulus.0);
        if !difference.is_multiple_of(self.shared) {
            return None;
        }
        // The sums stay below `unshared * left`, which is at most 18 times half of 10^18.
        let mut sums =
            (0..self.unshared).map(|times| difference / self.shared + times * self.left.0);
        sums.find(|sum| sum.is_multiple_of(self.unshared)).map(|sum| sum / self.unshared)
    }
}

/// What is left of a case once its last digits are listed: to find the smallest positive number
/// that leaves one of the targets.
#[derive(Debug)]
pub(crate) struct Endings {
    pub(crate) modulus: Modulus,
    pub(crate) base: u64,
    pub(crate) digits: Digits,
    /// What the rest must leave before each ending. They are distinct.
    pub(crate) targets: Vec<u64>,
    /// The endings, all of one length and in ascending order.
    endings: Vec<Vec<u8>>,
}

/// The digits before an ending, and which ending. Of one length, the smaller number is the lesser.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rest {
    pub(crate) digits: Vec<u8>,
    pub(crate) ending: usize,
}

impl Endings {
    /// Lists ever longer endings, until there are more than `most` or the modulus is prime to the
    /// base. An ending that is an answer in itself comes back as the error.
    pub(crate) fn new(instance: &Instance, most: usize) -> Result<Self, Vec<u8>> {
        let &Instance { modulus, base, digits, .. } = instance;
        let (mut modulus, mut targets, mut endings) = (Modulus(modulus), vec![0], vec![Vec::new()]);
        while let Some(step) = Step::new(modulus.0, base).filter(|_| targets.len() <= most) {
            let (mut rests, mut longer) = (Vec::new(), Vec::new());
            let mut seen = FxHashSet::default();
            for digit in digits.iter() {
                for (&target, ending) in targets.iter().zip(&endings) {
                    let Some(rest) = step.rest(target, digit) else { continue };
                    let ending = [&[digit], ending.as_slice()].concat();
                    if rest == 0 && digit != 0 {
                        return Err(ending);
                    }
                    // Endings with one target take the same rests, so only the smallest is of use.
                    if seen.insert(rest) {
                        rests.push(rest);
                        longer.push(ending);
                    }
                }
            }
            (modulus, targets, endings) = (step.left, rests, longer);
        }
        Ok(Self { modulus, base: base.into(), digits, targets, endings })
    }

    /// The number of digits in an ending.
    pub(crate) fn length(&self) -> usize {
        self.endings.first().map_or(0, Vec::len)
    }

    /// The digits that a rest of `length` digits may have at `place`, counted from its end.
    pub(crate) fn allowed(&self, place: usize, length: usize) -> Digits {
        if place + 1 == length { self.digits.without(0) } else { self.digits }
    }

    /// The whole number.
    pub(crate) fn join(&self, mut rest: Rest) -> Vec<u8> {
        rest.digits.extend(&self.endings[rest.ending]);
        rest.digits
    }
}
