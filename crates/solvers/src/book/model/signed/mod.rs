//! Orders with strands, in the model of Bafna and Pevzner (1996).
//!
//! Each item has two *ends*. Ends are numbered by position, so that gap `p` lies between the ends
//! `2p` and `2p + 1`. An end's *mate* is its neighbour in the target, and a *grey edge* joins the
//! two. That edge is *twisted* if their items are on different strands, which is when their
//! positions are both even or both odd. The papers say oriented, but so they do of the cycles that
//! a transposition splits.

mod blocks;
mod chain;
mod graph;
mod ring;

pub(crate) use blocks::Blocks;
pub(crate) use chain::SignedChain;
pub(crate) use graph::BreakpointGraph;
pub(crate) use ring::SignedRing;

use super::SignedCut;
