//! The Arf (1941) invariant of an order's inversions.
//!
//! Let q(x) be the sum of xᵢxⱼ over the inverted pairs, over GF(2). A move adds one product of
//! two linear forms to q, and a sorted order has q = 0. When all cycles are odd, the fewest
//! products that sum to q are the cycle bound plus the Arf invariant of q.
//!
//! Without this bound, one random order in eight stays open.

use super::form::{Bits, Form};
use crate::book::model::CycleGraph;

/// The work is cubic: about 50 ms at this size.
pub const LARGEST: usize = 4096;

/// Whether the parity bound exceeds the cycle bound.
pub fn has_odd_parity(graph: &CycleGraph) -> bool {
    let products = match graph.len() {
        ..=64 => products::<1>,
        65..=256 => products::<4>,
        257..=1024 => products::<16>,
        _ => products::<{ LARGEST / 64 }>,
    };
    graph.cycles.all_odd()
        && graph.len() <= LARGEST
        && products(graph.ranks()) > graph.cycles.bound()
}

fn products<const WORDS: usize>(ranks: &[u32]) -> u32 {
    Form::<WORDS>::of_inversions(ranks).fewest_products(Bits::EMPTY)
}
