//! The ways to find the smallest multiple.

pub(super) mod columns;
mod crew;
pub(super) mod halves;
pub(super) mod race;
pub(super) mod remainders;
pub(super) mod repeated;
pub(super) mod windows;
