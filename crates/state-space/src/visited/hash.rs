//! A hash that keeps neighbouring states in one cache line.
//!
//! A move often changes a state's last number by a little, as in a grid. So the low bits of that
//! number are left out of the mixing, and pick the slot within a line.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// The slots in a cache line.
pub(super) const LINE: u64 = 16;

/// The most bytes that are hashed a word at a time.
const SHORT: usize = 32;

/// The golden ratio, in fixed point.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Without the fold, numbers that differ only in their high bits would agree in most of the result.
#[inline(always)]
fn mix(number: u64) -> u64 {
    let product = u128::from(number) * u128::from(MULTIPLIER);
    (product ^ (product >> 64)) as u64
}

#[inline(always)]
pub(crate) fn hash_of<S: Hash>(state: &S) -> u64 {
    let mut hasher = Nearby::default();
    state.hash(&mut hasher);
    hasher.finish()
}

/// The first `N` of `bytes`, if there are so many.
#[inline(always)]
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

#[derive(Default)]
struct Nearby {
    earlier: u64,
    last: u64,
}

impl Hasher for Nearby {
    #[inline(always)]
    fn write_u64(&mut self, number: u64) {
        self.earlier = (self.earlier ^ self.last).wrapping_mul(MULTIPLIER).rotate_left(26);
        self.last = number;
    }

    /// `FxHasher` reads words that overlap, which stalls on a state that has just been written. So
    /// a short slice is read in the pieces in which it is copied.
    #[inline(always)]
    fn write(&mut self, mut bytes: &[u8]) {
        if bytes.len() > SHORT {
            let mut hasher = FxHasher::default();
            hasher.write(bytes);
            return self.write_u64(hasher.finish());
        }
        let mut hash = MULTIPLIER;
        while let Some(word) = take(&mut bytes) {
            hash = mix(hash ^ u64::from_le_bytes(word));
        }
        let four = take(&mut bytes).map_or(0, u32::from_le_bytes);
        let two = take(&mut bytes).map_or(0, u16::from_le_bytes);
        let one = take(&mut bytes).map_or(0, u8::from_le_bytes);
        self.write_u64(hash ^ u64::from(four) ^ (u64::from(two) << 32) ^ (u64::from(one) << 48));
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        mix(self.earlier ^ (self.last / LINE)) ^ (self.last % LINE)
    }
}
