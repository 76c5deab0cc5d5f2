//! Whether an agent has a path under some price, by trying all its moves, one time after another.
//!
//! A path ends with the agent's last move, or at the start. It pays for that time, for the tolls on
//! its way, and for those that fall on it as it rests. A way is given up once it cannot stay under
//! the price, even with no more tolls before its end.

use std::cmp::Reverse;
use std::ops::Range;
use std::{mem, slice};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use state_space::{BudgetedMap, BudgetedVec, Meter};

use super::fares::{Event, Fares};
use super::tubes::Tube;
use super::{Decision, during};
use crate::ghosts::certificate::{Case, STEP_PRICE};
use crate::ghosts::check::Result;
use crate::ghosts::check::map::{Cell, Distances, Map, Step};
use crate::ones;

/// The price of what a decision rules out. All sums saturate at it.
const FORBIDDEN: u64 = u64::MAX;

/// A way to be on a cell.
#[derive(Clone, Default)]
struct Label {
    tolls: u64,
    /// A bit for each entry to a goal that it has paid for.
    paid: u64,
    /// The numbers of the tubes that it has kept to so far.
    inside: SmallVec<[u32; 4]>,
}

/// All that one agent pays in one case.
pub struct Tariff<'a> {
    map: &'a Map<'a>,
    agent: usize,
    fares: &'a Fares<'a>,
    /// Whether it must be on a cell at a time, or must not. In order of time, as are the tubes.
    appointments: BudgetedVec<(u64, Cell, bool)>,
    tubes: BudgetedVec<(&'a Tube, u64)>,
    /// Times in rising order, each with what an arrival by then pays, and with the least that any
    /// later arrival costs in all.
    endings: BudgetedVec<(u64, u64, u64)>,
    deadline: u64,
    /// The other agents' goals that are closed, and from when.
    closed: FxHashMap<Cell, u64>,
    /// The dearest 64 of the tolls on entering a cell from a time on. To leave out the rest only
    /// makes paths cheaper.
    entries: BudgetedVec<(u64, Cell, u64)>,
}

impl<'a> Tariff<'a> {
    pub fn new(
        map: &'a Map,
        agent: usize,
        fares: &'a Fares,
        decisions: &[Decision],
        meter: &mut Meter,
    ) -> Result<Self> {
        let budget = meter.budget();
        let mut tariff = Self {
            map,
            agent,
            fares,
            appointments: BudgetedVec::new(budget),
            tubes: BudgetedVec::new(budget),
            endings: BudgetedVec::new(budget),
            deadline: u64::MAX,
            closed: FxHashMap::default(),
            entries: BudgetedVec::new(budget),
        };
        fares.of(agent).try_for_each(|(event, toll)| tariff.charge(event, toll))?;
        decisions.iter().try_for_each(|&decision| tariff.decide(decision))?;
        meter.spend((decisions.len() + tariff.tubes.len() + tariff.endings.len()) as u64)?;
        tariff.appointments.sort_unstable();
        tariff.tubes.sort_by_key(|(tube, _)| tube.start);
        tariff.entries.sort_by_key(|&(.., toll)| Reverse(toll));
        tariff.entries.truncate(u64::BITS as usize);
        tariff.endings.sort_unstable();
        for index in (0..tariff.endings.len()).rev() {
            let (time, toll, _) = tariff.endings[index];
            let later = tariff.endings.get(index + 1).map_or(0, |ending| ending.1);
            tariff.endings[index] = (time, toll.saturating_add(later), tariff.least_from(time + 1));
        }
        Ok(tariff)
    }

    /// Whether the agent has a path under `price`.
    pub fn has_cheaper(
        &self,
        distances: &Distances,
        price: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut layer: BudgetedMap<Cell, SmallVec<[Label; 1]>> = BudgetedMap::new(meter.budget());
        let mut next = BudgetedMap::new(meter.budget());
        layer.insert(self.map.starts[self.agent], [Label::default()].into())?;
        for time in 0.. {
            let appointments = &self.appointments[during(&self.appointments, time, |it| it.0)];
            let beginning = during(&self.tubes, time, |(tube, _)| tube.start);
            for (&from, labels) in layer.iter() {
                let each =
                    labels.len() + labels[0].inside.len() + appointments.len() + beginning.len();
                meter.spend((labels.len() * each) as u64)?;
                for &to in if time == 0 { slice::from_ref(&from) } else { self.map.moves(from) } {
                    let to_come = self.least_from(time + u64::from(distances.to(to)));
                    let is_hopeful = |label: &Label| label.tolls.saturating_add(to_come) < price;
                    let is_allowed =
                        appointments.iter().all(|&(_, cell, is_on)| (cell == to) == is_on);
                    for label in labels.iter().filter(|&label| is_allowed && is_hopeful(label)) {
                        let label = self.take(label, time, [from, to], beginning.clone());
                        let ends = distances.to(to) == 0 && (time == 0 || from != to);
                        if ends && self.in_all(&label, time) < price {
                            return Ok(true);
                        } else if is_hopeful(&label) {
                            self.keep(label, next.get_or_insert_with(to, SmallVec::new)?);
                        }
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(false)
    }

    fn goal(&self) -> Cell {
        self.map.goals[self.agent]
    }

    fn charge(&mut self, event: Event<'a>, toll: u64) -> Result {
        match event {
            Event::ArrivesBy(time) => self.endings.push((time.into(), toll, 0))?,
            Event::Enters(time, cell) => self.entries.push((time.into(), cell, toll))?,
            Event::Passes(tube) => {
                self.tubes.push((tube, toll))?;
                if tube.start > 0 && tube.rests_out(tube.start, self.goal()) {
                    self.endings.push((tube.start - 1, toll, 0))?;
                }
            }
        }
        Ok(())
    }

    /// What one agent must have, the others may not.
    fn decide(&mut self, (question, answer): Decision) -> Result {
        let (Case::ArrivesBy(whose, time) | Case::IsOn(whose, time, _)) = *question else {
            return Ok(());
        };
        match (question, whose == self.agent, answer) {
            (_, false, false) => {}
            (&Case::IsOn(.., square), is_own, _) => {
                let (cell, is_on) = (self.map.cell(square)?, is_own && answer);
                self.appointments.push((time.into(), cell, is_on))?;
                if time > 0 && (cell == self.goal()) != is_on {
                    self.charge(Event::ArrivesBy(time - 1), FORBIDDEN)?;
                }
            }
            (_, true, true) => self.deadline = self.deadline.min(time.into()),
            (_, true, false) => self.charge(Event::ArrivesBy(time), FORBIDDEN)?,
            (_, false, true) => {
                let from = self.closed.entry(self.map.goals[whose]).or_insert(u64::MAX);
                *from = u64::from(time).min(*from);
            }
        }
        Ok(())
    }

    /// The label after the step that ends at `time`, when some tubes are `beginning`.
    fn take(
        &self,
        before: &Label,
        time: u64,
        step @ [_, to]: Step,
        beginning: Range<usize>,
    ) -> Label {
        let mut label = Label { tolls: before.tolls, paid: before.paid, inside: SmallVec::new() };
        let mut pay = |toll: u64| label.tolls = label.tolls.saturating_add(toll);
        pay(self.toll(time, step));
        for (bit, &(from, cell, toll)) in self.entries.iter().enumerate() {
            if cell == to && from <= time && label.paid & 1 << bit == 0 {
                pay(toll);
                label.paid |= 1 << bit;
            }
        }
        for number in before.inside.iter().map(|&number| number as usize).chain(beginning) {
            let (tube, toll) = self.tubes[number];
            match tube.is_exit(time, to) {
                Some(true) => pay(toll),
                Some(false) => label.inside.push(number as u32),
                None => {}
            }
        }
        label
    }

    /// What anybody pays for the step that ends at `time`.
    fn toll(&self, time: u64, [from, to]: Step) -> u64 {
        if self.closed.get(&to).is_some_and(|&closing| closing <= time) {
            return FORBIDDEN;
        }
        let shared = |what: Step| {
            time.checked_sub(1).and_then(|start| self.fares.shared.get(&(start, what))).copied()
        };
        let behind = if self.map.headway == 1 { [from.min(to), from.max(to)] } else { [from; 2] };
        let shared = [shared([to; 2]), if from == to { None } else { shared(behind) }];
        shared.into_iter().flatten().fold(0, u64::saturating_add)
    }

    /// Adds a label to those of its cell, unless one is as cheap even after it pays for the entries
    /// that only this one has paid for, and for the tubes that only this one has left.
    fn keep(&self, new: Label, labels: &mut SmallVec<[Label; 1]>) {
        let beats = |one: &Label, other: &Label| {
            let entries = ones(other.paid & !one.paid).map(|bit| self.entries[bit].2);
            let tubes = one.inside.iter().filter(|number| !other.inside.contains(number));
            let owed = entries.chain(tubes.map(|&number| self.tubes[number as usize].1));
            one.tolls <= other.tolls && owed.fold(one.tolls, u64::saturating_add) <= other.tolls
        };
        if !labels.iter().any(|old| beats(old, &new)) {
            labels.retain(|old| !beats(&new, old));
            labels.push(new);
        }
    }

    /// The price of the path that ends with `label`.
    fn in_all(&self, label: &Label, time: u64) -> u64 {
        let tubes = label.inside.iter().map(|&number| self.tubes[number as usize]);
        let passed = tubes.filter(|(tube, _)| tube.rests_out(time + 1, self.goal()));
        passed
            .map(|(_, toll)| toll)
            .chain([self.ending(time)])
            .fold(label.tolls, u64::saturating_add)
    }

    /// The price of arriving for good at `time`.
    fn ending(&self, time: u64) -> u64 {
        let next = self.endings.get(self.endings.partition_point(|ending| ending.0 < time));
        let own = if time > self.deadline { FORBIDDEN } else { time.saturating_mul(STEP_PRICE) };
        own.saturating_add(next.map_or(0, |ending| ending.1))
    }

    /// The least such price from `time` on.
    fn least_from(&self, time: u64) -> u64 {
        let next = self.endings.get(self.endings.partition_point(|ending| ending.0 < time));
        self.ending(time).min(next.map_or(FORBIDDEN, |ending| ending.2))
    }
}
