//! The router for all but the largest roadmaps: the [sweep](super::sweep)'s dynamic programme, over
//! just those cells and times from which the end of a leg is in reach.

use std::ops::Range;

use state_space::{Budget, BudgetedVec, Meter, Result};

use super::reservations::{Vertex, heading_from};
use super::{Reroute, astar, congestion};
use crate::Random;
use crate::ghosts::model::Crowd;
use crate::ghosts::work;

/// The most states of a leg. For more, A* is the better router.
const MOST_STATES: usize = 1 << 17;

const CLOSED: u16 = u16::MAX;
const NONE: u32 = u32::MAX;

/// A cell that the leg can pass, from one step to another.
struct Site {
    cell: u32,
    steps: Range<usize>,
    edges: Range<usize>,
}

/// Four edges from a site: the sites that they lead to, and the headings of those who would come
/// the other way.
type Edges = ([u32; 4], [u16; 4]);

pub(super) struct Layers {
    /// For each cell, and then for each time: its congestion, and the headings that must pay it.
    congestion: BudgetedVec<[u16; 2]>,
    times: usize,
    /// For each cell, the number of its site.
    numbers: BudgetedVec<u32>,
    /// In the order of their first steps.
    sites: BudgetedVec<Site>,
    edges: BudgetedVec<Edges>,
    queue: BudgetedVec<u32>,
    /// For each step and site, the least cost of getting there, before its own congestion. A last
    /// site takes the edges that lead nowhere.
    costs: BudgetedVec<u16>,
}

impl Layers {
    pub fn new(cells: usize, times: usize, budget: &Budget) -> Result<Self> {
        Ok(Self {
            congestion: BudgetedVec::filled(budget, cells * times, [0; 2])?,
            times,
            numbers: BudgetedVec::filled(budget, cells, NONE)?,
            sites: BudgetedVec::new(budget),
            edges: BudgetedVec::new(budget),
            queue: BudgetedVec::new(budget),
            costs: BudgetedVec::new(budget),
        })
    }

    pub fn set(&mut self, Vertex { time, cell }: Vertex, congestion: u16, headings: u16) {
        self.congestion[cell as usize * self.times + time as usize] = [congestion, headings];
    }

    /// Gives a leg its cheapest way, unless it has too many states, and says whether it has.
    pub fn route(
        &mut self,
        crowd: &Crowd,
        leg: &mut Reroute,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let steps = leg.cells.len() - 1;
        self.survey(crowd, leg)?;
        meter.spend(work::touches(2 * self.sites.len() + crowd.graph.forward().longest))?;
        let states: usize = self.sites.iter().map(|site| site.steps.len()).sum();
        if states > MOST_STATES {
            return Ok(false);
        }
        self.link(crowd)?;
        let width = self.sites.len() + 1;
        self.costs.clear();
        self.costs.resize(width * (steps + 1), CLOSED)?;
        self.costs[0] = 0;
        let (mut waiting, mut active) = ((0_u32..).zip(self.sites.iter()).peekable(), Vec::new());
        for step in 0..steps {
            while let Some((number, site)) = waiting.next_if(|(_, site)| site.steps.start <= step) {
                active.extend((!site.steps.is_empty()).then_some(number));
            }
            let (now, next) = self.costs[width * step..].split_at_mut(width);
            active.retain(|&number| {
                let site = &self.sites[number as usize];
                let place = site.cell as usize * self.times + leg.departure + step;
                let ([own, _], [due, headings]) =
                    (self.congestion[place], self.congestion[place + 1]);
                let cost = now[number as usize].saturating_add(own);
                next[number as usize] = cost.min(next[number as usize]);
                let (free, opposed) = (
                    cost.saturating_add(congestion::MOVE),
                    cost.saturating_add(congestion::MOVE + due),
                );
                for (ends, oncoming) in &self.edges[site.edges.clone()] {
                    for (&end, oncoming) in ends.iter().zip(oncoming) {
                        let cost = if headings & oncoming == 0 { free } else { opposed };
                        next[end as usize] = cost.min(next[end as usize]);
                    }
                }
                step + 1 < site.steps.end
            });
        }
        self.trace(crowd, leg, random);
        let edges = self.sites.iter().map(|site| site.steps.len() * site.edges.len());
        meter.spend(work::touches(edges.sum())).map(|()| true)
    }

    /// Finds the sites by a search from the start of the leg, and their last steps by one from its end.
    fn survey(&mut self, crowd: &Crowd, leg: &Reroute) -> Result {
        let Self { numbers, sites, queue, .. } = self;
        let steps = leg.cells.len() - 1;
        let remaining = astar::estimate(crowd, leg.agent, leg.cells[steps]);
        sites.iter().for_each(|site| numbers[site.cell as usize] = NONE);
        sites.clear();
        sites.push(Site { cell: leg.cells[0], steps: 0..0, edges: 0..0 })?;
        numbers[leg.cells[0] as usize] = 0;
        let mut done = 0;
        while let Some(site) = sites.get(done) {
            let first = site.steps.start + 1;
            for &cell in crowd.graph.successors(site.cell) {
                if numbers[cell as usize] == NONE && first + remaining(cell) <= steps {
                    sites.push(Site { cell, steps: first..0, edges: 0..0 })?;
                    numbers[cell as usize] = sites.len() as u32 - 1;
                }
            }
            done += 1;
        }
        queue.clear();
        queue.push(numbers[leg.cells[steps] as usize])?;
        sites[queue[0] as usize].steps.end = steps + 1;
        let mut done = 0;
        while let Some(&number) = queue.get(done) {
            let (cell, end) = (sites[number as usize].cell, sites[number as usize].steps.end - 1);
            for number in crowd.graph.predecessors(cell).iter().map(|&it| numbers[it as usize]) {
                if let Some(Site { steps, .. }) = sites.get_mut(number as usize)
                    && steps.end == 0
                    && steps.start < end
                {
                    steps.end = end;
                    queue.push(number)?;
                }
            }
            done += 1;
        }
        Ok(())
    }

    fn link(&mut self, crowd: &Crowd) -> Result {
        let nowhere = self.sites.len() as u32;
        self.edges.clear();
        for site in self.sites.iter_mut().filter(|site| !site.steps.is_empty()) {
            let first = self.edges.len();
            for (chunk, cells) in crowd.graph.successors(site.cell).chunks(4).enumerate() {
                let mut edges = ([nowhere; 4], [0; 4]);
                for (side, &cell) in cells.iter().enumerate() {
                    edges.0[side] = self.numbers[cell as usize].min(nowhere);
                    edges.1[side] = heading_from(4 * chunk + side);
                }
                self.edges.push(edges)?;
            }
            site.edges = first..self.edges.len();
        }
        Ok(())
    }

    /// Writes the cheapest way, if there is one. It waits as late as it can, and breaks other ties
    /// at random.
    fn trace(&self, crowd: &Crowd, leg: &mut Reroute, random: &mut Random) {
        let width = self.sites.len() + 1;
        let before = |step: usize, cell: u32| {
            let number = self.numbers[cell as usize] as usize;
            self.sites
                .get(number)
                .filter(|site| site.steps.contains(&step))
                .map(|_| self.costs[width * step + number])
        };
        let at = |step: usize, cell: u32| {
            self.congestion[cell as usize * self.times + leg.departure + step]
        };
        for step in (1..leg.cells.len()).rev() {
            let to = leg.cells[step];
            let Some(cost) = before(step, to).filter(|&cost| cost < CLOSED) else { return };
            let leads_here = |&from: &u32| {
                let [due, headings] = at(step, from);
                let side = crowd.graph.successors(from).binary_search(&to);
                let toll = side.map_or(0, |side| {
                    congestion::MOVE + if headings & heading_from(side) == 0 { 0 } else { due }
                });
                before(step - 1, from)
                    .is_some_and(|it| it.saturating_add(at(step - 1, from)[0] + toll) == cost)
            };
            let origins = crowd.graph.predecessors(to);
            let (first, rest) = origins.split_at(random.bits() as usize % origins.len().max(1));
            let mut origins = [to].into_iter().chain(rest.iter().chain(first).copied());
            leg.cells[step - 1] =
                origins.find(leads_here).expect("each cost has come from somewhere");
        }
    }
}
