//! The visited set for any hashable state. It holds places in the list, so no state is stored twice.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Index, Key, Set, keep_new};
use crate::Stop;
use crate::account::Account;

/// States moved to a larger table between looks at the clock.
pub(super) const POLL_STRIDE: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed {
    places: HashTable<u32>,
    /// What the table was charged.
    bytes: usize,
}

#[inline]
pub(super) fn hash_of<S: Hash>(state: &S) -> u64 {
    // Without the fold, states that differ only in their high bits agree in most of the hash.
    let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9e37_79b9_7f4a_7c15;
    (product ^ (product >> 64)) as u64
}

impl Hashed {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    fn place<S: Eq>(&self, hash: u64, state: &S, list: &[impl Borrow<S>]) -> Option<u32> {
        self.places.find(hash, |&place| list[place as usize].borrow() == state).copied()
    }

    #[inline]
    fn add<S: Hash>(&mut self, hash: u64, place: usize, list: &[impl Borrow<S>]) {
        let rehash = |&place: &u32| hash_of(list[place as usize].borrow());
        self.places.insert_unique(hash, place as u32, rehash);
    }

    /// Doubles the table. Filling a new one from the list reads the states in order, never holds
    /// two tables, and can be interrupted.
    #[cold]
    fn grow<S: Hash>(
        &mut self,
        list: &[impl Borrow<S>],
        account: &mut Account,
    ) -> Result<(), Stop> {
        // A table has a power of two of buckets, each a place and a tag, and fills 7 in 8.
        let buckets = (list.len() / 7 * 8 + 8).next_power_of_two().max(256);
        let bytes = buckets.saturating_mul(size_of::<u32>() + 1);
        account.exchange(self.bytes, bytes)?;
        (self.places, self.bytes) = (HashTable::new(), bytes);
        self.places.try_reserve(buckets / 8 * 7, |_| 0).map_err(|_| Stop::Memory)?;
        for (place, item) in list.iter().enumerate() {
            if place % POLL_STRIDE == POLL_STRIDE - 1 {
                account.poll()?;
            }
            self.add::<S>(hash_of(item.borrow()), place, list);
        }
        Ok(())
    }
}

impl<S: Eq + Hash> Index<S> for &mut Hashed {
    #[inline]
    fn find(&self, state: &S, list: &[impl Borrow<S>]) -> Result<u32, Key> {
        let hash = hash_of(state);
        self.place(hash, state, list).ok_or(Key(hash))
    }

    #[inline]
    fn insert(
        &mut self,
        Key(hash): Key,
        list: &[impl Borrow<S>],
        account: &mut Account,
    ) -> Result<(), Stop> {
        if self.places.len() == self.places.capacity() {
            self.grow::<S>(list, account)?;
        }
        self.add::<S>(hash, list.len(), list);
        Ok(())
    }

    fn clear(&mut self, _: &[impl Borrow<S>]) {
        self.places.clear();
    }
}

impl<S: Eq + Hash> Set<S> for &mut Hashed {
    fn sift(&mut self, list: &mut Vec<S>, known: usize, account: &mut Account) -> Result<(), Stop> {
        keep_new(list, known, |state, list| {
            let Err(key) = self.find(state, list) else { return Ok(false) };
            Index::<S>::insert(self, key, list, account).map(|()| true)
        })
    }

    fn contains(&self, state: &S, list: &[S]) -> bool {
        self.place(hash_of(state), state, list).is_some()
    }

    fn clear(&mut self, _: &[S]) {
        self.places.clear();
    }
}
