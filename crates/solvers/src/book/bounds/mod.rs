//! Reasons why an order needs more moves than its cycles say.

mod hurdles;
mod parity;
mod pockets;

pub(super) use hurdles::hurdles;
pub(super) use parity::{LARGEST as LARGEST_FOR_PARITY, arf};
pub(super) use pockets::{Pocket, odd_pocket, pockets};
