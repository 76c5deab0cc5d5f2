//! Which states a search has seen.
//!
//! An engine lists its states in the order in which it meets them. A [`Set`] says whether a state
//! is in that list, and an [`Index`] says where.

mod copies;
mod dense;
mod hashed;

pub(crate) use copies::Copies;
pub(crate) use dense::{Bits, Slots};
pub(crate) use hashed::Hashed;

use std::borrow::Borrow;

use crate::Stop;
use crate::account::Account;

/// Keeps a list free of repeats, in two stages: a quick test of each state as it comes, and then a
/// full one of a batch, whose cache misses can overlap.
pub(crate) trait Set<S> {
    /// Pushes `state` on `list`, unless it is plain that it is there already.
    #[inline]
    fn offer(&mut self, state: S, list: &mut Vec<S>, account: &mut Account) -> Result<(), Stop> {
        account.push(list, state)
    }

    /// Removes the repeats from `list[known..]`, which were pushed since the last call. On an
    /// error it removes those that it has not looked at too.
    fn sift(&mut self, list: &mut Vec<S>, known: usize, account: &mut Account) -> Result<(), Stop>;

    fn contains(&self, state: &S, list: &[S]) -> bool;

    /// Empties the set, which holds exactly `list`.
    fn clear(&mut self, list: &[S]);
}

/// Keeps, in order, those of `list[known..]` that `insert` finds new to the ones before.
#[inline]
fn keep_new<S>(
    list: &mut Vec<S>,
    mut known: usize,
    mut insert: impl FnMut(&S, &[S]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let status = (known..list.len()).try_for_each(|place| {
        if insert(&list[place], &list[..known])? {
            list.swap(known, place);
            known += 1;
        }
        Ok(())
    });
    list.truncate(known);
    status
}

/// Where a state is in a list of things that each hold one.
pub(crate) trait Index<S> {
    /// The place of `state`, or else a key with which to insert it.
    fn find(&self, state: &S, list: &[impl Borrow<S>]) -> Result<u32, Key>;

    /// Notes that the state with this key is about to be pushed on `list`.
    fn insert(
        &mut self,
        key: Key,
        list: &[impl Borrow<S>],
        account: &mut Account,
    ) -> Result<(), Stop>;

    /// Empties the index, which holds exactly `list`.
    fn clear(&mut self, list: &[impl Borrow<S>]);
}

/// The rank or the hash of a state.
pub(crate) struct Key(u64);
