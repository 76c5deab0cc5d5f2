//! The distinct remainders that some of the places leave, each with its smallest digits.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use state_space::{Budget, Reservation, Stop};

/// A larger layer is given up: its table would take too long to grow between looks at the clock.
const MOST_STATES: usize = 1 << 23;

/// What the places on the light side of a layer add up to.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) needed: u64,
    /// The same, times the multiplier.
    pub(super) scaled: u64,
}

/// Each state has a key of so many words, and of two keys for one state the lesser is kept.
pub(super) struct Layer {
    states: Vec<State>,
    keys: Vec<u64>,
    words: usize,
    numbers: FxHashMap<u64, u32>,
    room: usize,
    memory: Reservation,
}

impl Layer {
    pub(super) fn new(words: usize, budget: &Budget) -> Result<Self, Stop> {
        let (states, keys, numbers) = Default::default();
        Ok(Self { states, keys, words, numbers, room: 0, memory: budget.reserve(0)? })
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn words(&self) -> usize {
        self.words
    }

    pub(super) fn key(&self, needed: u64) -> Option<&[u64]> {
        self.numbers
            .get(&needed)
            .map(|&number| &self.keys[number as usize * self.words..][..self.words])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (State, &[u64])> {
        self.states.iter().copied().zip(self.keys.chunks_exact(self.words))
    }

    pub(super) fn insert(&mut self, state: State, key: &[u64]) -> Result<(), Stop> {
        if self.len() == self.room {
            self.make_room()?;
        }
        match self.numbers.entry(state.needed) {
            Entry::Vacant(slot) => {
                slot.insert(self.states.len() as u32);
                self.states.push(state);
                self.keys.extend_from_slice(key);
            }
            Entry::Occupied(slot) => {
                let kept = &mut self.keys[*slot.get() as usize * self.words..][..self.words];
                if *key < *kept {
                    kept.copy_from_slice(key);
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Stop> {
        let more = self.room.max(16);
        if self.room + more > MOST_STATES {
            return Err(Stop::Memory);
        }
        // The map has two slots of 17 bytes a state. While all grows, the old half is there too.
        let bytes = size_of::<State>() + self.words * size_of::<u64>() + 34;
        self.memory.resize((2 * self.room + more) * bytes)?;
        self.states.reserve_exact(more);
        self.keys.reserve_exact(more * self.words);
        self.numbers.reserve(more);
        self.room += more;
        Ok(())
    }
}
