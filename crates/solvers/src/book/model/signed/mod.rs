//! Orders with strands, in the model of Bafna and Pevzner (1996).
//!
//! Each item has two *ends*. Ends are numbered by position, so that gap `p` lies between the ends
//! `2p` and `2p + 1`. An end's *mate* is its neighbour in the target, and a *grey edge* joins the
//! two. That edge is *twisted* if their items are on different strands, which is when their
//! positions are both even or both odd. The papers say oriented, but so they do of the cycles that
//! a transposition splits.

mod chain;
mod graph;
mod line;
mod ring;

pub(crate) use chain::SignedChain;
pub(crate) use graph::BreakpointGraph;
pub(super) use line::SignedLine;
pub(crate) use ring::SignedRing;

use super::ascending;

/// A move, as the gaps that it cuts. On a ring, two cuts allow one reversal and three cuts one
/// transposition.
///
/// In a solution, a gap goes by the name of either of its ends, and the order does not matter. So
/// moves that were found on different rings can be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SignedCut {
    Reversal([u32; 2]),
    Transposition([u32; 3]),
}

impl SignedCut {
    pub fn gaps(&self) -> &[u32] {
        match self {
            Self::Reversal(gaps) => gaps,
            Self::Transposition(gaps) => gaps,
        }
    }

    pub fn map(self, rename: impl FnMut(u32) -> u32) -> Self {
        match self {
            Self::Reversal(gaps) => Self::Reversal(gaps.map(rename)),
            Self::Transposition(gaps) => Self::Transposition(gaps.map(rename)),
        }
    }

    pub fn ascending(self) -> Self {
        match self {
            Self::Reversal([a, b]) => Self::Reversal([a.min(b), a.max(b)]),
            Self::Transposition(gaps) => Self::Transposition(ascending(gaps)),
        }
    }

    /// Takes each position of an end to where it is after the move at these rising gaps.
    fn shift(self, positions: &mut [u32]) {
        match self.map(|gap| 2 * gap) {
            Self::Reversal([a, b]) => {
                for position in positions {
                    let inside = position.wrapping_sub(a + 1) < b - a;
                    *position = if inside { a + b + 1 - *position } else { *position };
                }
            }
            Self::Transposition(cuts) => {
                let [a, b, c] = cuts.map(|cut| cut as i32);
                for position in positions {
                    let past =
                        |cut: i32, shift: i32| if *position as i32 > cut { shift } else { 0 };
                    let shift = past(a, c - b) + past(b, a - c) + past(c, b - a);
                    *position = position.wrapping_add_signed(shift);
                }
            }
        }
    }
}
