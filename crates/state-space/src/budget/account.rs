//! The memory of one search: every allocation grows through its account.

use smallvec::SmallVec;

use super::Clock;
use crate::{Budget, Meter, Reservation, Result, Stop};

/// Up to this many bytes, writing zeros is faster than asking the system for them.
const LARGE: usize = 1 << 18;

/// The bytes that a list has allocated.
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// The same for a list that begins within its owner.
pub(crate) fn spilled_bytes_of<T, const N: usize>(list: &SmallVec<[T; N]>) -> usize {
    if list.spilled() { list.capacity() * size_of::<T>() } else { 0 }
}

/// What a search has taken from its budget.
pub(crate) struct Account<'b> {
    budget: &'b Budget,
    clock: Clock,
    held: Reservation,
}

impl<'b> Account<'b> {
    /// Charges the `bytes` that `kept` holds from earlier searches. It is emptied instead if it
    /// would take much of the budget, since this search may need the room for other things.
    #[inline(always)]
    pub(crate) fn open<T: Default>(meter: &Meter<'b>, bytes: usize, kept: &mut T) -> Self {
        let budget = meter.budget();
        let mut held = budget.reserve_nothing();
        if bytes > budget.memory_left() / 2 || held.resize(bytes).is_err() {
            *kept = T::default();
        }
        Self { budget, clock: meter.clock, held }
    }

    /// Looks at the clock and the cancel flag, for a table that takes long to rebuild.
    pub(crate) fn poll(&self) -> Result {
        self.budget.poll(self.clock).map(drop)
    }

    /// Charges `new` bytes in place of `old`.
    pub(crate) fn exchange(&mut self, old: usize, new: usize) -> Result {
        self.held.exchange(old, new)
    }

    /// Pushes `item`, unless the list is full and may not grow.
    #[inline(always)]
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result {
        if list.len() == list.capacity() {
            return self.grow_and_push(list, item);
        }
        list.push(item);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_and_push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result {
        self.grow(list, 1).map(|()| list.push(item))
    }

    /// The same for a list that begins within its owner, where it costs nothing.
    #[inline]
    pub(crate) fn push_small<T, const N: usize>(
        &mut self,
        list: &mut SmallVec<[T; N]>,
        item: T,
    ) -> Result {
        if list.len() == list.capacity() {
            let paid = if list.spilled() { list.len() } else { 0 };
            let capacity = self.held.grow_list::<T>(list.len(), paid, 1)?;
            list.try_grow(capacity).map_err(|_| Stop::Memory)?;
        }
        list.push(item);
        Ok(())
    }

    /// Sees that `more` items fit in `list`.
    #[inline]
    pub(crate) fn make_room<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result {
        if list.capacity() - list.len() < more { self.grow(list, more) } else { Ok(()) }
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result {
        let capacity = self.held.grow_list::<T>(list.len(), list.capacity(), more)?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Stop::Memory)
    }

    /// Replaces `table` by an empty one with room for exactly `len` items, if it has less.
    pub(crate) fn make_exact_room<T>(&mut self, table: &mut Vec<T>, len: usize) -> Result {
        if table.capacity() < len {
            self.exchange(bytes_of(table), len.saturating_mul(size_of::<T>()))?;
            *table = Vec::new();
            if table.try_reserve_exact(len).is_err() {
                self.exchange(len * size_of::<T>(), 0)?;
                return Err(Stop::Memory);
            }
        }
        Ok(())
    }

    /// Replaces a table of zeros by one of `len`, if it is shorter. The system hands out zeroed
    /// pages as they are first touched, so a large table that is little used costs little.
    pub(crate) fn zeros<T: Clone + Default>(&mut self, table: &mut Vec<T>, len: usize) -> Result {
        if table.len() < len {
            // There is no way to ask for zeroed memory that may fail, so see first that it is there.
            self.make_exact_room(table, len)?;
            if bytes_of(table) > LARGE && table.capacity() == len {
                *table = Vec::new();
                *table = vec![T::default(); len];
            }
            table.resize(len, T::default());
        }
        Ok(())
    }
}
