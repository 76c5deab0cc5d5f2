//! What the methods share.

pub(super) mod digits;
pub(super) mod endings;
pub(super) mod modulus;
