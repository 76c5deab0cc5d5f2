//! The open list of A*: buckets for the keys near the least, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::BucketQueue;
use crate::Stop;
use crate::account::Account;

/// How many keys have a bucket. Stepping over all of them takes a few microseconds.
const BUCKETS: u64 = 1 << 14;

/// Places in a list of states, by any `u64` key from a floor up.
#[derive(Clone, Debug, Default)]
pub(crate) struct PriorityQueue {
    floor: u64,
    near: BucketQueue<u32>,
    far: BinaryHeap<(Reverse<u64>, u32)>,
}

impl PriorityQueue {
    /// Empties the queue. From now on a key below `floor` counts as `floor`.
    pub(crate) fn reset(&mut self, floor: u64) {
        self.floor = floor;
        self.near.clear();
        self.far.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.near.bytes() + self.far.capacity() * size_of::<(u64, u32)>()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, place: u32, account: &mut Account) -> Result<(), Stop> {
        let bucket = key.saturating_sub(self.floor);
        if bucket >= BUCKETS {
            return self.push_far(key, place, account);
        }
        self.near.make_room(bucket as usize, account)?;
        self.near.push(bucket as usize, place);
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u64, u32)> {
        match self.near.pop() {
            Some((bucket, place)) => Some((self.floor + bucket as u64, place)),
            None => self.far.pop().map(|(Reverse(key), place)| (key, place)),
        }
    }

    fn push_far(&mut self, key: u64, place: u32, account: &mut Account) -> Result<(), Stop> {
        if self.far.len() == self.far.capacity() {
            let mut entries = mem::take(&mut self.far).into_vec();
            let room = account.make_room(&mut entries, 1);
            self.far = entries.into();
            room?;
        }
        self.far.push((Reverse(key), place));
        Ok(())
    }
}
