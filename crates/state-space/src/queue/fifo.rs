//! The queue of a breadth-first search, which forgets nothing and so is also its result.
//!
//! No state stores its parent. Children follow in the order of their parents, so a mark every few
//! expansions narrows a parent down to a few states, and expanding those again finds it. That
//! halves the memory for small states and keeps a store out of the inner loop.

use crate::account::{Account, bytes_of};
use crate::visited::Set;
use crate::{Counters, Meter, Space, Stop};

/// Expansions between marks. Their successors are sifted together.
const BLOCK: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Fifo<S> {
    states: Vec<S>,
    /// Where each whole layer ends in `states`.
    ends: Vec<u32>,
    /// How many states there were when each block of them began to be expanded.
    marks: Vec<u32>,
}

impl<S> Default for Fifo<S> {
    fn default() -> Self {
        Self { states: Vec::new(), ends: Vec::new(), marks: Vec::new() }
    }
}

impl<S> Fifo<S> {
    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.states) + bytes_of(&self.ends) + bytes_of(&self.marks)
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.ends.clear();
        self.marks.clear();
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    /// The whole layers.
    pub(crate) fn layers(&self) -> Layers<'_, S> {
        Layers { states: &self.states, ends: &self.ends }
    }

    /// The last whole layer.
    pub(crate) fn frontier(&self) -> &[S] {
        self.layers().iter().next_back().unwrap_or_default()
    }
}

impl<S: Clone + Eq> Fifo<S> {
    /// Makes the first layer. It ends early at a start that `is_end` accepts, with its place.
    pub(crate) fn start(
        &mut self,
        starts: impl IntoIterator<Item = S>,
        seen: &mut impl Set<S>,
        account: &mut Account,
        is_end: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Stop> {
        for start in starts {
            let known = self.states.len();
            seen.offer(start, &mut self.states, account)?;
            seen.sift(&mut self.states, known, account)?;
        }
        self.close_layer(account)?;
        Ok(self.states.iter().position(is_end))
    }

    /// Makes the next layer. It ends early at a new state that `is_end` accepts, with its place.
    /// If the layer is empty, it is not recorded and `layers` stays as long as it was.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        space: &impl Space<State = S>,
        seen: &mut impl Set<S>,
        (meter, account, counters): (&mut Meter, &mut Account, &mut Counters),
        is_end: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Stop> {
        let end = self.states.len();
        let mut place = end - self.frontier().len();
        while place < end {
            let states = &mut self.states;
            let known = states.len();
            if place.is_multiple_of(BLOCK) {
                account.push(&mut self.marks, known as u32)?;
            }
            let (first, last) = (place, end.min((place + 1).next_multiple_of(BLOCK)));
            let (mut generated, mut status) = (0, Ok(()));
            while place < last && status.is_ok() {
                status = meter.spend(1);
                if status.is_err() {
                    break;
                }
                space.successors(
                    &states[place].clone(),
                    #[inline(always)]
                    |next, _| {
                        generated += 1;
                        if let Err(stop) = seen.offer(next, states, account) {
                            status = Err(stop);
                        }
                    },
                );
                place += 1;
            }
            *counters += Counters::new((place - first) as u64, generated);
            let sifted = seen.sift(states, known, account);
            if let Some(offset) = states[known..].iter().position(&is_end) {
                return Ok(Some(known + offset));
            }
            status.and(sifted)?;
        }
        self.close_layer(account)?;
        Ok(None)
    }

    fn close_layer(&mut self, account: &mut Account) -> Result<(), Stop> {
        let end = self.states.len() as u32;
        if end > self.ends.last().copied().unwrap_or(0) {
            account.push(&mut self.ends, end)?;
        }
        Ok(())
    }

    /// The states from the one at `place` back to a start.
    pub(crate) fn trace(&self, space: &impl Space<State = S>, mut place: usize) -> Vec<S> {
        let depth = self.ends.partition_point(|&end| end as usize <= place);
        let mut path = Vec::with_capacity(depth + 1);
        path.push(self.states[place].clone());
        for layer in (0..depth).rev() {
            let block = self.marks.partition_point(|&mark| mark as usize <= place) - 1;
            let child = &self.states[place];
            let is_parent = |&candidate: &usize| {
                let mut found = false;
                space.successors(&self.states[candidate], |next, _| found |= next == *child);
                found
            };
            place = (self.layers().start(layer).max(block * BLOCK)..self.ends[layer] as usize)
                .find(is_parent)
                .expect("a state has the same successors each time, and a rank of its own");
            path.push(self.states[place].clone());
        }
        path
    }
}

/// The states in reach, grouped by their distance from the nearest start.
#[derive(Debug)]
pub struct Layers<'e, S> {
    states: &'e [S],
    ends: &'e [u32],
}

impl<'e, S> Layers<'e, S> {
    /// The states at distance 0, 1, 2 and so on. No layer is empty.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'e [S]> + ExactSizeIterator + use<'e, S> {
        let layers = Self { states: self.states, ends: self.ends };
        (0..self.ends.len())
            .map(move |layer| &layers.states[layers.start(layer)..layers.ends[layer] as usize])
    }

    /// How many states lie at distance 0, 1, 2 and so on.
    pub fn counts(&self) -> Vec<usize> {
        self.iter().map(<[S]>::len).collect()
    }

    /// Every state with its distance, the nearest first.
    pub fn distances(&self) -> impl Iterator<Item = (&'e S, u64)> + use<'e, S> {
        self.iter()
            .zip(0..)
            .flat_map(|(layer, depth)| layer.iter().map(move |state| (state, depth)))
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    fn start(&self, layer: usize) -> usize {
        layer.checked_sub(1).map_or(0, |previous| self.ends[previous] as usize)
    }
}
