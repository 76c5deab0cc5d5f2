//! Cases for testing a program: generated, and cut down when one fails.

pub(super) mod drawing;
pub(super) mod generate;
pub(super) mod shrink;
