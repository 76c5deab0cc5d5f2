//! The tree of A*'s cheapest known ways, and the paths in it.

use std::borrow::Borrow;
use std::iter;

use crate::{Cost, Space};

/// The parent of a start.
pub(super) const NO_PARENT: u32 = !OUTDATED;

/// Set beside the parent of a node whose children may have costs that are too high: it has become
/// cheaper since it was made, or its expansion was cut short.
pub(super) const OUTDATED: u32 = 1 << 31;

/// A state, and the cheapest known way to it.
#[derive(Clone, Debug)]
pub(crate) struct Node<S> {
    pub(crate) state: S,
    pub(super) parent: u32,
    /// As a key.
    pub(crate) cost: u64,
}

impl<S> Node<S> {
    pub(super) fn parent(&self) -> u32 {
        self.parent & !OUTDATED
    }
}

impl<S> Borrow<S> for Node<S> {
    fn borrow(&self) -> &S {
        &self.state
    }
}

/// The node at `place`, its parent, and so on.
pub(super) fn ancestry<S>(nodes: &[Node<S>], place: u32) -> impl Iterator<Item = &Node<S>> {
    iter::successors(nodes.get(place as usize), |child| nodes.get(child.parent() as usize))
}

/// The states from a start to the node at `place`.
pub(crate) fn states_to<S: Clone>(nodes: &[Node<S>], place: u32) -> Vec<S> {
    let mut states = Vec::with_capacity(ancestry(nodes, place).count());
    states.extend(ancestry(nodes, place).map(|node| node.state.clone()));
    states.reverse();
    states
}

/// What those states' moves cost, which is less than the node says if an ancestor got cheaper.
pub(super) fn path_cost<S: Eq, C: Cost>(
    space: &impl Space<C, State = S>,
    nodes: &[Node<S>],
    place: u32,
) -> u64 {
    let Some(last) = nodes.get(place as usize) else { return 0 };
    if ancestry(nodes, last.parent()).all(|node| node.parent & OUTDATED == 0) {
        return last.cost;
    }
    let path: Vec<_> = ancestry(nodes, place).collect();
    path.windows(2).rfold(0, |so_far, step| {
        let (child, parent) = (step[0], step[1]);
        let mut least = child.cost;
        if so_far < parent.cost || parent.parent & OUTDATED != 0 {
            space.successors(&parent.state, |next, cost| {
                if next == child.state {
                    least = least.min(C::sum_of_keys(so_far, cost.key()));
                }
            });
        }
        least
    })
}
