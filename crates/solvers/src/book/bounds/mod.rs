//! Reasons why no fewer moves will do. `docs/proofs.md` proves them at length.

mod chords;
mod descents;
mod form;
mod hurdles;
mod locked;
mod lower_bound;
mod parity;
mod pockets;
mod strands;
#[cfg(test)]
mod tests;
mod unoriented;

pub(super) use hurdles::hurdles;
pub(super) use locked::locked_cycles;
pub(super) use lower_bound::LowerBound;
pub(super) use parity::{LARGEST as LARGEST_FOR_PARITY, has_odd_parity};
pub(super) use pockets::{Pocket, pockets};
pub(super) use strands::{fewest_reversals, strand_slack};
pub(super) use unoriented::ReversalHurdles;
