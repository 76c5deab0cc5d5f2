//! A hash that keeps neighbouring states in one cache line.
//!
//! A move often changes a state's last number by a little, as in a grid. So the low bits of that
//! number are left out of the mixing, and pick the slot within a line.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// The slots in a cache line.
pub(super) const LINE: u64 = 16;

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

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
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
