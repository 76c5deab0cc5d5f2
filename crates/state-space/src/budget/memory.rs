//! Bytes set aside from a budget, and given back on drop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Result, Stop};

/// The most entries in a list, so that 31 bits number them with one value to spare.
const MOST_ENTRIES: usize = i32::MAX as usize - 1;

/// A list starts with no more than this, since allocators are quickest with small blocks.
const FIRST_BYTES: usize = 1 << 10;

/// The bytes that a budget and its clones have left, if it has a limit.
pub(crate) type Pool = Option<Arc<AtomicUsize>>;

pub(crate) fn left_in(pool: &Pool) -> usize {
    pool.as_ref().map_or(usize::MAX, |left| left.load(Relaxed))
}

/// Memory set aside by [`Budget::reserve`](crate::Budget::reserve). Keep it beside the
/// allocation that it stands for.
#[derive(Debug)]
#[must_use = "the bytes are given back as soon as the reservation is dropped"]
pub struct Reservation {
    pool: Pool,
    bytes: usize,
}

impl Reservation {
    pub(crate) fn empty(pool: Pool) -> Self {
        Self { pool, bytes: 0 }
    }

    /// The bytes held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Holds `bytes` in all. If the budget has too little left, nothing changes.
    pub fn resize(&mut self, bytes: usize) -> Result {
        if let Some(pool) = &self.pool {
            pool.fetch_update(Relaxed, Relaxed, |left| (left + self.bytes).checked_sub(bytes))
                .map_err(|_| Stop::Memory)?;
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Holds `new` bytes in place of `old` of those that it has.
    pub(crate) fn exchange(&mut self, old: usize, new: usize) -> Result {
        let total = (self.bytes - old).checked_add(new);
        self.resize(total.filter(|&bytes| bytes <= isize::MAX as usize).ok_or(Stop::Memory)?)
    }

    /// Pays for a list of `T` to take `more` items, and returns its new capacity. The list
    /// doubles, or near the limit takes half of what is left.
    pub(crate) fn grow_list<T>(
        &mut self,
        len: usize,
        capacity: usize,
        more: usize,
    ) -> Result<usize> {
        let left = left_in(&self.pool);
        let affordable = left / 2 / size_of::<T>().max(1);
        let step = len
            .max((FIRST_BYTES / size_of::<T>().max(1)).clamp(4, 64))
            .min(affordable)
            .max(len / 16);
        let grown = len.saturating_add(step.max(more)).min(MOST_ENTRIES);
        if grown.saturating_sub(len) < more {
            return Err(Stop::Memory);
        }
        self.exchange(capacity * size_of::<T>(), grown.saturating_mul(size_of::<T>()))?;
        Ok(grown)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.fetch_add(self.bytes, Relaxed);
        }
    }
}
