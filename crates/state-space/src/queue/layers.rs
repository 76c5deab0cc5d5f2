//! What a breadth-first search has found.

use std::hash::Hash;

use smallvec::SmallVec;

use super::lineage::Lineage;
use crate::Path;
use crate::visited::Lookup;

/// The states in reach, grouped by their distance from the nearest start.
#[derive(Clone, Debug)]
pub struct Layers<S> {
    /// Those of a layer that was not finished come after the last end.
    pub(super) states: Vec<S>,
    /// Where each whole layer ends in `states`.
    pub(super) ends: SmallVec<[u32; 8]>,
    pub(super) lineage: Lineage,
    lookup: Lookup,
}

impl<S> Layers<S> {
    pub(super) fn new() -> Self {
        let (states, ends, lineage, lookup) = Default::default();
        Self { states, ends, lineage, lookup }
    }

    /// The states at distance 0, 1, 2 and so on. No layer is empty.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[S]> + ExactSizeIterator {
        let Self { states, ends, .. } = self;
        (0..ends.len()).map(move |layer| &states[start(ends, layer)..ends[layer] as usize])
    }

    /// How many states lie at distance 0, 1, 2 and so on.
    pub fn counts(&self) -> Vec<usize> {
        self.iter().map(<[S]>::len).collect()
    }

    /// Every state with its distance, the nearest first.
    pub fn distances(&self) -> impl Iterator<Item = (&S, u64)> {
        self.iter()
            .zip(0..)
            .flat_map(|(layer, depth)| layer.iter().map(move |state| (state, depth)))
    }

    /// The layer of the state at `place`.
    fn depth_of(&self, place: usize) -> usize {
        self.ends.partition_point(|&end| end as usize <= place)
    }
}

impl<S: Clone + Eq + Hash> Layers<S> {
    /// The distance of `state`, if it is in a layer. The first call of this or of
    /// [`path`](Self::path) makes an index of the states, which no budget counts.
    pub fn distance(&self, state: &S) -> Option<u64> {
        self.place(state).map(|place| self.depth_of(place) as u64)
    }

    /// A path of the fewest moves from a start to `state`, if it is in a layer.
    pub fn path(&self, state: &S) -> Option<Path<S>> {
        self.place(state).map(|place| Path::of_steps(self.trace(place)))
    }

    fn place(&self, state: &S) -> Option<usize> {
        self.lookup.place(state, &self.states[..start(&self.ends, self.ends.len())])
    }

    /// The states from a start to the one at `place`, which may be in the layer after the last.
    pub(crate) fn trace(&self, mut place: usize) -> Vec<S> {
        let depth = self.depth_of(place);
        let mut path = Vec::with_capacity(depth + 1);
        path.push(self.states[place].clone());
        for layer in (0..depth).rev() {
            place = self.lineage.parent(place, start(&self.ends, layer), self.ends[layer] as usize);
            path.push(self.states[place].clone());
        }
        path.reverse();
        path
    }
}

fn start(ends: &[u32], layer: usize) -> usize {
    layer.checked_sub(1).map_or(0, |previous| ends[previous] as usize)
}
