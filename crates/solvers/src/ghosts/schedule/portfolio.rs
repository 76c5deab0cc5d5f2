//! Shares one thread among methods, by the work that each has had and by what it promises.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use state_space::{Meter, Result, Stop};

use super::row::{Boxed, Commons, Materials, Row, Start, Threads};
use crate::Random;
use crate::ghosts::Prospect;
use crate::ghosts::model::{Bounds, Crowd};

/// The least work in a turn.
const TURN: u64 = 1 << 12;

/// The methods of one thread.
pub(super) struct Portfolio<'a> {
    crowd: &'a Crowd<'a>,
    commons: &'a Commons<'a>,
    entries: Vec<Entry<'a>>,
    /// How many further threads are at work.
    helpers: Option<&'a AtomicUsize>,
    work: u64,
    /// Once a method has run out of memory, the work at which the others give up too, unless they
    /// have moved a bound by then.
    last_chance: Option<u64>,
}

struct Entry<'a> {
    row: &'a Row,
    random: Random,
    method: Option<Boxed<'a>>,
    /// The work that it has had or waited for, weighted by how little it promised.
    debt: u64,
}

impl<'a> Portfolio<'a> {
    /// Those of `rows` that apply to `crowd` on this thread.
    pub fn new(
        rows: impl IntoIterator<Item = &'a Row>,
        crowd: &'a Crowd,
        commons: &'a Commons,
        thread: usize,
    ) -> Self {
        let applies = |row: &&Row| {
            let is_on_thread = match row.threads {
                Threads::First => thread == 0,
                Threads::Even => thread.is_multiple_of(2),
                Threads::All | Threads::Helpers => true,
            };
            is_on_thread
                && row.objective == crowd.objective
                && (row.applies)(crowd)
                && row.technique.is_on()
        };
        let entry = |row: &'a Row| {
            let debt = match row.start {
                Start::After(work) if thread == 0 => work(crowd),
                _ => 0,
            };
            let random = Random::stream(thread as u64, row.technique as u64);
            Entry { row, random, method: None, debt }
        };
        let entries = rows.into_iter().filter(applies).map(entry).collect();
        Self { crowd, commons, entries, helpers: None, work: 0, last_chance: None }
    }

    pub fn beside(self, helpers: &'a AtomicUsize) -> Self {
        Self { helpers: Some(helpers), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether a method has been dropped for want of memory.
    pub fn lacked_memory(&self) -> bool {
        self.last_chance.is_some()
    }

    /// Gives out turns for about `work` steps, or until the instance is settled.
    pub fn run(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result {
        let end = meter.spent().saturating_add(work);
        while !bounds.is_settled() && meter.spent() < end {
            self.take_turn(bounds, meter)?;
        }
        Ok(())
    }

    /// Gives a turn to the method with the least debt. Once none has anything left to do, which
    /// takes a method that was switched off or dropped, the result is a limit.
    pub fn take_turn(&mut self, bounds: &Bounds, meter: &mut Meter) -> Result {
        let limit = if self.lacked_memory() { Stop::Memory } else { Stop::Work };
        let next = self.next().ok_or(limit)?;

        let open = bounds.open();
        let share = TURN.max(self.work / 64);
        let before = meter.spent();
        let name = self.entries[next].row.technique.name();
        let prospect = bounds.charge(name, meter, |meter| {
            let method = self.method(next, bounds, meter)?;
            method.map_or(Ok(Prospect::Waiting), |method| method.turn(share, bounds, meter))
        });
        let work = meter.spent() - before + 1;
        self.work += work;
        let is_alone = self.entries.len() == 1;
        let debt = &mut self.entries[next].debt;
        match prospect {
            Ok(Prospect::Good) => *debt += work,
            Ok(Prospect::Fair) => *debt += 3 * work,
            Ok(Prospect::Poor) => *debt += 32 * work,
            Ok(Prospect::Waiting) if !is_alone => *debt += share,
            Ok(Prospect::Waiting | Prospect::Done) | Err(Stop::Memory) => {
                drop(self.entries.remove(next))
            }
            // More time would not bring back the method that might have found a plan.
            Err(Stop::Time) if limit == Stop::Memory && bounds.upper().is_none() => {
                return Err(limit);
            }
            Err(stop) => return Err(stop),
        }
        if prospect == Err(Stop::Memory) || self.lacked_memory() && open != bounds.open() {
            self.last_chance = Some(4 * (self.work + 4 * TURN));
        }
        meter.spend(1)
    }

    fn next(&self) -> Option<usize> {
        let has_help = self.helpers.is_some_and(|helpers| helpers.load(Relaxed) > 0);
        let claim = |entry: &Entry| (has_help && entry.row.threads == Threads::Helpers, entry.debt);
        let next = (0..self.entries.len()).min_by_key(|&index| claim(&self.entries[index]));
        next.filter(|_| self.last_chance.is_none_or(|end| self.work < end))
    }

    /// The method of an entry, which is built now unless it has to wait for a plan.
    fn method(
        &mut self,
        index: usize,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Option<&mut Boxed<'a>>> {
        let Self { crowd, commons, .. } = *self;
        let Entry { row, random, method, .. } = &mut self.entries[index];
        if method.is_none() && (!matches!(row.start, Start::WithPlan) || bounds.best().is_some()) {
            let random = random.clone();
            *method = Some((row.build)(Materials { crowd, commons, random, bounds, meter })?);
        }
        Ok(method.as_mut())
    }
}

#[cfg(test)]
mod tests {
    use state_space::Budget;

    use super::*;
    use crate::ghosts::Method;
    use crate::ghosts::Objective::Makespan;
    use crate::ghosts::Technique::{self, Convoys, Lacam, Sat};
    use crate::ghosts::schedule::row::{Build, boxed, row};
    use crate::ghosts::tests::{oracle, with_crowd};

    /// A method that spends its turn, and always says the same.
    struct Says(Result<Prospect>);

    impl Method for Says {
        fn turn(&mut self, work: u64, _: &Bounds, meter: &mut Meter) -> Result<Prospect> {
            meter.spend(work).and(self.0)
        }
    }

    const GOOD: Build = |_| boxed(Says(Ok(Prospect::Good)));
    const NEVER: Build = |_| panic!("it is built before its turn");
    const WORK: u64 = 1000 * TURN;

    fn at(start: Start, technique: Technique, build: Build) -> Row {
        row(technique, Makespan, Threads::First, |_| true, start, build)
    }

    /// How it ends, and the share of the work that each row had.
    fn run<const N: usize>(rows: [Row; N]) -> (Result, [f64; N]) {
        let mut result = (Ok(()), [0.0; N]);
        with_crowd(&oracle::drawn(&["a.A"]), |crowd, bounds| {
            let budget = Budget::unlimited();
            let meter = &mut budget.meter();
            let commons = Commons::new(crowd, meter);
            let mut portfolio = Portfolio::new(&rows, crowd, &commons, 0);
            while result.0.is_ok() && meter.spent() < WORK {
                let before = meter.spent();
                let next = portfolio.next().map(|next| portfolio.entries[next].row.technique);
                result.0 = portfolio.take_turn(bounds, meter);
                if let Some(index) = rows.iter().position(|row| Some(row.technique) == next) {
                    result.1[index] += (meter.spent() - before) as f64 / WORK as f64;
                }
            }
        });
        result
    }

    #[test]
    fn the_work_follows_the_prospects() {
        let (ending, [good, fair, poor]) = run([
            at(Start::AtOnce, Lacam, GOOD),
            at(Start::AtOnce, Sat, |_| boxed(Says(Ok(Prospect::Fair)))),
            at(Start::AtOnce, Convoys, |_| boxed(Says(Ok(Prospect::Poor)))),
        ]);
        assert_eq!(ending, Ok(()));
        assert!((2.5..3.5).contains(&(good / fair)) && (16.0..48.0).contains(&(good / poor)));
    }

    #[test]
    fn a_late_method_gets_an_equal_share_from_its_start() {
        let late = at(Start::After(|_| WORK / 2), Sat, GOOD);
        let (_, [_, late]) = run([at(Start::AtOnce, Lacam, GOOD), late]);
        assert!((0.23..0.27).contains(&late), "{late}");
    }

    #[test]
    fn a_method_is_not_built_until_it_can_start() {
        let (ending, [first, ..]) = run([
            at(Start::AtOnce, Lacam, GOOD),
            at(Start::After(|_| 2 * WORK), Sat, NEVER),
            at(Start::WithPlan, Convoys, NEVER),
        ]);
        assert!(ending.is_ok() && first > 0.99);
    }

    #[test]
    fn after_one_runs_out_of_memory_the_others_get_a_last_chance() {
        let (ending, [_, other]) =
            run([at(Start::AtOnce, Lacam, |_| Err(Stop::Memory)), at(Start::AtOnce, Sat, GOOD)]);
        assert!(ending == Err(Stop::Memory) && other > 0.0, "{ending:?}");
    }

    #[test]
    fn any_other_limit_stops_all() {
        let stopped = at(Start::AtOnce, Lacam, |_| boxed(Says(Err(Stop::Time))));
        assert_eq!(run([stopped, at(Start::AtOnce, Sat, NEVER)]).0, Err(Stop::Time));
    }
}
