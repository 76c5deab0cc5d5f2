//! The parents of a breadth-first search, in two bits a state.
//!
//! Children follow in the order of their parents, so the tree is told by a 0 for each state as it
//! is met and a 1 for each as its expansion ends (a level-order unary degree sequence: Jacobson,
//! 1989). A state's parent is the number of ones before its zero.

use smallvec::SmallVec;

use crate::Result;
use crate::budget::account::{Account, spilled_bytes_of};

const BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Lineage(SmallVec<[u64; 2]>);

impl Lineage {
    pub(super) fn bytes(&self) -> usize {
        spilled_bytes_of(&self.0)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Notes how many states had been met at the end of each expansion, from that of `first` on.
    #[inline]
    pub(super) fn record(&mut self, first: usize, met: &[usize], account: &mut Account) -> Result {
        let last = first + met.len() + met.last().unwrap_or(&0);
        while self.0.len() <= last / BITS {
            account.push_small(&mut self.0, 0)?;
        }
        let words = &mut self.0[..];
        for (expanded, met) in (first..).zip(met) {
            words[(expanded + met) / BITS] |= 1 << ((expanded + met) % BITS);
        }
        Ok(())
    }

    /// The parent of `child`, given the states `expanded` and `met` at some time before it was met.
    pub(super) fn parent(&self, child: usize, expanded: usize, met: usize) -> usize {
        let (mut word, skipped) = ((expanded + met) / BITS, (expanded + met) % BITS);
        let (mut zeros, mut before) = (!self.0[word] >> skipped << skipped, child - met);
        while zeros.count_ones() as usize <= before {
            before -= zeros.count_ones() as usize;
            word += 1;
            zeros = !self.0[word];
        }
        (0..before).for_each(|_| zeros &= zeros - 1);
        word * BITS + zeros.trailing_zeros() as usize - child
    }
}
