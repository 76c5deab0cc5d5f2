//! The limit on time.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Clock {
    /// The time is never read.
    #[default]
    Unlimited,
    /// So long from a start that is yet to come.
    For(Duration),
    Until(Instant),
}

impl Clock {
    #[inline]
    pub(super) fn started(self) -> Self {
        match self {
            Self::For(time) => {
                Instant::now().checked_add(time).map_or(Self::Unlimited, Self::Until)
            }
            Self::Unlimited | Self::Until(_) => self,
        }
    }
}
