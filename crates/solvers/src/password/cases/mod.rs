//! Cases made for testing other programs.

pub(super) mod generate;
pub(super) mod shrink;
