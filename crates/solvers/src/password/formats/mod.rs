//! The forms in which a case is read and written.

pub(super) mod judge;
pub(super) mod lists;
pub(super) mod moduli;
pub(super) mod strict;
