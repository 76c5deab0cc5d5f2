//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) in base 64.
//!
//! An item's bucket is named by the highest digit in which its key differs from the least key, and
//! by that digit's value. When the least key rises into a bucket, its items spill into buckets of
//! lower digits. So an item moves once for each digit of a move's cost, however large the keys.

use std::mem;

use crate::Result;
use crate::budget::account::{Account, bytes_of};

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// The end of a chain of entries.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry<T> {
    key: u64,
    item: T,
    /// The entry that came to its bucket before it, or the next free one.
    next: u32,
}

/// Items by any `u64` key, and among equal keys the last one in.
#[derive(Clone, Debug, Default)]
pub(super) struct RadixHeap<T> {
    len: usize,
    /// For each bucket its latest entry, and for each digit a bit for each bucket that has any.
    heads: Vec<u32>,
    filled: [u64; DIGITS],
    /// While there are none, the other fields are yet to be set up.
    entries: Vec<Entry<T>>,
    free: u32,
}

impl<T: Copy> RadixHeap<T> {
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.entries.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.heads) + bytes_of(&self.entries)
    }

    /// `level` is at most every key, and while there are items changes only to a key that is popped.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: T, level: u64, account: &mut Account) -> Result {
        if self.len == self.entries.len() {
            self.add_free_entries(item, account)?;
        }
        let place = self.free;
        let entry = &mut self.entries[place as usize];
        self.free = entry.next;
        entry.key = key;
        entry.item = item;
        self.link(place, key, level);
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, T)> {
        self.len = self.len.checked_sub(1)?;
        if self.filled[0] == 0 {
            self.spill()?;
        }
        // The keys in a bucket of the lowest digit are all equal.
        let bucket = self.filled[0].trailing_zeros() as usize;
        let place = self.heads[bucket];
        let entry = &mut self.entries[place as usize];
        let next = mem::replace(&mut entry.next, mem::replace(&mut self.free, place));
        self.heads[bucket] = next;
        self.filled[0] ^= u64::from(next == END) << bucket;
        Some((entry.key, entry.item))
    }

    #[inline(always)]
    fn link(&mut self, place: u32, key: u64, level: u64) {
        let digit = ((key ^ level) | 1).ilog2() / DIGIT_BITS;
        let bucket = (key >> (digit * DIGIT_BITS)) as usize % BASE;
        let head = &mut self.heads[digit as usize * BASE + bucket];
        self.entries[place as usize].next = mem::replace(head, place);
        self.filled[digit as usize] |= 1 << bucket;
    }

    /// Raises the level to the least key of the first bucket, and spreads that over lower digits.
    #[inline(never)]
    fn spill(&mut self) -> Option<()> {
        let digit = self.filled.iter().position(|&buckets| buckets != 0)?;
        let bucket = self.filled[digit].trailing_zeros() as usize;
        self.filled[digit] ^= 1 << bucket;
        // The chain is turned round first, so that the latest items stay on top.
        let mut latest = mem::replace(&mut self.heads[digit * BASE + bucket], END);
        let (mut earliest, mut least) = (END, u64::MAX);
        while let Some(entry) = self.entries.get_mut(latest as usize) {
            least = least.min(entry.key);
            (earliest, latest) = (latest, mem::replace(&mut entry.next, earliest));
        }
        while let Some(&Entry { key, next, .. }) = self.entries.get(earliest as usize) {
            self.link(mem::replace(&mut earliest, next), key, least);
        }
        Some(())
    }

    /// Entries are made many at a time, so that a push seldom finds none free.
    #[cold]
    fn add_free_entries(&mut self, item: T, account: &mut Account) -> Result {
        const BATCH: u32 = 32;
        if self.entries.is_empty() {
            self.heads.clear();
            account.make_exact_room(&mut self.heads, DIGITS * BASE)?;
            self.heads.resize(DIGITS * BASE, END);
            self.filled = [0; DIGITS];
        }
        account.make_room(&mut self.entries, BATCH as usize)?;
        self.free = self.entries.len() as u32;
        let chain = (self.free + 1..self.free + BATCH).chain([END]);
        self.entries.extend(chain.map(|next| Entry { key: 0, item, next }));
        Ok(())
    }
}
