//! Visited sets for ranked states: a bit or a slot for every rank.
//!
//! Their tables are all zeros between searches. A small search in a large table resets only what
//! it touched.

use std::borrow::Borrow;

use bitvec::slice::BitSlice;
use bitvec::view::BitView;

use super::{Index, Key, Set};
use crate::Stop;
use crate::account::Account;

#[inline(always)]
fn below(rank: usize, count: usize) -> usize {
    #[cold]
    fn refuse(rank: usize, count: usize) -> ! {
        panic!("the ranking gave a state the rank {rank}, but its count is {count}")
    }
    if rank < count { rank } else { refuse(rank, count) }
}

/// A bit for every rank.
pub(crate) struct Bits<'t, R> {
    bits: &'t mut BitSlice,
    rank: R,
}

impl<'t, R> Bits<'t, R> {
    pub(crate) fn new(
        words: &'t mut Vec<usize>,
        (count, rank): (usize, R),
        account: &mut Account,
    ) -> Result<Self, Stop> {
        if count > BitSlice::<usize>::MAX_BITS / 2 {
            return Err(Stop::Memory);
        }
        let len = count.div_ceil(usize::BITS as usize);
        account.zeros(words, len)?;
        Ok(Self { bits: &mut words.view_bits_mut()[..count], rank })
    }
}

impl<S, R: Fn(&S) -> usize> Set<S> for Bits<'_, R> {
    #[inline(always)]
    fn offer(&mut self, state: S, list: &mut Vec<S>, account: &mut Account) -> Result<(), Stop> {
        let rank = below((self.rank)(&state), self.bits.len());
        if !self.bits[rank] {
            account.push(list, state)?;
            self.bits.set(rank, true);
        }
        Ok(())
    }

    fn sift(&mut self, _: &mut Vec<S>, _: usize, _: &mut Account) -> Result<(), Stop> {
        Ok(())
    }

    fn contains(&self, state: &S, _: &[S]) -> bool {
        self.bits[below((self.rank)(state), self.bits.len())]
    }

    fn clear(&mut self, list: &[S]) {
        if list.len() > self.bits.len() / 512 {
            self.bits.fill(false);
        } else {
            list.iter().for_each(|state| self.bits.set((self.rank)(state), false));
        }
    }
}

/// For every rank, the state's place in the list plus one, or zero.
pub(crate) struct Slots<'t, R> {
    slots: &'t mut [u32],
    rank: R,
}

impl<'t, R> Slots<'t, R> {
    pub(crate) fn new(
        slots: &'t mut Vec<u32>,
        (count, rank): (usize, R),
        account: &mut Account,
    ) -> Result<Self, Stop> {
        account.zeros(slots, count)?;
        Ok(Self { slots: &mut slots[..count], rank })
    }
}

impl<S, R: Fn(&S) -> usize> Index<S> for Slots<'_, R> {
    #[inline]
    fn find(&self, state: &S, _: &[impl Borrow<S>]) -> Result<u32, Key> {
        let rank = below((self.rank)(state), self.slots.len());
        self.slots[rank].checked_sub(1).ok_or(Key(rank as u64))
    }

    #[inline]
    fn insert(&mut self, key: Key, list: &[impl Borrow<S>], _: &mut Account) -> Result<(), Stop> {
        self.slots[key.0 as usize] = list.len() as u32 + 1;
        Ok(())
    }

    fn clear(&mut self, list: &[impl Borrow<S>]) {
        if list.len() > self.slots.len() / 16 {
            self.slots.fill(0);
        } else {
            list.iter().for_each(|item| self.slots[(self.rank)(item.borrow())] = 0);
        }
    }
}
