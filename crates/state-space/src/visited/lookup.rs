//! Finds states in the list of a finished search.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::OnceLock;

use super::Hashed;
use crate::Budget;
use crate::budget::account::Account;

/// An index that is built when it is first asked, since most callers never ask.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup(OnceLock<Hashed>);

impl Lookup {
    /// The place of `state` in `list`, which is the same in every call.
    pub(crate) fn place<S: Eq + Hash>(&self, state: &S, list: &[impl Borrow<S>]) -> Option<usize> {
        let build = || {
            let budget = Budget::unlimited();
            let mut index = Hashed::default();
            let filled = index.fill::<S>(list, &mut Account::open(&budget.meter(), 0, &mut ()));
            filled.expect("there is memory for an index");
            index
        };
        self.0.get_or_init(build).place_of(state, list).map(|place| place as usize)
    }
}
