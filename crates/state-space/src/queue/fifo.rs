//! The queue of a breadth-first search, which forgets nothing and so is also its result.

use std::mem;
use std::ops::Range;

use super::Layers;
use crate::budget::account::{Account, bytes_of, spilled_bytes_of};
use crate::space::steps;
use crate::visited::{Batch, Set};
use crate::{Counters, Meter, Result, Space};

/// The most expansions whose successors are sifted together. A goal among them is seen only then,
/// so a small search takes fewer at a time.
const BLOCK: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Fifo<S> {
    layers: Layers<S>,
    /// The layers that have been expanded.
    expanded: usize,
    /// The successors of a state that is dear to clone, until they can join it in `states`.
    waiting: Vec<S>,
}

impl<S> Default for Fifo<S> {
    fn default() -> Self {
        Self { layers: Layers::new(), expanded: 0, waiting: Vec::new() }
    }
}

impl<S> Fifo<S> {
    pub(crate) fn bytes(&self) -> usize {
        let lists = bytes_of(&self.layers.states)
            + spilled_bytes_of(&self.layers.ends)
            + bytes_of(&self.waiting);
        lists + self.layers.lineage.bytes()
    }

    pub(crate) fn clear(&mut self) {
        self.layers.states.clear();
        self.layers.ends.clear();
        self.layers.lineage.clear();
        self.expanded = 0;
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.layers.states
    }

    pub(crate) fn layers(&self) -> &Layers<S> {
        &self.layers
    }

    pub(crate) fn take_layers(&mut self) -> Layers<S> {
        mem::replace(&mut self.layers, Layers::new())
    }

    /// The last whole layer.
    pub(crate) fn frontier(&self) -> &[S] {
        match self.layers.ends[..] {
            [] => &[],
            [end] => &self.layers.states[..end as usize],
            [.., start, end] => &self.layers.states[start as usize..end as usize],
        }
    }

    /// Whether the last whole layer is still to be expanded.
    pub(crate) fn has_frontier(&self) -> bool {
        self.expanded < self.depth()
    }

    /// The number of whole layers.
    pub(crate) fn depth(&self) -> usize {
        self.layers.ends.len()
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
    ) -> Result<Option<usize>> {
        for start in starts {
            let known = self.layers.states.len();
            seen.offer(start, &mut self.layers.states, account)?;
            let ends = &mut [self.layers.states.len()];
            seen.sift(&mut self.layers.states, Batch { known, ends }, account)?;
        }
        self.close_layer(account)?;
        Ok(self.layers.states.iter().position(is_end))
    }

    /// Makes the next layer. It ends early at a new state that `is_end` accepts, with its place.
    /// If the layer is empty, it is not recorded and the depth stays as it was.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        space: &impl Space<State = S>,
        seen: &mut impl Set<S>,
        (meter, account, counters): (&mut Meter, &mut Account, &mut Counters),
        is_end: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>> {
        let end = self.layers.states.len();
        let mut place = end - self.frontier().len();
        let mut ends = [0; BLOCK];
        while place < end {
            let states = &mut self.layers.states;
            let known = states.len();
            let (first, last) = (place, end.min(place + (known / 16).clamp(2, BLOCK)));
            let mut generated = 0;
            let mut status = Ok(());
            while place < last && status.is_ok() {
                status = meter.spend(1);
                if status.is_err() {
                    break;
                }
                if mem::needs_drop::<S>() {
                    steps(space, &states[place], |next| {
                        generated += 1;
                        status = status.and(account.push(&mut self.waiting, next));
                    });
                    let mut waiting = self.waiting.drain(..);
                    status =
                        status.and(waiting.try_for_each(|next| seen.offer(next, states, account)));
                } else {
                    steps(
                        space,
                        &states[place].clone(),
                        #[inline(always)]
                        |next| {
                            generated += 1;
                            if let Err(stop) = seen.offer(next, states, account) {
                                status = Err(stop);
                            }
                        },
                    );
                }
                ends[(place - first) % BLOCK] = states.len();
                place += 1;
            }
            *counters += Counters::new((place - first) as u64, generated);
            let ends = &mut ends[..place - first];
            let sifted = seen.sift(states, Batch { known, ends }, account);
            self.layers.lineage.record(first, ends, account)?;
            if let Some(offset) = states[known..].iter().position(&is_end) {
                return Ok(Some(known + offset));
            }
            status.and(sifted)?;
        }
        self.finish_layer(account).map(|()| None)
    }

    /// Has `add` push the children of `parents`, which are the next to be expanded, and count those
    /// of each.
    pub(crate) fn add_children<T>(
        &mut self,
        parents: Range<usize>,
        account: &mut Account,
        add: impl FnOnce(&mut Vec<S>, &mut [usize], &mut Account) -> Result<T>,
    ) -> Result<T> {
        let mut ends = vec![0; parents.len()];
        let mut end = self.layers.states.len();
        let added = add(&mut self.layers.states, &mut ends, account)?;
        for count in &mut ends {
            end += *count;
            *count = end;
        }
        self.layers.lineage.record(parents.start, &ends, account).map(|()| added)
    }

    /// Notes that every state of the frontier has been expanded.
    #[inline]
    pub(crate) fn finish_layer(&mut self, account: &mut Account) -> Result {
        self.expanded += 1;
        self.close_layer(account)
    }

    fn close_layer(&mut self, account: &mut Account) -> Result {
        let end = self.layers.states.len() as u32;
        if end > self.layers.ends.last().copied().unwrap_or(0) {
            account.push_small(&mut self.layers.ends, end)?;
        }
        Ok(())
    }
}
