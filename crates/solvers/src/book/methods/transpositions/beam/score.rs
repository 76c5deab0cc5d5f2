//! How promising a ring is. Less is better.
//!
//! Twice the cycle bound less the descents is a ring's *surplus*. A 2-move never raises it,
//! and it must not fall below zero. Orders with reversed segments start with little, so the beam
//! keeps the rings that have saved the most.

use crate::book::model::CycleGraph;

// The weights were tuned on orders with reversed segments, and with local moves.
const DESCENT: i64 = 32;
const BREAKPOINT: i64 = 24;
const END_OF_RUN: i64 = 8;

pub(super) fn score(graph: &CycleGraph) -> i64 {
    let breakpoints =
        (0..graph.len() as u32).map(|breakpoint| weight(graph.sides(breakpoint), graph.len()));
    breakpoints.sum::<i64>() - 2 * DESCENT * i64::from(graph.cycles.bound())
}

/// What a breakpoint between these ranks adds.
fn weight((left, right): (u32, u32), size: usize) -> i64 {
    let glued = right == left + 1 || right + size as u32 == left + 1;
    DESCENT * i64::from(left > right)
        + i64::from(!glued) * (BREAKPOINT + END_OF_RUN * i64::from(left != right + 1))
}

/// Scores the moves of one ring without making them.
pub(super) struct Scorer<'a> {
    graph: &'a CycleGraph,
    noise: u64,
}

impl<'a> Scorer<'a> {
    pub fn new(graph: &'a CycleGraph, seed: u64) -> Self {
        Self { graph, noise: seed | 1 }
    }

    /// What the move at `a < b < c` adds to the score, with a little noise to vary the starts.
    pub fn change(&mut self, [a, b, c]: [u32; 3]) -> i64 {
        let graph = self.graph;
        let (a, b, c) = (graph.sides(a), graph.sides(b), graph.sides(c));
        let weigh =
            |x, y, z| weight(x, graph.len()) + weight(y, graph.len()) + weight(z, graph.len());
        self.noise = self.noise.wrapping_mul(0xf135_7aea_2e62_a9c5);
        weigh((a.0, b.1), (b.0, c.1), (c.0, a.1)) - weigh(a, b, c) + (self.noise >> 60) as i64
    }
}
