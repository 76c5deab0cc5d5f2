//! The visited set for any hashable state. It holds places in the list, so no state is stored twice.
//!
//! It is open addressing with linear probing. A slot is one word, a place and some bits of the
//! hash, so a look-up misses the cache once.

use std::borrow::Borrow;
use std::hash::Hash;
use std::hint::black_box;
use std::mem;

use super::hash::{LINE, hash_of};
use super::{Index, Key, Set};
use crate::Result;
use crate::budget::account::{Account, bytes_of};

/// States moved to a larger table between looks at the clock.
pub(super) const POLL_STRIDE: usize = 1 << 16;

/// The first table is quickly made, for a short search. The second is far larger.
const FIRST: usize = 1 << 8;
const SECOND: usize = 1 << 11;

/// The step between probes. Neighbouring states fill a line, so the next slot in it is likely taken.
const PROBE: usize = LINE as usize + 1;

/// A collision costs a mispredicted branch, which is most of a look-up. So a table of under this
/// many slots is kept at most a quarter full, and only a larger one, where memory counts, half.
const SPARSE: usize = 1 << 22;

/// States whose slots are fetched at a time when the table grows.
const BATCH: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed {
    /// A power of two of them, or none while there are [`few`] states. The bits that number a slot hold a place plus one, and the
    /// rest are from the hash. A vacant slot is zero.
    slots: Vec<u32>,
    /// The states that it may hold.
    room: usize,
    /// The hash of each state, if they are [dear](is_dear) to work out again.
    hashes: Vec<u32>,
}

/// So many states are sooner compared one by one than a table is made.
const fn few<S>() -> usize {
    if mem::needs_drop::<S>() { 4 } else { 12 }
}

#[inline(never)]
fn scan<S: Eq>(state: &S, list: &[impl Borrow<S>]) -> Option<u32> {
    list.iter().position(|item| item.borrow() == state).map(|place| place as u32)
}

const fn is_dear<S>() -> bool {
    mem::needs_drop::<S>() || size_of::<S>() > 8
}

impl Hashed {
    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.slots) + bytes_of(&self.hashes)
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn tag(&self, hash: u32) -> u32 {
        hash & !(self.mask() as u32)
    }

    #[inline(always)]
    fn place<S: Eq>(&self, hash: u32, state: &S, list: &[impl Borrow<S>]) -> Option<u32> {
        let (mut index, tag) = (hash as usize, self.tag(hash));
        loop {
            let slot = match self.slots.get(index & self.mask()) {
                None => return scan(state, list),
                Some(0) => return None,
                Some(slot) => slot,
            };
            // Under any other tag, this is past the end of the list.
            let place = (slot ^ tag).wrapping_sub(1);
            if list.get(place as usize).is_some_and(|item| item.borrow() == state) {
                return Some(place);
            }
            index = index.wrapping_add(PROBE);
        }
    }

    #[inline(always)]
    fn add(&mut self, hash: u32, place: usize) {
        let mut index = hash as usize & self.mask();
        while self.slots[index] != 0 {
            index = (index + PROBE) & self.mask();
        }
        self.slots[index] = self.tag(hash) | (place as u32 + 1);
    }

    #[inline(always)]
    pub(crate) fn key<S: Hash>(state: &S) -> Key {
        Key(hash_of(state) as u32)
    }

    /// Whether `state`, which has this key, is in `list`.
    #[inline(always)]
    pub(crate) fn holds<S: Eq>(&self, Key(hash): Key, state: &S, list: &[S]) -> bool {
        self.place(hash, state, list).is_some()
    }

    /// Where the state with this key most likely is, or else a place past the end of the list.
    #[inline(always)]
    pub(crate) fn guess(&self, Key(hash): Key) -> usize {
        let slot = self.slots.get(hash as usize & self.mask()).copied().unwrap_or(0);
        (slot ^ self.tag(hash)).wrapping_sub(1) as usize
    }

    /// Brings a slot into the cache. Nothing waits for it.
    #[inline(always)]
    pub(crate) fn prefetch(&self, Key(hash): Key) {
        black_box(self.slots.get(hash as usize & self.mask()).copied());
    }

    pub(super) fn place_of<S: Eq + Hash>(&self, state: &S, list: &[impl Borrow<S>]) -> Option<u32> {
        self.place(hash_of(state) as u32, state, list)
    }

    /// Makes a table with room to spare, and fills it from the list. That reads the states in order,
    /// never holds two tables, and can be interrupted.
    #[cold]
    pub(super) fn fill<S: Hash>(
        &mut self,
        list: &[impl Borrow<S>],
        account: &mut Account,
    ) -> Result {
        let sparse = list.len().saturating_mul(8).min(SPARSE).next_power_of_two();
        let least = if list.len() < FIRST / 4 { FIRST } else { SECOND };
        let len = (2 * list.len() + 2).next_power_of_two().max(sparse).max(least);
        self.slots.clear();
        self.room = 0;
        account.zeros(&mut self.slots, len)?;
        for (count, batch) in list.chunks(BATCH).enumerate() {
            if (count + 1) % (POLL_STRIDE / BATCH) == 0 {
                account.poll()?;
            }
            let mut hashes = [0; BATCH];
            let places = count * BATCH..count * BATCH + batch.len();
            for ((hash, item), place) in hashes.iter_mut().zip(batch).zip(places.clone()) {
                let kept = self.hashes.get(place).filter(|_| is_dear::<S>());
                *hash = kept.copied().unwrap_or_else(|| hash_of(item.borrow()) as u32);
                self.prefetch(Key(*hash));
            }
            hashes.into_iter().zip(places).for_each(|(hash, place)| self.add(hash, place));
        }
        self.room = if len < SPARSE { len / 4 } else { len / 2 };
        Ok(())
    }

    /// Gives the table's memory back.
    pub(crate) fn release(&mut self, account: &mut Account) -> Result {
        account.exchange(mem::take(self).bytes(), 0)
    }

    /// Empties the table for a next search, which is likely to be about as large as one of `states`.
    #[inline]
    pub(crate) fn empty(&mut self, states: usize) {
        if self.slots.len() > SECOND.max(256 * states) {
            self.slots.clear();
            self.room = 0;
        }
        if !self.slots.is_empty() {
            self.slots.fill(0);
        }
        self.hashes.clear();
    }
}

impl<S: Eq + Hash> Index<S> for &mut Hashed {
    #[inline(always)]
    fn find(&self, state: &S, list: &[impl Borrow<S>]) -> Result<u32, Key> {
        let hash = hash_of(state) as u32;
        self.place(hash, state, list).ok_or(Key(hash))
    }

    #[inline(always)]
    fn has_room(&self, len: usize) -> bool {
        (len < self.room && (!is_dear::<S>() || len < self.hashes.capacity()))
            || (len < few::<S>() && self.slots.is_empty())
    }

    #[cold]
    fn grow(&mut self, list: &[impl Borrow<S>], account: &mut Account) -> Result {
        if is_dear::<S>() {
            let unhashed = &list[self.hashes.len()..];
            account.make_room(&mut self.hashes, unhashed.len() + 1)?;
            self.hashes.extend(unhashed.iter().map(|item| hash_of(item.borrow()) as u32));
        }
        if list.len() >= self.room { self.fill::<S>(list, account) } else { Ok(()) }
    }

    #[inline(always)]
    fn insert(&mut self, Key(hash): Key, place: usize) {
        if self.slots.is_empty() {
            return;
        }
        self.add(hash, place);
        if is_dear::<S>() {
            self.hashes.push(hash);
        }
    }

    fn clear(&mut self, list: &[impl Borrow<S>]) {
        self.empty(list.len());
    }
}

impl<S: Eq + Hash> Set<S> for &mut Hashed {
    #[inline(always)]
    fn offer(&mut self, state: S, list: &mut Vec<S>, account: &mut Account) -> Result {
        let Err(key) = self.find(&state, list) else { return Ok(()) };
        Index::<S>::push(self, key, state, list, account)
    }

    fn contains(&self, state: &S, list: &[S]) -> bool {
        self.place_of(state, list).is_some()
    }

    fn clear(&mut self, list: &[S]) {
        self.empty(list.len());
    }
}
