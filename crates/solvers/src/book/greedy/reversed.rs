//! The shortest way to sort a reversed order, after Eriksson et al. (2001).

use crate::book::graph::{Cut, Graph};

/// Sorts n reversed blocks in ⌊n/2⌋ + 1 moves, or two in one.
///
/// The middle pair goes to the front. Then the two blocks that have met in the middle go between
/// those of the last pair, again and again, which leaves two rising runs to exchange.
pub(crate) fn sort_reversed(graph: &Graph) -> Vec<Cut> {
    let size = graph.len() as u32;
    let (blocks, half) = (size - 1, (size - 2) / 2);
    // Of an even number, the greatest waits in front until the end.
    let front = if blocks % 2 == 0 { blocks } else { 0 };
    let mut moves = Vec::new();
    if half > 0 {
        moves.push([front, half + 2, half]);
        moves.extend((1..half).map(|done| [half + done, half + 2 + done, half - done]));
        moves.push([front, 2 * half, half]);
    }
    if front > 0 {
        moves.push([0, blocks, blocks - 1]);
    }
    moves
        .into_iter()
        .map(|ranks| graph.ring.cut_at(ranks.map(|rank| (size - rank) % size)))
        .collect()
}
