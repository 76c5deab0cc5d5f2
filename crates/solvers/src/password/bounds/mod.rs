//! Why no multiple is shorter, or none exists.

pub(super) mod existence;
pub(super) mod lengths;
pub(super) mod proof;
