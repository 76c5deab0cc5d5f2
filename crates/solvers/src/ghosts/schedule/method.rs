//! What a method is to the portfolio.

use state_space::{Meter, Stop};

use crate::ghosts::model::bounds::Bounds;

/// What a method expects of more turns, which decides its share of the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prospect {
    /// It may well settle the instance.
    Good,
    /// It may improve a bound.
    Fair,
    /// It seems to be stuck.
    Poor,
    /// It has nothing more to give.
    Done,
}

pub(super) trait Method: Send {
    /// Does about `work` steps, or more where it cannot pause, and adds what it finds to `bounds`.
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop>;
}
