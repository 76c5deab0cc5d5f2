//! The open list of A*: buckets for the keys near the least, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::BucketQueue;
use crate::Stop;
use crate::account::Account;

/// How many keys have a bucket. Stepping over all of them takes a few microseconds.
const BUCKETS: u64 = 1 << 14;

/// Items by any `u64` key from a floor up.
#[derive(Clone, Debug, Default)]
pub(crate) struct PriorityQueue<T> {
    floor: u64,
    near: BucketQueue<T>,
    far: BinaryHeap<(Reverse<u64>, T)>,
}

impl<T: Copy + Ord> PriorityQueue<T> {
    /// Empties the queue. From now on a key below `floor` counts as `floor`.
    pub(crate) fn reset(&mut self, floor: u64) {
        self.floor = floor;
        self.near.clear();
        self.far.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.near.bytes() + self.far.capacity() * size_of::<(u64, T)>()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: T, account: &mut Account) -> Result<(), Stop> {
        let bucket = key.saturating_sub(self.floor);
        if bucket >= BUCKETS {
            return self.push_far(key, item, account);
        }
        self.near.make_room(bucket as usize, account)?;
        self.near.push(bucket as usize, item);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        match self.near.pop() {
            Some((bucket, item)) => Some((self.floor + bucket as u64, item)),
            None => self.far.pop().map(|(Reverse(key), item)| (key, item)),
        }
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
