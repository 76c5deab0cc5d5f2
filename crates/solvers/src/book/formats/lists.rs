//! A user's own lists: numbers to be sorted, or names with a target.

use std::error::Error;
use std::fmt;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{identity, is_number, names_in_line, split_sign};
use crate::InputError;
use crate::book::instance::{Instance, MOST_ITEMS};
use crate::input::Tokens;

/// What is wrong with one of the two lists given to [`Instance::from_lists`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListError {
    /// The order is at fault.
    Order(InputError),
    /// The target is at fault.
    Target(InputError),
}

impl fmt::Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order(error) => write!(f, "in the order, {error}"),
            Self::Target(error) => write!(f, "in the target, {error}"),
        }
    }
}

impl Error for ListError {}

impl Instance {
    /// Reads distinct whole numbers to be sorted, or, with a `target`, two lists of the same
    /// distinct names. Items are set apart by spaces, commas, semicolons or brackets.
    ///
    /// ```
    /// let order = solvers::book::Instance::from_lists("b, c, a", Some("a b c"))?;
    /// assert_eq!(order.ranks(), [1, 2, 0]);
    /// assert_eq!(order.labels(), ["b", "c", "a"]);
    /// # Ok::<(), solvers::book::ListError>(())
    /// ```
    pub fn from_lists(order: &str, target: Option<&str>) -> Result<Self, ListError> {
        let order = List::read(order).map_err(ListError::Order)?;
        let ranks = match target {
            None => order.ranks_by_value().map_err(ListError::Order)?,
            Some(target) => {
                let target = List::read(target).map_err(ListError::Target)?;
                let ranks = order.ranks_in(&target, "target").map_err(ListError::Order)?;
                target.ranks_in(&order, "order").map_err(ListError::Target)?;
                ranks
            }
        };
        let mut names = vec![String::new(); ranks.len()];
        for (&rank, name) in ranks.iter().zip(order.names()) {
            name.clone_into(&mut names[rank as usize]);
        }
        Ok(Self::named(ranks, names.into(), false))
    }
}

/// Two or more distinct items, with their places in the text.
#[derive(Default)]
struct List {
    lines: Vec<String>,
    /// The index of an item's line, and its bytes there.
    items: Vec<(usize, Range<usize>)>,
}

impl List {
    fn read(text: &str) -> Result<Self, InputError> {
        let mut list = Self::default();
        let mut tokens = Tokens::new(text.as_bytes());
        while tokens.advance_line()? {
            let line = list.lines.len();
            list.items.extend(names_in_line(&mut tokens).into_iter().map(|span| (line, span)));
            list.lines.push(tokens.line().text().to_owned());
            if list.items.len() > MOST_ITEMS {
                let cause = format!("the list holds more than {MOST_ITEMS} items");
                return Err(list.error(MOST_ITEMS, cause));
            }
        }
        match list.items.len() {
            0 => Err(tokens.error("the list is empty")),
            1 => Err(list
                .error(0, "the list holds a single item")
                .with_remedy("set the items apart with commas or spaces, as in 2,4,1,3")),
            _ => list.check_items().map(|()| list),
        }
    }

    fn check_items(&self) -> Result<(), InputError> {
        let mut seen = FxHashSet::default();
        for (index, name) in self.names().enumerate() {
            if split_sign(name).0.is_some() {
                return Err(self
                    .error(index, format!("`{name}` has a sign, but no move flips an item"))
                    .with_remedy("leave the signs out"));
            }
            if !seen.insert(identity(name)) {
                return Err(self.error(index, format!("`{name}` is repeated")));
            }
        }
        Ok(())
    }

    fn ranks_by_value(&self) -> Result<Vec<u32>, InputError> {
        if let Some((index, name)) = self.names().enumerate().find(|(_, name)| !is_number(name)) {
            return Err(self.error(index, format!("`{name}` is not a whole number")).with_remedy(
                "to sort names, give the order that they should end in as `--target`",
            ));
        }
        // Compared as text, numbers may be of any length.
        let values: Vec<_> = self.names().map(identity).map(|text| (text.len(), text)).collect();
        let mut sorted = values.clone();
        sorted.sort_unstable();
        Ok(values.iter().map(|value| sorted.partition_point(|less| less < value) as u32).collect())
    }

    /// The place of each item in `other`, which messages call `role`.
    fn ranks_in(&self, other: &Self, role: &str) -> Result<Vec<u32>, InputError> {
        let places: FxHashMap<&str, u32> = other.names().map(identity).zip(0..).collect();
        let rank = |(index, name)| {
            let missing = || self.error(index, format!("`{name}` is missing from the {role}"));
            places.get(identity(name)).copied().ok_or_else(missing)
        };
        self.names().enumerate().map(rank).collect()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|(line, span)| &self.lines[*line][span.clone()])
    }

    fn error(&self, index: usize, cause: impl Into<String>) -> InputError {
        let (line, span) = self.items[index].clone();
        InputError::within(line + 1, &self.lines[line], span, cause)
    }
}
