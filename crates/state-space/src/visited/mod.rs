//! Which states a search has seen.
//!
//! An engine lists its states in the order in which it meets them. A [`Set`] says whether a state
//! is in that list, and an [`Index`] says where.

mod dense;
mod hashed;

pub(crate) use dense::{Bits, Slots};
pub(crate) use hashed::Hashed;

use crate::Stop;
use crate::account::Account;

/// Whether a state is in a list.
pub(crate) trait Set<S> {
    /// Whether `state` is new. If so, the caller must push it on `list`.
    fn insert(&mut self, state: &S, list: &[S], account: &mut Account) -> Result<bool, Stop>;

    fn contains(&self, state: &S, list: &[S]) -> bool;

    /// Empties the set, which holds exactly `list`.
    fn clear(&mut self, list: &[S]);
}

/// Where a state is in a list.
pub(crate) trait Index<S> {
    /// The place of `state`, or `None` if it is new: the caller must then push it on `list`.
    fn find_or_insert(
        &mut self,
        state: &S,
        list: &[S],
        account: &mut Account,
    ) -> Result<Option<u32>, Stop>;

    /// Empties the index, which holds exactly `list`.
    fn clear(&mut self, list: &[S]);
}
