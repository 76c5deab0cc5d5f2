//! Visited sets for ranked states: a bit or a slot for every rank.
//!
//! Their tables are all zeros between searches. A small search in a large table resets only what
//! it touched.

use bitvec::slice::BitSlice;
use bitvec::view::BitView;

use super::{Index, Set};
use crate::Stop;
use crate::account::Account;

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
        Ok(Self { bits: words[..len].view_bits_mut(), rank })
    }
}

impl<S, R: Fn(&S) -> usize> Set<S> for Bits<'_, R> {
    #[inline]
    fn insert(&mut self, state: &S, _: &[S], _: &mut Account) -> Result<bool, Stop> {
        let rank = (self.rank)(state);
        let new = !self.bits[rank];
        if new {
            self.bits.set(rank, true);
        }
        Ok(new)
    }

    fn contains(&self, state: &S, _: &[S]) -> bool {
        self.bits[(self.rank)(state)]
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
    fn find_or_insert(
        &mut self,
        state: &S,
        list: &[S],
        _: &mut Account,
    ) -> Result<Option<u32>, Stop> {
        let slot = &mut self.slots[(self.rank)(state)];
        let place = slot.checked_sub(1);
        if place.is_none() {
            *slot = list.len() as u32 + 1;
        }
        Ok(place)
    }

    fn clear(&mut self, list: &[S]) {
        if list.len() > self.slots.len() / 8 {
            self.slots.fill(0);
        } else {
            list.iter().for_each(|state| self.slots[(self.rank)(state)] = 0);
        }
    }
}
