//! The searches that several methods and bounds run.

pub(super) mod joint;
pub(super) mod routing;
pub(super) mod timetable;
pub(super) mod wavefront;
