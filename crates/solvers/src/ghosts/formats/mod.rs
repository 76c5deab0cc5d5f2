//! The files that instances and plans are read from and written to.

pub(super) mod judge;
pub(super) mod plans;
pub(super) mod scenario;
pub(super) mod strict;
pub(super) mod yaml;
