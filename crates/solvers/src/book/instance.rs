//! An order of items, valid by construction.

use std::sync::Arc;

use crate::Invalid;

pub(super) const MOST_ITEMS: usize = Instance::MAX_ITEMS;

/// A list of distinct items, and the order that they should be in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// For each item as given, its place in the target, from 0.
    ranks: Vec<u32>,
    /// The user's names for the items, in the target's order. Without them, they are 1 to n.
    names: Option<Arc<[String]>>,
    circular: bool,
}

impl Instance {
    /// The most items in a list.
    pub const MAX_ITEMS: usize = 100_000;

    /// A permutation of 1 to n, to be sorted. It holds from 1 to 100,000 items.
    pub fn new(permutation: impl IntoIterator<Item = usize>) -> Result<Self, Invalid> {
        let items: Vec<usize> = permutation.into_iter().take(MOST_ITEMS + 1).collect();
        let count = items.len();
        if !(1..=MOST_ITEMS).contains(&count) {
            return Err(Invalid::new(format!("an order holds from 1 to {MOST_ITEMS} items")));
        }
        let mut seen = vec![false; count];
        for &item in &items {
            if !(1..=count).contains(&item) {
                return Err(Invalid::new(format!("item {item} is not from 1 to {count}")));
            }
            if std::mem::replace(&mut seen[item - 1], true) {
                return Err(Invalid::new(format!("item {item} is repeated")));
            }
        }
        Ok(Self::from_ranks(items.iter().map(|&item| item as u32 - 1).collect()))
    }

    /// The same list as a ring, so that any rotation of the target will do.
    #[must_use]
    pub fn circular(self) -> Self {
        Self { circular: true, ..self }
    }

    /// `ranks` must be a permutation of 0 to n − 1.
    pub(super) fn from_ranks(ranks: Vec<u32>) -> Self {
        Self { ranks, names: None, circular: false }
    }

    /// As [`from_ranks`](Self::from_ranks), with a name for each rank.
    pub(super) fn named(ranks: Vec<u32>, names: Arc<[String]>, circular: bool) -> Self {
        Self { ranks, names: Some(names), circular }
    }

    /// The items as the user wrote them, in the order given.
    pub fn labels(&self) -> Vec<String> {
        self.ranks.iter().map(|&rank| self.label(rank)).collect()
    }

    /// For each item in the order given, its place in the target, counted from 0.
    pub fn ranks(&self) -> &[u32] {
        &self.ranks
    }

    /// Whether the list is a ring, so that any rotation of the target will do.
    pub fn is_circular(&self) -> bool {
        self.circular
    }

    pub(super) fn label(&self, rank: u32) -> String {
        match &self.names {
            Some(names) => names[rank as usize].clone(),
            None => (rank + 1).to_string(),
        }
    }
}
