//! Which states a search has seen.
//!
//! An engine lists its states in the order in which it meets them. A [`Set`] says whether a state
//! is in that list, and an [`Index`] says where.

mod copies;
mod dense;
mod hash;
mod hashed;
mod lookup;

pub(crate) use copies::Copies;
pub(crate) use dense::{Bits, Lease, SlotTable, Slots};
pub(crate) use hash::hash_of;
pub(crate) use hashed::Hashed;
pub(crate) use lookup::Lookup;

use std::borrow::Borrow;

use crate::Result;
use crate::budget::account::Account;

/// Keeps a list free of repeats, perhaps in two stages: a quick test of each state as it comes,
/// and then a full one of a batch, whose cache misses can overlap.
pub(crate) trait Set<S> {
    /// Pushes `state` on `list`, unless it is plain that it is there already.
    fn offer(&mut self, state: S, list: &mut Vec<S>, account: &mut Account) -> Result;

    /// Removes the repeats from a batch. On an error it removes those that it has not looked at too.
    fn sift(&mut self, _: &mut Vec<S>, _: Batch, _: &mut Account) -> Result {
        Ok(())
    }

    fn contains(&self, state: &S, list: &[S]) -> bool;

    /// Empties the set, which holds exactly `list`.
    fn clear(&mut self, list: &[S]);
}

/// The states that were pushed on a list since it was last sifted.
pub(crate) struct Batch<'b> {
    /// The states before them.
    pub(crate) known: usize,
    /// Where each parent's children end. Sifting keeps these true.
    pub(crate) ends: &'b mut [usize],
}

/// Where a state is in a list of things that each hold one.
pub(crate) trait Index<S> {
    /// The place of `state`, or else a key with which to insert it.
    fn find(&self, state: &S, list: &[impl Borrow<S>]) -> Result<u32, Key>;

    /// Whether it can take one more than `len` states as it is.
    fn has_room(&self, _len: usize) -> bool {
        true
    }

    /// Makes room for one more than the states of `list`.
    fn grow(&mut self, _list: &[impl Borrow<S>], _: &mut Account) -> Result {
        Ok(())
    }

    /// Notes the place of the state with this key, for which it has room.
    fn insert(&mut self, key: Key, place: usize);

    /// Adds `item`, whose state has this key, to the index and to `list`.
    #[inline(always)]
    fn push<T: Borrow<S>>(
        &mut self,
        key: Key,
        item: T,
        list: &mut Vec<T>,
        account: &mut Account,
    ) -> Result {
        if !self.has_room(list.len()) {
            self.grow(list, account)?;
        }
        account.push(list, item)?;
        self.insert(key, list.len() - 1);
        Ok(())
    }

    /// Empties the index, which holds exactly `list`.
    fn clear(&mut self, list: &[impl Borrow<S>]);
}

/// The rank or the hash of a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key(u32);
