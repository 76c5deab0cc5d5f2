//! The types of costs, and the keys that stand for them within a search.

use std::fmt::Debug;

/// A type for costs: any primitive integer, `f32` or `f64`.
///
/// A move may cost zero. A path that costs `u64::MAX` or more, or infinity, counts as none. Floats
/// are added up from the start of a path, and what a search proves holds up to their rounding:
/// sums tie if they differ by about 10⁻¹³ of an `f64`, or 10⁻⁶ of an `f32`.
///
/// A search panics if it meets a move whose cost is negative or NaN, or a bound that is NaN, and if
/// the cost of its path does not fit the type. A negative move that it does not meet goes
/// unnoticed, though it might give a cheaper path. A negative bound says no more than 0 does.
pub trait Cost: Copy + PartialOrd + Debug + Keyed {}

/// A search holds each cost as a `u64` key, and keys are in the order of their costs. So one queue
/// serves every type, and an engine need not name it.
pub trait Keyed: Sized {
    const NOTHING: Self;
    const LARGEST: Self;
    /// The key of a path that counts as none.
    const NEVER: u64;
    /// Whether costs are whole numbers, and so their own keys.
    const IS_WHOLE: bool;
    /// Keys this close may be one sum, added up in two orders.
    const ROUNDING: u64;

    fn key(self) -> u64;
    fn bound_key(self) -> u64;
    fn sum_of_keys(first: u64, second: u64) -> u64;
    fn checked_from_key(key: u64) -> Option<Self>;
    /// The cost, rounded down.
    fn whole_from_key(key: u64) -> u64;

    fn from_key(key: u64) -> Self {
        Self::checked_from_key(key).expect("the cost of the path fits the type of its moves' costs")
    }

    /// A lower bound stays one when it is cut down to fit.
    fn bound_from_key(key: u64) -> Self {
        Self::checked_from_key(key).unwrap_or(Self::LARGEST)
    }
}

#[cold]
fn refuse(cost: impl Debug) -> ! {
    panic!("the cost of a move, or a cap, is {cost:?}: it must be a number from 0 up")
}

macro_rules! whole {
    ($($type:ty),+) => {$(
        impl Cost for $type {}

        impl Keyed for $type {
            const NOTHING: Self = 0;
            const LARGEST: Self = Self::MAX;
            const NEVER: u64 = u64::MAX;
            const IS_WHOLE: bool = true;
            const ROUNDING: u64 = 0;

            #[inline(always)]
            fn key(self) -> u64 {
                if self < Self::NOTHING { refuse(self) } else { self.bound_key() }
            }

            #[inline(always)]
            fn bound_key(self) -> u64 {
                self.max(0).try_into().unwrap_or(u64::MAX)
            }

            #[inline(always)]
            fn sum_of_keys(first: u64, second: u64) -> u64 {
                first.saturating_add(second)
            }

            #[inline]
            fn checked_from_key(key: u64) -> Option<Self> {
                key.try_into().ok()
            }

            #[inline]
            fn whole_from_key(key: u64) -> u64 {
                key
            }
        }
    )+};
}

whole!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// From +0 to infinity, floats are in the order of their bits.
macro_rules! float {
    ($type:ty, $rounding:expr) => {
        impl Cost for $type {}

        impl Keyed for $type {
            const NOTHING: Self = 0.0;
            const LARGEST: Self = Self::MAX;
            const NEVER: u64 = Self::INFINITY.to_bits() as u64;
            const IS_WHOLE: bool = false;
            const ROUNDING: u64 = $rounding;

            #[inline(always)]
            fn key(self) -> u64 {
                if self >= 0.0 { self.abs().to_bits().into() } else { refuse(self) }
            }

            #[inline(always)]
            fn bound_key(self) -> u64 {
                assert!(!self.is_nan(), "a bound is NaN");
                if self > 0.0 { self.to_bits().into() } else { 0 }
            }

            #[inline(always)]
            fn sum_of_keys(first: u64, second: u64) -> u64 {
                (Self::from_bits(first as _) + Self::from_bits(second as _)).to_bits().into()
            }

            #[inline]
            fn checked_from_key(key: u64) -> Option<Self> {
                Some(Self::from_bits(key as _))
            }

            #[inline]
            fn whole_from_key(key: u64) -> u64 {
                Self::from_key(key) as u64
            }
        }
    };
}

float!(f32, 1 << 4);
float!(f64, 1 << 10);
