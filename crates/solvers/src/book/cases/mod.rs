//! Orders to test other programs with.

mod generate;
mod shrink;

pub(super) use generate::{generate, generate_hard};
pub(super) use shrink::shrink;
