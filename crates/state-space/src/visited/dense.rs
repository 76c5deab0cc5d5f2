//! Visited sets for ranked states: a bit or a slot for every rank.

use std::borrow::Borrow;

use bitvec::slice::BitSlice;
use bitvec::view::BitView;

use super::{Index, Key, Set};
use crate::budget::account::{Account, bytes_of};
use crate::{Result, Stop};

#[inline(always)]
fn below(rank: usize, count: usize) -> usize {
    #[cold]
    fn refuse(rank: usize, count: usize) -> ! {
        panic!("the ranking gave a state the rank {rank}, but its count is {count}")
    }
    if rank < count { rank } else { refuse(rank, count) }
}

#[cold]
fn refuse_twins(rank: usize) -> ! {
    panic!("the ranking gave two states the rank {rank}")
}

/// Decides when a dense table is worth its zeros. A short search on a large map is over before
/// they could be written, so an engine hashes until that has cost about as much.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lease {
    /// The states that the engine has hashed for want of a table.
    hashed: usize,
}

impl Lease {
    /// A table of so few bytes is made at once.
    const SMALL: usize = 1 << 14;
    /// The bytes that are zeroed in the time that hashing adds to one state.
    const BYTES_PER_STATE: usize = 1024;

    /// The states to hash in this search, if a table takes `needed` bytes and the engine has `held`.
    pub(crate) fn term(self, needed: usize, held: usize) -> usize {
        if needed <= held.max(Self::SMALL) {
            return 0;
        }
        // Only the dense tables notice a wrong ranking.
        let term = if cfg!(debug_assertions) { 4 } else { needed / Self::BYTES_PER_STATE };
        term.saturating_sub(self.hashed)
    }

    pub(crate) fn pay(&mut self, states: usize) {
        self.hashed = self.hashed.saturating_add(states);
    }
}

/// The most ranks for which a debug build remembers whose they are.
const WITNESSES: usize = 1 << 20;

/// A bit for every rank, and all zeros between searches. A small one resets only what it touched.
pub(crate) struct Bits<'t, R> {
    bits: &'t mut BitSlice,
    rank: R,
    /// In debug builds, by the low bits of a rank, the place of the latest state that had them.
    witnesses: Vec<u32>,
}

impl<'t, R> Bits<'t, R> {
    pub(crate) fn new(
        words: &'t mut Vec<usize>,
        (count, rank): (usize, R),
        account: &mut Account,
    ) -> Result<Self> {
        if count > BitSlice::<usize>::MAX_BITS / 2 {
            return Err(Stop::Memory);
        }
        let len = count.div_ceil(usize::BITS as usize);
        account.zeros(words, len)?;
        let witnesses = if cfg!(debug_assertions) { count.min(WITNESSES) } else { 0 };
        Ok(Self { bits: &mut words.view_bits_mut()[..count], rank, witnesses: vec![0; witnesses] })
    }

    /// Takes in the states that were hashed so far.
    pub(crate) fn holding<S: Eq>(mut self, list: &[S]) -> Self
    where
        R: Fn(&S) -> usize,
    {
        for (place, state) in list.iter().enumerate() {
            let rank = below((self.rank)(state), self.bits.len());
            if self.bits[rank] {
                refuse_twins(rank);
            }
            self.take(rank, place);
        }
        self
    }

    #[inline(always)]
    fn take(&mut self, rank: usize, place: usize) {
        self.bits.set(rank, true);
        if cfg!(debug_assertions) {
            self.witnesses[rank % WITNESSES] = place as u32;
        }
    }
}

impl<S: Eq, R: Fn(&S) -> usize> Set<S> for Bits<'_, R> {
    #[inline(always)]
    fn offer(&mut self, state: S, list: &mut Vec<S>, account: &mut Account) -> Result {
        let rank = below((self.rank)(&state), self.bits.len());
        if !self.bits[rank] {
            account.push(list, state)?;
            self.take(rank, list.len() - 1);
        } else if cfg!(debug_assertions) {
            let witness = &list[self.witnesses[rank % WITNESSES] as usize];
            if *witness != state && (self.rank)(witness) == rank {
                refuse_twins(rank);
            }
        }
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

/// For every rank, the state's place in the list plus `first`. That rises from search to search,
/// so what an earlier one left is below it, and need not be cleared.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotTable {
    slots: Vec<u32>,
    /// No slot holds more.
    highest: u32,
}

impl SlotTable {
    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}

/// A [`SlotTable`] in use.
pub(crate) struct Slots<'t, R> {
    slots: &'t mut [u32],
    first: u32,
    highest: &'t mut u32,
    rank: R,
}

impl<'t, R> Slots<'t, R> {
    /// A list is shorter than 2³¹, so its places fit above this.
    const HIGHEST: u32 = if cfg!(debug_assertions) { 100 } else { 1 << 31 };

    pub(crate) fn new(
        SlotTable { slots, highest }: &'t mut SlotTable,
        (count, rank): (usize, R),
        account: &mut Account,
    ) -> Result<Self> {
        u32::try_from(count).map_err(|_| Stop::Memory)?;
        if *highest > Self::HIGHEST {
            slots.fill(0);
            *highest = 0;
        }
        account.zeros(slots, count)?;
        Ok(Self { slots: &mut slots[..count], first: *highest + 1, highest, rank })
    }

    /// Takes in the states that were hashed so far.
    pub(crate) fn holding<S>(self, list: &[impl Borrow<S>]) -> Self
    where
        R: Fn(&S) -> usize,
    {
        for (item, number) in list.iter().zip(self.first..) {
            let rank = below((self.rank)(item.borrow()), self.slots.len());
            if std::mem::replace(&mut self.slots[rank], number) >= self.first {
                refuse_twins(rank);
            }
        }
        self
    }
}

impl<S: Eq, R: Fn(&S) -> usize> Index<S> for Slots<'_, R> {
    #[inline]
    fn find(&self, state: &S, list: &[impl Borrow<S>]) -> Result<u32, Key> {
        let rank = below((self.rank)(state), self.slots.len());
        let place = self.slots[rank].checked_sub(self.first).ok_or(Key(rank as u32))?;
        if cfg!(debug_assertions) && list[place as usize].borrow() != state {
            refuse_twins(rank);
        }
        Ok(place)
    }

    #[inline]
    fn insert(&mut self, Key(rank): Key, place: usize) {
        self.slots[rank as usize] = place as u32 + self.first;
    }

    fn clear(&mut self, list: &[impl Borrow<S>]) {
        *self.highest += list.len() as u32;
    }
}
