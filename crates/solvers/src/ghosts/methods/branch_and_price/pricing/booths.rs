//! One agent's tolls in one step, laid out on the cells where they are paid.

use smallvec::SmallVec;
use state_space::{Budget, BudgetedMap, BudgetedVec, Result};

use super::label::Stakes;
use super::tolls::{AgentTolls, Appointment, TargetConflict, Tolls, TubeToll};
use crate::ghosts::methods::branch_and_price::tube::Tube;
use crate::ghosts::model::Graph;

/// The most bits of a label that go to goal cuts. To leave out a price can only lower the bound.
const MOST_TARGETS: usize = 32;

/// What a cell charges.
#[derive(Clone, Copy, Default)]
pub(super) struct Booth {
    /// Its first tolls, which on a grid are all.
    pub tolls: [u32; 5],
    cell: u32,
    /// The tubes that the cell is in, as bits.
    pub inside: u64,
    /// The cuts that are paid for here, if they are pending.
    pub exits: u64,
}

/// Few cells have a booth. The others share the first, which charges nothing.
pub(super) struct BoothMap {
    numbers: BudgetedVec<u32>,
    booths: BudgetedVec<Booth>,
    /// The further tolls of a cell, by their numbers.
    further: BudgetedMap<(u32, u32), u32>,
}

impl BoothMap {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        let numbers = BudgetedVec::filled(budget, graph.cell_count(), 0)?;
        Ok(Self {
            numbers,
            booths: BudgetedVec::filled(budget, 1, Booth::default())?,
            further: BudgetedMap::new(budget),
        })
    }

    pub fn at(&self, cell: u32) -> &Booth {
        &self.booths[self.numbers[cell as usize] as usize]
    }

    pub fn further(&self, cell: u32, kind: u32) -> u32 {
        self.further.get(&(cell, kind)).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn open(&mut self, cell: u32) -> Result<&mut Booth> {
        let number = &mut self.numbers[cell as usize];
        if *number == 0 {
            self.booths.push(Booth { cell, ..Booth::default() })?;
            *number = self.booths.len() as u32 - 1;
        }
        Ok(&mut self.booths[*number as usize])
    }

    fn clear(&mut self) {
        self.booths[1..].iter().for_each(|booth| self.numbers[booth.cell as usize] = 0);
        self.booths.truncate(1);
        if !self.further.is_empty() {
            self.further.clear();
        }
    }
}

/// Goes through one agent's tolls in order of time.
pub(super) struct Booths<'s> {
    pub map: &'s mut BoothMap,
    graph: &'s Graph,
    tolls: &'s Tolls,
    /// They have the lowest bits.
    pub targets: &'s [TargetConflict],
    pub stakes: Stakes,
    /// The tubes that have begun and not ended, each with its bit, which is then free for another.
    pub tubes: SmallVec<[(usize, &'s Tube); 16]>,
    /// The bits of those that begin now, and the bits that are free.
    pub beginning: u64,
    free: u64,
    /// Those of this time.
    pub appointments: &'s [Appointment],
    later_appointments: &'s [Appointment],
    later_tubes: &'s [TubeToll],
}

impl<'s> Booths<'s> {
    pub fn new(map: &'s mut BoothMap, graph: &'s Graph, tolls: &'s Tolls, agent: usize) -> Self {
        let AgentTolls { appointments, tubes, targets, .. } = &tolls.own[agent];
        let targets = &targets[..targets.len().min(MOST_TARGETS)];
        Self {
            map,
            graph,
            tolls,
            targets,
            stakes: std::array::from_fn(|bit| targets.get(bit).map_or(0, |it| it.price)),
            tubes: SmallVec::new(),
            beginning: 0,
            free: u64::MAX << targets.len(),
            appointments: &[],
            later_appointments: appointments,
            later_tubes: tubes,
        }
    }

    /// The bits of the goal cuts.
    pub fn target_bits(&self) -> u64 {
        !(u64::MAX << self.targets.len())
    }

    /// Lays out the step that ends at `time`, which is the next. It gives the number of booths.
    pub fn lay(&mut self, time: usize) -> Result<usize> {
        self.map.clear();
        self.appointments = take_while(&mut self.later_appointments, |it| it.time == time);
        for toll in self.tolls.shared.get(time).map_or(&[][..], Vec::as_slice) {
            let sum = match toll.kind as usize {
                kind @ ..5 => &mut self.map.open(toll.cell)?.tolls[kind],
                _ => self.map.further.get_or_insert_with((toll.cell, toll.kind), || 0)?,
            };
            *sum = sum.saturating_add(toll.price);
        }
        for (bit, target) in self.targets.iter().enumerate().filter(|it| it.1.from <= time) {
            self.map.open(self.graph.goals[target.owner])?.exits |= 1 << bit;
        }
        self.change_tubes(time);
        for &(bit, tube) in &self.tubes {
            for node in tube.layer(time) {
                let booth = self.map.open(node.cell())?;
                booth.inside |= 1 << bit;
                booth.exits |= u64::from(node.is_exit()) << bit;
            }
        }
        Ok(self.map.booths.len())
    }

    fn change_tubes(&mut self, time: usize) {
        self.tubes.retain(|&mut (bit, tube)| {
            self.free |= u64::from(tube.end() <= time) << bit;
            tube.end() > time
        });
        self.beginning = 0;
        for toll in take_while(&mut self.later_tubes, |toll| toll.tube().start == time) {
            // With no bit free, the price is left out.
            let Some(bit) = crate::ones(self.free).next() else { break };
            self.free ^= 1 << bit;
            self.beginning |= 1 << bit;
            self.stakes[bit] = toll.price;
            self.tubes.push((bit, toll.tube()));
        }
    }
}

/// Splits off the first items of `rest` that are `wanted`.
fn take_while<'l, T>(rest: &mut &'l [T], wanted: impl Fn(&T) -> bool) -> &'l [T] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|&item| wanted(item)).count());
    taken
}
