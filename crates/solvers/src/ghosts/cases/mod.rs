//! Cases for testing a program: generated, and cut down when one fails.

pub(super) mod drawing;
pub(super) mod generate;
mod maps;
pub(super) mod shrink;
