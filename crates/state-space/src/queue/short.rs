//! A priority queue of a few items, which allocates nothing.

const CAPACITY: usize = 12;

/// Items by key, and among equal keys the last one in.
#[derive(Clone, Debug, Default)]
pub(super) struct ShortList<T> {
    /// They fall, so that the next to go is the last.
    keys: [u64; CAPACITY],
    items: [T; CAPACITY],
    len: usize,
}

impl<T: Copy> ShortList<T> {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn has_room(&self) -> bool {
        self.len < CAPACITY
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: T) {
        let mut place = self.len;
        while place > 0 && self.keys[place - 1] < key {
            (self.keys[place], self.items[place]) = (self.keys[place - 1], self.items[place - 1]);
            place -= 1;
        }
        (self.keys[place], self.items[place]) = (key, item);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, T)> {
        self.len = self.len.checked_sub(1)?;
        Some((self.keys[self.len], self.items[self.len]))
    }

    /// Empties the list, from the item that would have gone last.
    pub(super) fn take(&mut self) -> impl Iterator<Item = (u64, T)> + use<T> {
        self.keys.into_iter().zip(self.items).take(std::mem::take(&mut self.len))
    }
}
