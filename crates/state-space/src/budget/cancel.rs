//! The flag that stops a search from another thread.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that stops searches from another thread. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    raised: AtomicBool,
    parent: Option<Cancel>,
}

impl Cancel {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new flag that is raised with this one, and can also be raised alone.
    ///
    /// ```
    /// let parent = state_space::Cancel::new();
    /// let (first, second) = (parent.child(), parent.child());
    /// first.raise();
    /// assert!(!parent.is_raised() && !second.is_raised());
    /// parent.raise();
    /// assert!(second.is_raised());
    /// ```
    #[must_use]
    pub fn child(&self) -> Self {
        Self(Arc::new(Flag { raised: AtomicBool::new(false), parent: Some(self.clone()) }))
    }

    /// Stops every search whose budget holds this flag. It cannot be lowered again.
    pub fn raise(&self) {
        self.0.raised.store(true, Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        iter::successors(Some(self), |cancel| cancel.0.parent.as_ref())
            .any(|cancel| cancel.0.raised.load(Relaxed))
    }
}
