//! Every cheapest path, as the graph of the moves that lie on one.

use std::iter;

use bitvec::bitvec;

use super::tree::{NO_PARENT, Node};
use crate::Path;

/// All the cheapest paths to any goal, from [`AStar::search_all`](crate::AStar::search_all).
///
/// A path ends at the first goal that it meets. Two moves between the same states are one. Sums of
/// floats [tie](crate::Cost) if they differ only by rounding, and all are given the least.
#[derive(Clone, Debug)]
pub struct AllPaths<S, C = u64> {
    nodes: Vec<Node<S>>,
    /// The states on a cheapest way to each node, other than its parent, are `ties[spans[n]..
    /// spans[n + 1]]`. One more node comes after the last, and its are the goals.
    spans: Vec<u32>,
    ties: Vec<u32>,
    /// The cheapest goal, which is the parent of that last node.
    goal: u32,
    cost: C,
}

impl<S, C: Copy> AllPaths<S, C> {
    /// Each of `ties` is a node, and one before it that is as good as its parent.
    pub(super) fn new(nodes: Vec<Node<S>>, ties: &[[u32; 2]], goal: u32, cost: C) -> Self {
        let mut spans = vec![0; nodes.len() + 2];
        ties.iter().for_each(|&[node, _]| spans[node as usize] += 1);
        (1..spans.len()).for_each(|node| spans[node] += spans[node - 1]);
        let mut sorted = vec![0; ties.len()];
        for &[node, before] in ties {
            spans[node as usize] -= 1;
            sorted[spans[node as usize] as usize] = before;
        }
        for span in spans.windows(2) {
            sorted[span[0] as usize..span[1] as usize].sort_unstable();
        }
        Self { nodes, spans, ties: sorted, goal, cost }
    }

    /// The least cost.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The nodes that can come just before `node`, each once. Before a start comes `NO_PARENT`.
    fn before(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = self.nodes.get(node as usize).map_or(self.goal, Node::parent);
        let span = self.spans[node as usize] as usize..self.spans[node as usize + 1] as usize;
        let others = self.ties[span].chunk_by(u32::eq).map(|same| same[0]);
        iter::once(parent).chain(others.filter(move |&other| other != parent))
    }

    /// The states that lie on any of them, each once, in time linear in the moves between them.
    /// That includes the states of a detour that costs nothing.
    pub fn states(&self) -> impl Iterator<Item = &S> {
        let mut met = bitvec![0; self.nodes.len()];
        let mut stack: Vec<_> = self.before(self.nodes.len() as u32).collect();
        iter::from_fn(move || {
            let is_new = |&node: &u32| node != NO_PARENT && !met.replace(node as usize, true);
            let node = iter::from_fn(|| stack.pop()).find(is_new)?;
            stack.extend(self.before(node));
            Some(&self.nodes[node as usize].state)
        })
    }

    /// How many there are, without listing them. `None` if that is past `u128`, or if moves that
    /// cost nothing let a path go round in a circle.
    pub fn count(&self) -> Option<u128> {
        let end = self.nodes.len() as u32;
        // The paths to each node; 0 until they are known.
        let mut counts = vec![0_u128; self.nodes.len() + 1];
        let mut entered = bitvec![0; counts.len()];
        let mut stack = vec![(end, self.before(end), 0_u128)];
        loop {
            let (node, before, sum) = stack.last_mut()?;
            let count = match before.next() {
                Some(NO_PARENT) => 1,
                Some(other) if counts[other as usize] > 0 => counts[other as usize],
                Some(other) if entered.replace(other as usize, true) => return None,
                Some(other) => {
                    stack.push((other, self.before(other), 0));
                    continue;
                }
                None if *node == end => return Some(*sum),
                None => {
                    counts[*node as usize] = *sum;
                    stack.pop()?.2
                }
            };
            let (.., sum) = stack.last_mut()?;
            *sum = sum.checked_add(count)?;
        }
    }

    /// Those that visit no state twice, one at a time. The first adds up to the least cost.
    pub fn iter(&self) -> impl Iterator<Item = Path<S, C>>
    where
        S: Clone,
    {
        let end = self.nodes.len() as u32;
        let mut on_path = bitvec![0; self.nodes.len() + 1];
        let mut stack = vec![(end, self.before(end))];
        iter::from_fn(move || {
            loop {
                match stack.last_mut()?.1.next() {
                    Some(NO_PARENT) => break,
                    Some(other) if on_path.replace(other as usize, true) => {}
                    Some(other) => stack.push((other, self.before(other))),
                    None => on_path.set(stack.pop()?.0 as usize, false),
                }
            }
            let nodes = stack[1..].iter().rev().map(|&(node, _)| &self.nodes[node as usize]);
            Some(Path::new(nodes.map(|node| node.state.clone()).collect(), self.cost, true))
        })
    }
}
