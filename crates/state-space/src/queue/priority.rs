//! The open list of A*: a stack for the least key, buckets for those near it, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::BucketQueue;
use crate::Stop;
use crate::account::{Account, bytes_of};

/// How many keys have a bucket. Stepping over all of them takes a few microseconds.
const BUCKETS: u64 = 1 << 14;

/// Items by any `u64` key from a floor up.
#[derive(Clone, Debug, Default)]
pub(crate) struct PriorityQueue<T> {
    floor: u64,
    /// No key is below this. Its latest items are in `current`, so that the next pop need not wait
    /// for a key to be worked out.
    level: u64,
    current: Vec<T>,
    near: BucketQueue<T>,
    far: BinaryHeap<(Reverse<u64>, T)>,
}

impl<T: Copy + Ord> PriorityQueue<T> {
    /// Empties the queue. From now on a key below `floor` counts as `floor`.
    pub(crate) fn reset(&mut self, floor: u64) {
        (self.floor, self.level) = (floor, floor);
        self.current.clear();
        self.near.clear();
        self.far.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.current) + self.near.bytes() + self.far.capacity() * size_of::<(u64, T)>()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: T, account: &mut Account) -> Result<(), Stop> {
        if key > self.level {
            return self.push_later(key, item, account);
        }
        if key < self.level && self.level > self.floor {
            self.sink_to(key.max(self.floor), account)?;
        }
        account.push(&mut self.current, item)
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        if let Some(item) = self.current.pop() {
            return Some((self.level, item));
        }
        let (key, item) = match self.near.pop() {
            Some((bucket, item)) => (self.floor + bucket as u64, item),
            None => self.far.pop().map(|(Reverse(key), item)| (key, item))?,
        };
        self.level = key;
        Some((key, item))
    }

    /// Only a bound that is not consistent lowers the level.
    #[cold]
    fn sink_to(&mut self, level: u64, account: &mut Account) -> Result<(), Stop> {
        for index in 0..self.current.len() {
            self.push_later(self.level, self.current[index], account)?;
        }
        self.current.clear();
        self.level = level;
        Ok(())
    }

    #[inline(always)]
    fn push_later(&mut self, key: u64, item: T, account: &mut Account) -> Result<(), Stop> {
        let bucket = key - self.floor;
        if bucket >= BUCKETS {
            return self.push_far(key, item, account);
        }
        self.near.make_room(bucket as usize, account)?;
        self.near.push(bucket as usize, item);
        Ok(())
    }

    #[inline(never)]
    fn push_far(&mut self, key: u64, item: T, account: &mut Account) -> Result<(), Stop> {
        if self.far.len() == self.far.capacity() {
            let mut entries = mem::take(&mut self.far).into_vec();
            let room = account.make_room(&mut entries, 1);
            self.far = entries.into();
            room?;
        }
        self.far.push((Reverse(key), item));
        Ok(())
    }
}
