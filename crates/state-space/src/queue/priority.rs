//! The open list of A*, which takes the cheapest form that its keys allow.
//!
//! It begins as a short sorted list, with nothing to set up. Then the items of the least key, the
//! level, are a stack. Where every move costs the same, the rest often share one key, and are a
//! second stack; else they are in a radix heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::radix::RadixHeap;
use super::short::ShortList;
use crate::Result;
use crate::budget::account::{Account, bytes_of};

/// The level while the short list is in use. Every key is below it.
const UNSET: u64 = u64::MAX;

/// Items by any key from a floor up to below `u64::MAX`, and among equal keys the last one in.
#[derive(Clone, Debug, Default)]
pub(crate) struct PriorityQueue<T: Ord> {
    floor: u64,
    few: ShortList<T>,
    /// The greatest key that has left that list. No later one is lower, if the bound is consistent.
    reached: u64,
    /// The keys of the stacks: the level, and the only key above it or else the level again.
    keys: [u64; 2],
    stacks: [Vec<T>; 2],
    /// It is empty while the second stack is in use.
    above: RadixHeap<T>,
    /// Items below the level, where only a bound that is not consistent puts them.
    sunk: BinaryHeap<(Reverse<u64>, T)>,
}

impl<T: Copy + Ord> PriorityQueue<T> {
    /// Empties the queue. A key below `floor` will count as `floor`.
    #[inline]
    pub(crate) fn reset(&mut self, floor: u64) {
        self.floor = floor;
        self.reached = floor;
        self.keys = [UNSET; 2];
        self.few.clear();
        self.stacks.iter_mut().for_each(Vec::clear);
        self.above.clear();
        self.sunk.clear();
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let stacks: usize = self.stacks.iter().map(bytes_of).sum();
        let sunk = self.sunk.capacity() * size_of::<(u64, T)>();
        stacks + self.above.bytes() + sunk
    }

    /// The level, if every item is in one of the two stacks and the first has some.
    #[inline(always)]
    pub(crate) fn stacked_level(&self) -> Option<u64> {
        let [level, next] = self.keys;
        (level != next && self.sunk.is_empty() && !self.stacks[0].is_empty()).then_some(level)
    }

    /// Those stacks and their keys, to be pushed on and popped directly.
    #[inline(always)]
    pub(crate) fn stacks(&mut self) -> ([u64; 2], &mut [Vec<T>; 2]) {
        (self.keys, &mut self.stacks)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: T, account: &mut Account) -> Result {
        let level = self.keys[0];
        if key > level && !self.above.is_empty() {
            self.above.push(key, item, level, account)
        } else if key == level {
            account.push(&mut self.stacks[0], item)
        } else if level == UNSET && self.few.has_room() {
            self.few.push(key.max(self.floor), item);
            Ok(())
        } else {
            self.push_rare(key.max(self.floor), item, account)
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        if !self.sunk.is_empty() {
            return self.pop_sunk();
        }
        if self.stacks[0].is_empty() {
            if let Some((key, item)) = self.above.pop() {
                self.keys = [key; 2];
                return Some((key, item));
            } else if self.stacks[1].is_empty() {
                return self.few.pop().inspect(|&(key, _)| self.reached = self.reached.max(key));
            }
            self.keys[0] = self.keys[1];
            self.stacks.swap(0, 1);
        }
        self.stacks[0].pop().map(|item| (self.keys[0], item))
    }

    /// Pushes on a stack or sinks the item, once the queue has a form that takes it.
    #[inline(never)]
    fn push_rare(&mut self, key: u64, item: T, account: &mut Account) -> Result {
        let [level, next] = self.keys;
        if level == UNSET {
            self.keys = [self.reached; 2];
            for (key, item) in self.few.take() {
                self.push(key, item, account)?;
            }
        } else if key < level {
            return self.sink(key, item, account);
        } else if key == level || key == next {
            return account.push(&mut self.stacks[usize::from(key != level)], item);
        } else if self.stacks[1].is_empty() {
            self.keys[1] = key;
        } else {
            self.keys[1] = level;
            for item in self.stacks[1].drain(..) {
                self.above.push(next, item, level, account)?;
            }
        }
        self.push(key, item, account)
    }

    fn sink(&mut self, key: u64, item: T, account: &mut Account) -> Result {
        if self.sunk.len() == self.sunk.capacity() {
            let mut entries = mem::take(&mut self.sunk).into_vec();
            let room = account.make_room(&mut entries, 1);
            self.sunk = entries.into();
            room?;
        }
        self.sunk.push((Reverse(key), item));
        Ok(())
    }

    #[inline(never)]
    fn pop_sunk(&mut self) -> Option<(u64, T)> {
        self.sunk.pop().map(|(Reverse(key), item)| (key, item))
    }
}
