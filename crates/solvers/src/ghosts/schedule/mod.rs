//! Runs the methods by turns, on one thread or on several, until the bounds meet.
//!
//! Turns are measured in work and not by the clock, so on one thread a run repeats.

mod deadlines;
mod doors;
mod exhaustive;
mod method;
#[cfg(test)]
mod tests;
mod threads;

use state_space::{Meter, Stop};

use self::deadlines::{MeetBound, Shorten};
use self::doors::Doors;
use self::exhaustive::{AnyPlan, Exhaust};
use self::method::{Method, Prospect};
use super::model::bounds::Bounds;
use super::model::crowd::Crowd;
use crate::random::Random;

/// The limits on a [`head_start`].
const LEAST_HEAD_START: u64 = 1 << 16;
const MOST_HEAD_START: u64 = 1 << 22;

/// The least work in a turn.
const TURN: u64 = 1 << 12;

/// Works on an instance until it is settled, or a limit is reached.
pub(super) fn run(crowd: &Crowd, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
    let mut first = Portfolio::full(crowd, bounds, 0);
    first.methods.insert(0, (0, Box::new(Exhaust::new(crowd, meter)?)));
    first.methods.push((0, Box::new(Doors::new(crowd))));
    let alone = meter.budget().threads() == 1;
    let solo_end =
        if alone { u64::MAX } else { meter.spent().saturating_add(head_start(crowd, bounds)) };
    while !bounds.is_settled() {
        if meter.spent() >= solo_end {
            return threads::run(first, crowd, bounds, meter);
        }
        first.take_turn(bounds, meter)?;
    }
    Ok(())
}

/// The work in which an easy instance is settled: enough to route each agent a few times. Until
/// then, more threads and the shortening of plans would be wasted.
fn head_start(crowd: &Crowd, bounds: &Bounds) -> u64 {
    let states = (crowd.len() as u64 * crowd.graph.cell_count() as u64)
        .saturating_mul(bounds.lower() as u64);
    (states / 128).clamp(LEAST_HEAD_START, MOST_HEAD_START)
}

/// The methods of one thread.
struct Portfolio<'a> {
    /// Each with its debt: the work that it has had, weighted by how little it promised.
    methods: Vec<(u64, Box<dyn Method + 'a>)>,
    work: u64,
    /// Once a method has run out of memory, the work at which the others give up too, unless they
    /// have moved a bound by then.
    last_chance: Option<u64>,
}

impl<'a> Portfolio<'a> {
    /// The methods for the thread of that number.
    fn full(crowd: &'a Crowd, bounds: &Bounds, thread: u64) -> Self {
        let random = |method| Random::stream(thread, method);
        let delay = if thread == 0 { head_start(crowd, bounds) } else { 0 };
        let mut methods: Vec<(u64, Box<dyn Method>)> = vec![
            (0, Box::new(AnyPlan::new(crowd, random(0)))),
            (delay, Box::new(Shorten::new(crowd, thread as usize, random(2)))),
        ];
        if thread.is_multiple_of(2) {
            methods.push((0, Box::new(MeetBound::new(crowd, random(1)))));
        }
        Self::of(methods)
    }

    fn of(methods: Vec<(u64, Box<dyn Method + 'a>)>) -> Self {
        Self { methods, work: 0, last_chance: None }
    }

    /// Gives a turn to the method with the least debt.
    fn take_turn(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
        let next = (0..self.methods.len()).min_by_key(|&index| self.methods[index].0);
        let in_time = self.last_chance.is_none_or(|end| self.work < end);
        let next = next.filter(|_| in_time).ok_or(Stop::Memory)?;
        let (debt, method) = &mut self.methods[next];
        let (spent, open) = (meter.spent(), bounds.open());
        let prospect = method.turn(TURN.max(self.work / 64), bounds, meter);
        let work = meter.spent() - spent + 1;
        self.work += work;
        match prospect {
            Ok(Prospect::Good) => *debt += work,
            Ok(Prospect::Fair) => *debt += 3 * work,
            Ok(Prospect::Poor) => *debt += 32 * work,
            Ok(Prospect::Done) | Err(Stop::Memory) => drop(self.methods.remove(next)),
            Err(stop) => return Err(stop),
        }
        if prospect == Err(Stop::Memory) || self.last_chance.is_some() && open != bounds.open() {
            self.last_chance = Some(4 * self.work + LEAST_HEAD_START);
        }
        meter.spend(1)
    }
}
