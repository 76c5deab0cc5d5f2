//! The visited set for any hashable state. It holds places in the list, so no state is stored twice.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Index, Set};
use crate::Stop;
use crate::account::Account;

/// States moved to a larger table between looks at the clock.
const POLL_STRIDE: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed {
    places: HashTable<u32>,
    /// What the table was charged.
    bytes: usize,
}

impl Hashed {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    fn find<S: Eq>(&self, hash: u64, state: &S, list: &[S]) -> Option<u32> {
        self.places.find(hash, |&place| list[place as usize] == *state).copied()
    }

    #[inline]
    fn add<S: Hash>(&mut self, hash: u64, place: usize, list: &[S]) {
        let rehash = |&place: &u32| FxBuildHasher.hash_one(&list[place as usize]);
        self.places.insert_unique(hash, place as u32, rehash);
    }

    /// Doubles the table. Filling a new one from the list reads the states in order, never holds
    /// two tables, and can be interrupted.
    #[cold]
    fn grow<S: Hash>(&mut self, list: &[S], account: &mut Account) -> Result<(), Stop> {
        // A table has a power of two of buckets, each a place and a tag, and fills 7 in 8.
        let buckets = (list.len() / 7 * 8 + 8).next_power_of_two().max(256);
        let bytes = buckets.saturating_mul(size_of::<u32>() + 1);
        account.exchange(self.bytes, bytes)?;
        *self = Self { places: HashTable::new(), bytes };
        self.places.try_reserve(buckets / 8 * 7, |_| 0).map_err(|_| Stop::Memory)?;
        for (place, state) in list.iter().enumerate() {
            if place % POLL_STRIDE == POLL_STRIDE - 1 {
                account.poll()?;
            }
            self.add(FxBuildHasher.hash_one(state), place, list);
        }
        Ok(())
    }
}

impl<S: Eq + Hash> Index<S> for &mut Hashed {
    #[inline]
    fn find_or_insert(
        &mut self,
        state: &S,
        list: &[S],
        account: &mut Account,
    ) -> Result<Option<u32>, Stop> {
        let hash = FxBuildHasher.hash_one(state);
        let place = self.find(hash, state, list);
        if place.is_none() {
            if self.places.len() == self.places.capacity() {
                self.grow(list, account)?;
            }
            self.add(hash, list.len(), list);
        }
        Ok(place)
    }

    fn clear(&mut self, _: &[S]) {
        self.places.clear();
    }
}

impl<S: Eq + Hash> Set<S> for &mut Hashed {
    #[inline]
    fn insert(&mut self, state: &S, list: &[S], account: &mut Account) -> Result<bool, Stop> {
        Ok(self.find_or_insert(state, list, account)?.is_none())
    }

    fn contains(&self, state: &S, list: &[S]) -> bool {
        self.find(FxBuildHasher.hash_one(state), state, list).is_some()
    }

    fn clear(&mut self, _: &[S]) {
        self.places.clear();
    }
}
