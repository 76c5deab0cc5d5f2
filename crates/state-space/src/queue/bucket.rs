//! A priority queue for small whole keys.

use std::mem;

use crate::budget::account::bytes_of;

/// The end of a chain of entries.
const END: u32 = u32::MAX;

/// Entries are made this many at a time, so that a push seldom finds none free.
const BATCH: u32 = 32;

/// A priority queue with a stack for every key: the least key first, and among equal keys the
/// last one in.
///
/// A push takes constant time, and a pop steps over the empty keys. Keys need not rise. The queue
/// takes four bytes for every key up to the largest, so it suits keys of up to a few million.
///
/// ```
/// use state_space::BucketQueue;
///
/// let mut queue = BucketQueue::new();
/// queue.push(7, 'a');
/// queue.push(2, 'b');
/// queue.push(2, 'c');
/// assert_eq!(queue.pop(), Some((2, 'c')));
/// assert_eq!(queue.pop(), Some((2, 'b')));
/// assert_eq!(queue.pop(), Some((7, 'a')));
/// assert_eq!(queue.pop(), None);
/// ```
#[derive(Clone, Debug)]
pub struct BucketQueue<T> {
    /// For each key, its latest entry.
    heads: Vec<u32>,
    /// An item, and the next entry with the same key or the next free one.
    entries: Vec<(T, u32)>,
    free: u32,
    /// No key below this has an entry.
    least: usize,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        Self { heads: Vec::new(), entries: Vec::new(), free: END, least: usize::MAX }
    }
}

impl<T: Copy> BucketQueue<T> {
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `item` under `key`.
    ///
    /// # Panics
    /// If the queue would hold about `u32::MAX` items, or the keys up to `key` cannot be allocated.
    #[inline(always)]
    pub fn push(&mut self, key: usize, item: T) {
        if key >= self.heads.len() {
            self.heads.resize(key.saturating_add(1), END);
        }
        if self.free == END {
            self.add_free_entries(item);
        }
        let (head, entry) = (&mut self.heads[key], &mut self.entries[self.free as usize]);
        let next_free = mem::replace(entry, (item, *head)).1;
        (*head, self.free) = (self.free, next_free);
        self.least = self.least.min(key);
    }

    #[cold]
    fn add_free_entries(&mut self, filler: T) {
        self.free = self.entries.len() as u32;
        let end = self.free.checked_add(BATCH).expect("the bucket queue is full");
        self.entries.extend((self.free + 1..end).chain([END]).map(|next| (filler, next)));
    }

    /// Removes the latest item of the least key, and returns both.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, T)> {
        loop {
            let head = self.heads.get_mut(self.least)?;
            if let Some(entry) = self.entries.get_mut(*head as usize) {
                (*head, entry.1, self.free) = (entry.1, self.free, *head);
                return Some((self.least, entry.0));
            }
            self.least += 1;
        }
    }

    /// Empties the queue and keeps its allocations.
    pub fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
        self.free = END;
        self.least = usize::MAX;
    }

    /// The bytes allocated.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.heads) + bytes_of(&self.entries)
    }
}
