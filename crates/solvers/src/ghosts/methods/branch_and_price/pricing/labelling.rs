//! One agent's cheapest path, where it pays for its time and for the tolls on its way.
//!
//! The price to beat is known, and is seldom beaten by much. So A* would expand every state under
//! that price anyway, and labelling one time after another does the same with no queue and no hashing.

use state_space::{Budget, BudgetedVec, Meter, Result};

use super::arrivals::Arrivals;
use super::avoidance::AvoidanceTable;
use super::booths::{BoothMap, Booths};
use super::label::{Label, NONE, at_stake};
use super::tolls::{ENDING_ON, FORBIDDEN, Tolls};
use crate::ghosts::model::{Crowd, DistanceTable};
use crate::ghosts::work;
use crate::ones;

/// What the search keeps for a cell.
#[derive(Clone, Copy)]
struct Site {
    /// Its latest label, if that is of the time being built.
    label: u32,
    /// The time from which it is the goal of an agent that has arrived.
    closing: u32,
}

/// The memory that one search hands on to the next.
pub(super) struct LabelScratch {
    sites: BudgetedVec<Site>,
    booths: BoothMap,
    labels: BudgetedVec<Label>,
}

pub(super) struct Priced {
    pub path: Vec<u32>,
    pub price: u64,
}

impl LabelScratch {
    pub fn new(crowd: &Crowd, budget: &Budget) -> Result<Self> {
        let site = Site { label: NONE, closing: u32::MAX };
        let sites = BudgetedVec::filled(budget, crowd.graph.cell_count(), site)?;
        let booths = BoothMap::new(crowd.graph, budget)?;
        Ok(Self { sites, booths, labels: BudgetedVec::new(budget) })
    }

    /// The cheapest path of `agent`, if its price is under `limit`.
    pub fn cheapest(
        &mut self,
        crowd: &Crowd,
        agent: usize,
        tolls: &Tolls,
        avoidance: &AvoidanceTable,
        limit: u64,
        meter: &mut Meter,
    ) -> Result<Option<Priced>> {
        let arrivals = Arrivals::new(&tolls.own[agent]);
        if arrivals.least_from(crowd.journey(agent)) >= limit {
            return Ok(None);
        }
        let Self { sites, booths, labels } = self;
        let closed = tolls.closed.iter().filter(|&&(owner, _)| owner != agent);
        let closed = closed.map(|&(owner, from)| (crowd.graph.goals[owner] as usize, from as u32));
        closed.clone().for_each(|(goal, from)| sites[goal].closing = sites[goal].closing.min(from));
        labels.clear();
        let mut search = Labelling {
            crowd,
            agent,
            distances: crowd.table(agent),
            sites,
            booths: Booths::new(booths, crowd.graph, tolls, agent),
            labels,
            layer: 0,
            arrivals,
            avoidance,
            limit: limit.min(FORBIDDEN),
            best: None,
            compared: 0,
        };
        let found = search.run(meter).map(|()| search.into_path());
        closed.for_each(|(goal, _)| sites[goal].closing = u32::MAX);
        found
    }
}

struct Labelling<'s> {
    crowd: &'s Crowd<'s>,
    agent: usize,
    distances: &'s DistanceTable,
    sites: &'s mut [Site],
    booths: Booths<'s>,
    labels: &'s mut BudgetedVec<Label>,
    /// Where the labels of the time being built begin.
    layer: usize,
    arrivals: Arrivals,
    avoidance: &'s AvoidanceTable,
    /// No path of this price or more is wanted.
    limit: u64,
    /// The last label of the best path, with the price of its arrival added.
    best: Option<Label>,
    /// The pairs of labels that were compared since the work was last paid for.
    compared: usize,
}

impl Labelling<'_> {
    fn run(&mut self, meter: &mut Meter) -> Result {
        self.booths.lay(0)?;
        let cell = self.crowd.graph.starts[self.agent];
        let pending = self.booths.target_bits() | self.booths.beginning;
        let start = Label { price: 0, pending, meetings: 0, cell, parent: NONE, sibling: NONE };
        self.reach(start, 0, true)?;
        let mut time = 0;
        while self.layer < self.labels.len() {
            let layer = self.layer..self.labels.len();
            self.layer = layer.end;
            let booths = self.booths.lay(time + 1)?;
            let touched = booths + std::mem::take(&mut self.compared);
            meter.spend(work::touches(3 * layer.len() + touched))?;
            layer.into_iter().try_for_each(|index| self.expand(index, time))?;
            time += 1;
        }
        Ok(())
    }

    /// Takes each step from a label.
    #[inline(always)]
    fn expand(&mut self, index: usize, time: usize) -> Result {
        let mut label = Label { parent: index as u32, ..self.labels[index] };
        label.meetings += self.avoidance.at(time, label.cell);
        label.pending |= self.out_of_reach(&label, time) | self.booths.beginning;
        let tolls = self.booths.map.at(label.cell).tolls;
        for (&cell, kind) in self.crowd.graph.successors(label.cell).iter().zip(1..) {
            let further = || self.booths.map.further(label.cell, kind);
            let price =
                label.price + u64::from(tolls.get(kind as usize).copied().unwrap_or_else(further));
            self.reach(Label { price, cell, ..label }, time + 1, true)?;
        }
        self.reach(label, time + 1, false)
    }

    /// The goals that a label has paid for and cannot return to under the limit. To forget them
    /// lets more labels merge, and overcharges only paths that are not wanted.
    #[inline(always)]
    fn out_of_reach(&self, label: &Label, time: usize) -> u64 {
        let is_too_far = |&bit: &usize| {
            let owner = self.booths.targets[bit].owner;
            let onwards = self.distances.get(self.crowd.graph.goals[owner]) as usize;
            let arrival = time + self.crowd.distance(owner, label.cell) + onwards;
            label.price + self.arrivals.least_from(arrival) >= self.limit
        };
        let paid = self.booths.target_bits() & !label.pending;
        ones(paid).filter(is_too_far).fold(0, |bits, bit| bits | 1 << bit)
    }

    /// Charges a label for its cell, and keeps it if it may still lead under the limit.
    #[inline(always)]
    fn reach(&mut self, mut label: Label, time: usize, moved: bool) -> Result {
        let distance = self.distances.get(label.cell) as usize;
        let to_come = self.arrivals.least_from(time + distance);
        if label.price + to_come >= self.limit {
            return Ok(());
        }
        let booth = self.booths.map.at(label.cell);
        label.price += u64::from(booth.tolls[ENDING_ON]);
        label.price += at_stake(label.pending & booth.exits, &self.booths.stakes);
        label.pending &= (booth.inside | self.booths.target_bits()) & !booth.exits;
        if label.price + to_come >= self.limit
            || self.sites[label.cell as usize].closing as usize <= time
            || self.booths.appointments.iter().any(|it| (it.cell == label.cell) != it.is_on)
        {
            return Ok(());
        }
        if distance == 0 && moved {
            self.arrive(label, time);
        }
        self.keep(label)
    }

    fn arrive(&mut self, mut label: Label, time: usize) {
        label.price += self.arrivals.at(time);
        for &(bit, tube) in &self.booths.tubes {
            if label.pending >> bit & 1 == 1 && tube.leads_out(time + 1, &[label.cell]) {
                label.price += self.booths.stakes[bit];
            }
        }
        if label.price < self.limit && self.best.is_none_or(|best| label.rank() < best.rank()) {
            (self.limit, self.best) = (label.price + 1, Some(label));
        }
    }

    /// Adds a label to the layer, unless one of the same cell is as good.
    #[inline(always)]
    fn keep(&mut self, mut label: Label) -> Result {
        let latest = self.sites[label.cell as usize].label;
        let is_current = latest as usize >= self.layer
            && self.labels.get(latest as usize).is_some_and(|other| other.cell == label.cell);
        label.sibling = if is_current { latest } else { NONE };
        let mut index = label.sibling;
        while let Some(other) = self.labels.get_mut(index as usize) {
            self.compared += 1;
            if other.dominates(&label, &self.booths.stakes) {
                return Ok(());
            }
            if label.dominates(other, &self.booths.stakes) {
                *other = Label { sibling: other.sibling, ..label };
                return Ok(());
            }
            index = other.sibling;
        }
        self.sites[label.cell as usize].label = self.labels.len() as u32;
        self.labels.push(label)
    }

    fn into_path(self) -> Option<Priced> {
        let best = self.best?;
        let labels = std::iter::successors(Some(&best), |at| self.labels.get(at.parent as usize));
        let mut path: Vec<_> = labels.map(|label| label.cell).collect();
        path.reverse();
        Some(Priced { path, price: best.price })
    }
}
