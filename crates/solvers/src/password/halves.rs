//! Small moduli: meet in the middle, through a table with a slot for every remainder.
//!
//! The low digits are the tail, and about the square root of the modulus in tails are entered in
//! the table. The heads are then tried in ascending order, and each looks up the smallest tail
//! that completes it. A case takes a few hundred steps, where a search of the remainders takes
//! thousands.
//!
//! Digits are counted from the least allowed. Its share of a remainder is kept apart, so a list
//! of parts grows by a place without any change to the entries that it has.

use super::Instance;
use super::digits::Digits;

/// The largest modulus. Remainders and the numbers of tails then fit in 16 bits.
pub(super) const LARGEST: u64 = u16::MAX as u64;
/// So many heads fail only where remainders keep repeating, which this method does not notice.
const MOST_HEADS: usize = 2048;
/// The lists at least double with each place: 11 places for the heads, 9 for the tails, and one.
const LONGEST: usize = 24;
const NO_TAIL: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(super) struct Halves {
    /// The remainders of the tails, in ascending order of the tails.
    tails: Vec<u32>,
    /// The same for the heads without their leading digit, negated.
    heads: Vec<u32>,
    /// For each remainder, the first tail that leaves it. Empty between cases.
    first_tail: Vec<u16>,
    answer: [u8; LONGEST],
}

/// Where the halves met.
struct Meeting {
    length: usize,
    leading: u8,
    /// Which of the numbers of one digit fewer follows the leading digit.
    rank: u32,
}

impl Halves {
    /// The digits of the answer, unless it is unusually long. Two digits or more must be allowed.
    pub(super) fn search(&mut self, instance: &Instance) -> Option<&[u8]> {
        if self.first_tail.len() < instance.modulus as usize {
            self.first_tail.resize(instance.modulus as usize, NO_TAIL);
        }
        let meeting = self.meet(instance);
        for &tail in &self.tails {
            self.first_tail[tail as usize] = NO_TAIL;
        }
        Some(self.spell(&meeting?, instance.digits))
    }

    /// The tails and heads that the last search listed.
    pub(super) fn listed(&self) -> u64 {
        (self.tails.len() + self.heads.len()) as u64
    }

    fn meet(&mut self, instance: &Instance) -> Option<Meeting> {
        let Self { tails, heads, first_tail, .. } = self;
        let (modulus, digits) = (instance.modulus as u32, instance.digits);
        let (least, count) = (digits.least(), digits.len());
        for list in [&mut *tails, &mut *heads] {
            list.clear();
            list.push(0);
        }
        first_tail[0] = 0;
        // The weight of the leading place, and the sum of the least digit's shares below it.
        let (mut weight, mut shared) = (1, 0);
        for length in 1.. {
            for leading in digits.without(0).iter() {
                let needed = modulus - (shared + u32::from(leading) * weight) % modulus;
                for (index, &head) in heads.iter().enumerate() {
                    let tail = first_tail[add(head, needed, modulus) as usize];
                    if tail != NO_TAIL {
                        let rank = (index * tails.len()) as u32 + u32::from(tail);
                        return Some(Meeting { length, leading, rank });
                    }
                }
            }
            let steps = digits.without(least).iter().map(|digit| u32::from(digit - least));
            let listed = tails.len();
            if listed * listed * count <= modulus as usize {
                grow(tails, steps.map(|step| step * weight % modulus), modulus);
                for (number, &tail) in tails.iter().enumerate().skip(listed) {
                    let first = &mut first_tail[tail as usize];
                    *first = (*first).min(number as u16);
                }
            } else if heads.len() * count <= MOST_HEADS {
                grow(heads, steps.map(|step| modulus - step * weight % modulus), modulus);
            } else {
                break;
            }
            shared = (shared + u32::from(least) * weight) % modulus;
            weight = weight * u32::from(instance.base) % modulus;
        }
        None
    }

    fn spell(&mut self, meeting: &Meeting, digits: Digits) -> &[u8] {
        let answer = &mut self.answer[..meeting.length];
        answer[0] = meeting.leading;
        digits.spell(meeting.rank.into(), &mut answer[1..]);
        answer
    }
}

/// Appends a copy of the list for each shift.
#[inline]
fn grow(list: &mut Vec<u32>, shifts: impl Iterator<Item = u32>, modulus: u32) {
    let listed = list.len();
    for shift in shifts {
        for index in 0..listed {
            list.push(add(list[index], shift, modulus));
        }
    }
}

/// The sum of a remainder and a number up to the modulus.
#[inline]
fn add(left: u32, right: u32, modulus: u32) -> u32 {
    let sum = left + right;
    sum.min(sum.wrapping_sub(modulus))
}
