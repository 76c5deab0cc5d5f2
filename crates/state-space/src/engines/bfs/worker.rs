//! One thread's part of a layer: the successors that are new, as far as it can tell alone.

use std::hash::Hash;
use std::mem;
use std::ops::{DerefMut, Range};

use crate::budget::account::Account;
use crate::queue::Fifo;
use crate::space::steps;
use crate::visited::{Hashed, Index, Key};
use crate::{Budget, Counters, Meter, Result, Space};

/// The successors of some states of a layer, in the order of their parents.
#[repr(align(128))] // Threads write to neighbouring ones, which must not share a cache line.
pub(super) struct Buffer<S> {
    states: Vec<S>,
    origins: Vec<Origin>,
    counters: Counters,
    /// Whether the last state is a goal.
    ending: Result<bool>,
}

#[derive(Clone, Copy)]
struct Origin {
    key: Key,
    parent: u32,
}

impl<S> Default for Buffer<S> {
    fn default() -> Self {
        let (states, origins, counters) = Default::default();
        Self { states, origins, counters, ending: Ok(false) }
    }
}

/// What a thread needs to fill a buffer.
pub(super) struct Worker<'b> {
    meter: Meter<'b>,
    account: Account<'b>,
    /// The states of its buffer.
    own: Hashed,
}

impl<'b> Worker<'b> {
    pub(super) fn new(budget: &'b Budget) -> Self {
        let meter = budget.meter();
        Self { account: Account::open(&meter, 0, &mut ()), meter, own: Hashed::default() }
    }

    /// Expands the states at the rising `places` of `known`, which `seen` holds. It is true if a
    /// goal or a limit ended that, and with it the search.
    pub(super) fn expand<P: Space>(
        &mut self,
        space: &P,
        (known, seen): (&[P::State], &Hashed),
        places: impl Iterator<Item = usize>,
        buffer: &mut Buffer<P::State>,
    ) -> bool {
        let Self { meter, account, own } = self;
        let Buffer { states, origins, counters, ending } = buffer;
        own.empty(origins.len());
        origins.truncate(states.len());
        for place in places {
            if let Err(stop) = meter.spend(1) {
                *ending = Err(stop);
                break;
            }
            counters.expanded += 1;
            steps(space, &known[place], |next| {
                counters.generated += 1;
                let key = Hashed::key(&next);
                // Most are repeats, but in which list cannot be predicted, so no branch asks.
                let guesses = [(&states[..], own.guess(key)), (known, seen.guess(key))];
                let (list, guess) = guesses[usize::from(guesses[1].1 < known.len())];
                let is_repeat = list.get(guess) == Some(&next)
                    || seen.holds(key, &next, known)
                    || own.holds(key, &next, states);
                if !is_repeat && *ending == Ok(false) {
                    let is_goal = space.is_goal(&next);
                    let kept = Index::<P::State>::push(&mut &mut *own, key, next, states, account);
                    let origin = Origin { key, parent: place as u32 };
                    *ending = kept.and(account.push(origins, origin)).map(|()| is_goal);
                }
            });
            if *ending != Ok(false) {
                break;
            }
        }
        *ending != Ok(false)
    }
}

/// Moves the children of `parents` to the queue, in the order in which one thread would have met
/// them. It ends early at the first goal, with its place.
pub(super) fn merge<S: Clone + Eq + Hash>(
    buffers: &mut [impl DerefMut<Target = Buffer<S>>],
    parents: Range<usize>,
    (queue, mut seen): (&mut Fifo<S>, &mut Hashed),
    (account, counters): (&mut Account, &mut Counters),
) -> Result<Option<usize>> {
    buffers.iter_mut().for_each(|buffer| *counters += mem::take(&mut buffer.counters));
    let mut sources = Vec::with_capacity(buffers.len());
    for buffer in buffers {
        let Buffer { states, origins, ending, .. } = &mut **buffer;
        let origins = &origins[..states.len().min(origins.len())];
        origins.iter().for_each(|origin| seen.prefetch(origin.key));
        sources.push((origins, states.drain(..), (*ending)?));
    }
    let next_parent = |origins: &[Origin]| origins.first().map_or(u32::MAX, |next| next.parent);
    queue.add_children(parents.clone(), account, |list, counts, account| {
        loop {
            sources.sort_unstable_by_key(|(origins, ..)| next_parent(origins));
            let until = sources.get(1).map_or(u32::MAX, |(origins, ..)| next_parent(origins));
            let (origins, states, ends_at_goal) = &mut sources[0];
            let run;
            (run, *origins) = origins.split_at(origins.partition_point(|next| next.parent < until));
            if run.is_empty() {
                return Ok(None);
            }
            for (&Origin { key, parent }, state) in run.iter().zip(states) {
                if !seen.holds(key, &state, list) {
                    Index::<S>::push(&mut seen, key, state, list, account)?;
                    counts[parent as usize - parents.start] += 1;
                }
            }
            if *ends_at_goal && origins.is_empty() {
                return Ok(Some(list.len() - 1));
            }
        }
    })
}
