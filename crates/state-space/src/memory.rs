//! Bytes set aside from a budget, and given back on drop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Stop;

/// The bytes that a budget and its clones have left.
#[derive(Debug)]
pub(crate) struct Pool(AtomicUsize);

impl Pool {
    pub(crate) fn new(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes))
    }

    pub(crate) fn left(&self) -> usize {
        self.0.load(Relaxed)
    }
}

/// Memory set aside by [`Budget::reserve`](crate::Budget::reserve). Keep it beside the
/// allocation that it stands for.
#[derive(Debug)]
#[must_use = "the bytes are given back as soon as the reservation is dropped"]
pub struct Reservation {
    pool: Option<Arc<Pool>>,
    bytes: usize,
}

impl Reservation {
    pub(crate) fn empty(pool: Option<Arc<Pool>>) -> Self {
        Self { pool, bytes: 0 }
    }

    /// The bytes held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Holds `bytes` in all. If the budget has too little left, nothing changes.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if let Some(pool) = &self.pool {
            pool.0
                .fetch_update(Relaxed, Relaxed, |left| (left + self.bytes).checked_sub(bytes))
                .map_err(|_| Stop::Memory)?;
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.0.fetch_add(self.bytes, Relaxed);
        }
    }
}
