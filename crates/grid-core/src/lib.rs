//! Grid maps.
