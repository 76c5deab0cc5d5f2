//! What the methods share: an order as a ring of breakpoints, and the cycles that these form.
//!
//! A *gap* lies between any two neighbours, and is a *breakpoint* unless they are neighbours in
//! the target too. A *2-move* gains two odd cycles, and so lowers the cycle bound by one. Any other
//! move is *costly*: it uses up *slack*, the moves allowed beyond that bound. A ring is *tight* if
//! it needs no slack, and *loose* otherwise.

mod chain;
mod components;
mod cut;
mod cycles;
mod graph;
mod line;
mod reading;
mod ring;
mod signed;
#[cfg(test)]
mod tests;

pub(super) use chain::Chain;
pub(super) use components::Components;
pub(super) use cut::{Cut, SignedCut, ascending, is_oriented};
pub(super) use cycles::Cycles;
pub(super) use graph::CycleGraph;
pub(super) use line::Line;
pub(super) use reading::Reading;
pub(super) use ring::Ring;
pub(super) use signed::{Blocks, BreakpointGraph, SignedChain, SignedRing};
