//! Runs the methods by turns, on one thread or on several, until the bounds meet.
//!
//! Turns are measured in work and not by the clock, so on one thread a run repeats.

pub(super) mod methods;
mod threads;

use state_space::{Meter, Stop};

use self::methods::{Method, Prospect};
use super::bounds::Bounds;
use super::crowd::Crowd;

/// The work before more threads are started: most instances are settled within it.
const SOLO_WORK: u64 = 1 << 22;

/// The least work in a turn.
const TURN: u64 = 1 << 12;

/// Works on an instance until it is settled, or a limit is reached.
pub(super) fn run(crowd: &Crowd, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
    let mut first = Portfolio::new(methods::all(crowd, 0));
    let alone = meter.budget().threads() == 1;
    let solo_end = if alone { u64::MAX } else { meter.spent().saturating_add(SOLO_WORK) };
    while !bounds.is_settled() {
        if meter.spent() >= solo_end {
            return threads::run(first, crowd, bounds, meter);
        }
        first.take_turn(bounds, meter)?;
    }
    Ok(())
}

/// The methods of one thread.
pub(super) struct Portfolio<'a> {
    /// Each with its debt: the work that it has had, weighted by how little it promised.
    methods: Vec<(u64, Box<dyn Method + 'a>)>,
    work: u64,
    /// Once a method has run out of memory, the work at which the others give up too, unless they
    /// have moved a bound by then.
    last_chance: Option<u64>,
}

impl<'a> Portfolio<'a> {
    pub(super) fn new(methods: Vec<Box<dyn Method + 'a>>) -> Self {
        let methods = methods.into_iter().map(|method| (0, method)).collect();
        Self { methods, work: 0, last_chance: None }
    }

    /// Gives a turn to the method with the least debt.
    pub(super) fn take_turn(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result<(), Stop> {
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
            Ok(Prospect::Poor) => *debt += 8 * work,
            Ok(Prospect::Done) | Err(Stop::Memory) => drop(self.methods.remove(next)),
            Err(stop) => return Err(stop),
        }
        if prospect == Err(Stop::Memory) || self.last_chance.is_some() && open != bounds.open() {
            self.last_chance = Some(4 * self.work + SOLO_WORK);
        }
        meter.spend(1)
    }
}
