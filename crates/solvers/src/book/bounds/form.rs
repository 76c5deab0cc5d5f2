//! The inversions of an order as a quadratic form over GF(2), and the fewest products of two linear
//! forms that sum to it (Dickson, 1901; Arf, 1941).

use std::array::from_fn;

use smallvec::{SmallVec, smallvec};

use crate::ones;

/// A sum of products xᵤxᵥ, in up to `64 * WORDS` variables.
pub(super) struct Form<const WORDS: usize> {
    /// The variables that each is multiplied by.
    partners: SmallVec<[Bits<WORDS>; 48]>,
    /// Those that are multiplied by themselves.
    linear: Bits<WORDS>,
    /// Those that have not been taken out.
    left: Bits<WORDS>,
}

impl<const WORDS: usize> Form<WORDS> {
    /// The sum of xᵤxᵥ over the inverted pairs of a permutation of `0..m`.
    pub fn of_inversions(ranks: &[u32]) -> Self {
        let mut partners: SmallVec<_> = smallvec![Bits::EMPTY; ranks.len()];
        let mut earlier = Bits::EMPTY;
        for &rank in ranks {
            partners[rank as usize] = earlier.xor(Bits::below(rank as usize));
            earlier.flip(rank as usize);
        }
        Self { partners, linear: Bits::EMPTY, left: earlier }
    }

    /// Adds every pair within `run`, as its reversal does.
    pub fn add_pairs(&mut self, run: Bits<WORDS>) {
        run.for_each(|u| {
            self.partners[u] = self.partners[u].xor(run);
            self.partners[u].flip(u);
        });
    }

    /// Keeps to the points at which the variables of `set` sum to 0.
    pub fn restrict(&mut self, mut set: Bits<WORDS>) {
        if let Some(first) = set.first() {
            set.flip(first);
            self.left.flip(first);
            self.linear = self.linear.xor(set.times(self.linear.has(first)));
            self.add_product(set, self.partners[first].and(self.left));
        }
    }

    /// The value where just the variables of `point` are 1.
    pub fn at(&self, point: Bits<WORDS>) -> bool {
        let mut twice = 2 * self.linear.and(point).count();
        point.for_each(|u| twice += self.partners[u].and(point).count());
        twice % 4 == 2
    }

    /// The fewest products that sum to this form, once the best choice of the `free` variables has
    /// been added to it.
    ///
    /// Independent products are taken out one by one. Whatever remains, a variable or the constant
    /// 1, needs one more. Free variables go last, so that the choice reaches no other's term.
    pub fn fewest_products(mut self, free: Bits<WORDS>) -> u32 {
        let (mut products, mut constant, mut is_chosen) = (0, false, false);
        let fixed = self.left.without(free);
        let passes = [(fixed, fixed), (fixed, free), (free, free)];
        for (firsts, seconds) in passes.into_iter().take(if free.first().is_none() { 1 } else { 3 })
        {
            firsts.and(self.left).for_each(|u| {
                if let Some(v) = self.partners[u].and(self.left).and(seconds).first()
                    && self.left.has(u)
                {
                    is_chosen |= free.has(u) || free.has(v) && self.linear.has(u);
                    constant ^= self.take_out(u, v);
                    products += 1;
                }
            });
        }
        let has_variable = self.linear.and(self.left).and(fixed).first().is_some();
        products + u32::from(has_variable || constant && !is_chosen)
    }

    /// The terms `xᵤxᵥ + xᵤA + xᵥB` equal `(xᵤ + B)(xᵥ + A) + AB`. This leaves AB in their place,
    /// and returns its constant.
    fn take_out(&mut self, u: usize, v: usize) -> bool {
        self.left.flip(u);
        self.left.flip(v);
        let (a, b) = (self.partners[u].and(self.left), self.partners[v].and(self.left));
        let (in_a, in_b) = (self.linear.has(u), self.linear.has(v));
        self.linear = self.linear.xor(a.times(in_b)).xor(b.times(in_a));
        self.add_product(a, b);
        in_a && in_b
    }

    fn add_product(&mut self, a: Bits<WORDS>, b: Bits<WORDS>) {
        let partners = &mut self.partners[..];
        self.linear = self.linear.xor(a.and(b));
        a.for_each(|u| partners[u] = partners[u].xor(b));
        b.for_each(|u| partners[u] = partners[u].xor(a));
    }
}

/// A set of variables, or their sum. With bitvec's arrays, long orders take three times as long.
#[derive(Clone, Copy)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> FromIterator<u32> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = u32>>(variables: I) -> Self {
        let mut set = Self::EMPTY;
        variables.into_iter().for_each(|variable| set.flip(variable as usize));
        set
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    fn below(end: usize) -> Self {
        Self(from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    fn xor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }

    fn and(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        self.xor(self.and(other))
    }

    fn times(self, factor: bool) -> Self {
        Self(self.0.map(|word| word * u64::from(factor)))
    }

    fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.into_iter().enumerate() {
            ones(word).for_each(|bit| visit(64 * index + bit));
        }
    }
}
