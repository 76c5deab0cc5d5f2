//! Groups, each searched alone. A plan for all agents is one for a group once the others are rubbed
//! out. So it costs as much as any group needs or, as a sum of costs, as much as all the groups and
//! the other agents need together.
//!
//! The search is Dijkstra's, over the cells of all members at once. It leaves out only what
//! [cannot come in under the bound](estimate).

mod estimate;
mod pairs;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use state_space::{BudgetedMap, BudgetedVec, Meter, Stop};

use self::estimate::Estimate;
use self::pairs::PairCosts;
use super::map::{Cell, Distances, FAR, Map};
use super::{Certified, CheckError, Result, require};
use crate::ghosts::certificate::Group;

/// Added to the cell of a member that has arrived for good, and pays for no more steps.
const RETIRED: Cell = 1 << 31;

/// The members that can get tables.
const PAIRED: usize = 32;

type Configuration = SmallVec<[Cell; 6]>;

pub fn check(map: &Map, groups: &[Group], meter: &mut Meter) -> Result<Certified> {
    map.check_agents(groups.iter().flat_map(|group| group.agents.iter().copied()))?;
    let mut is_alone = vec![true; map.starts.len()];
    let mut cost: u64 = 0;
    for (number, Group { agents, bound }) in groups.iter().enumerate() {
        let exits = map.exit_cost(agents.len());
        let bound = bound.map(|bound| bound.saturating_add(exits));
        let found = Search::new(map, agents, bound, meter)?.settle(meter)?;
        require!(
            found.is_none(),
            "group {number} has a plan that costs {}",
            found.unwrap_or(0).saturating_sub(exits)
        );
        let bound = bound.unwrap_or(0);
        cost = if map.adds_costs { cost.saturating_add(bound) } else { cost.max(bound) };
        agents.iter().for_each(|&agent| is_alone[agent] = false);
    }
    if groups.iter().any(|group| group.bound.is_none()) {
        return Ok(Certified::Unsolvable);
    }
    let adds_journeys = map.adds_costs && !map.is_anonymous;
    for agent in (0..is_alone.len()).filter(|&agent| adds_journeys && is_alone[agent]) {
        match map.flood_goal(agent, meter)?.to(map.starts[agent]) {
            FAR => return Ok(Certified::Unsolvable),
            journey => cost = cost.saturating_add(journey.into()),
        }
    }
    Ok(Certified::Bound(cost.saturating_sub(map.exit_cost(is_alone.len()))))
}

struct Search<'a> {
    map: &'a Map<'a>,
    agents: &'a [usize],
    distances: Vec<Distances>,
    /// Only a plan that costs less is sought.
    bound: u64,
    adds_costs: bool,
    /// For each member, the earlier members with which it has a table.
    pairs: Vec<Vec<(usize, PairCosts)>>,
    /// For each two of the first members, the later first, how often they have collided.
    collisions: [[u64; PAIRED]; PAIRED],
    /// For the goals of some retired members, each member's distances round them.
    detours: FxHashMap<Configuration, Vec<Distances>>,
}

impl<'a> Search<'a> {
    fn new(
        map: &'a Map,
        agents: &'a [usize],
        bound: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let distances = agents.iter().map(|&agent| map.flood_goal(agent, meter));
        let distances = distances.collect::<Result<_>>()?;
        let adds_costs = map.adds_costs && bound.is_some();
        let pairs = agents.iter().map(|_| Vec::new()).collect();
        let bound = bound.unwrap_or(u64::MAX);
        let collisions = [[0; PAIRED]; PAIRED];
        let detours = FxHashMap::default();
        Ok(Self { map, agents, distances, bound, adds_costs, pairs, collisions, detours })
    }

    /// Whenever the search has taken as long as the tables so far, it starts again with more, for
    /// the pairs that collide most. That changes its time, and not its answer.
    fn settle(&mut self, meter: &mut Meter) -> Result<Option<u64>> {
        let mut tables: u64 = 1;
        loop {
            let budget = meter.lend(tables.saturating_mul((self.map.cell_count() as u64).pow(2)));
            let attempt = &mut budget.meter();
            let found = self.run(attempt);
            meter.spend(attempt.spent())?;
            if found != Err(CheckError::Stopped(Stop::Work)) {
                return found;
            }
            let pairs =
                (0..self.agents.len().min(PAIRED)).flat_map(|b| (0..b).map(move |a| [a, b]));
            let mut pairs =
                Vec::from_iter(pairs.filter(|&[a, b]| self.pairs[b].iter().all(|it| it.0 != a)));
            pairs.sort_by_key(|&[a, b]| Reverse(self.collisions[b][a]));
            let room = meter.budget().memory_left() / 16 / self.map.cell_count().pow(2);
            for &[a, b] in pairs.iter().take(room.min(tables as usize)) {
                let goals = [a, b].map(|member| self.map.goals[self.agents[member]]);
                self.pairs[b].push((
                    a,
                    PairCosts::new(self.map, goals, self.adds_costs, self.bound, meter)?,
                ));
            }
            tables = if pairs.len() as u64 <= tables || room == 0 { u64::MAX } else { 2 * tables };
        }
    }

    /// The cost of a plan under the bound, if there is one.
    fn run(&mut self, meter: &mut Meter) -> Result<Option<u64>> {
        let budget = meter.budget();
        let start: Configuration =
            self.agents.iter().map(|&agent| self.map.starts[agent]).collect();
        let spilled = if start.spilled() { 2 * (size_of_val(&start[..]) + 16) } else { 0 };
        let mut held = budget.reserve(0)?;
        let mut costs = BudgetedMap::new(budget);
        costs.insert(start.clone(), 0)?;
        let mut open = BTreeMap::from([(0, BudgetedVec::collect(budget, [start])?)]);
        while let Some((cost, configurations)) = open.pop_first().filter(|it| it.0 < self.bound) {
            for before in &configurations {
                if costs.get(before) != Some(&cost)
                    || self.detours(before, meter)?.is_none_or(|rest| cost + rest >= self.bound)
                {
                    continue;
                } else if (0..before.len()).all(|member| self.distance(member, before[member]) == 0)
                {
                    return Ok(Some(cost));
                }
                self.for_each_step(before, cost, meter, |after, cost| {
                    if costs.get(after).is_none_or(|&known| cost < known) {
                        held.resize(held.bytes() + spilled)?;
                        costs.insert(Configuration::from_slice(after), cost)?;
                        let equals = open.entry(cost).or_insert_with(|| BudgetedVec::new(budget));
                        equals.push(Configuration::from_slice(after))?;
                    }
                    Ok(())
                })?;
            }
        }
        Ok(None)
    }

    fn distance(&self, member: usize, cell: Cell) -> u64 {
        self.distances[member].to(cell & !RETIRED).into()
    }

    /// Counts through the members' choices as an odometer does, and visits each step that they
    /// allow with the cost after it.
    fn for_each_step(
        &mut self,
        before: &[Cell],
        cost: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(&[Cell], u64) -> Result,
    ) -> Result {
        let count = before.len();
        let mut after = Configuration::from_slice(before);
        let mut tried = SmallVec::<[usize; 16]>::from_elem(0, count + 1);
        let alone =
            cost + (0..count).map(|member| self.distance(member, before[member])).sum::<u64>();
        let mut estimates = SmallVec::<[_; 16]>::from_elem(Estimate::alone(alone), count + 1);
        let mut member = 0;
        loop {
            if member == count {
                let paying = after.iter().filter(|&&cell| cell < RETIRED).count() as u64;
                visit(&after, cost + if self.adds_costs { paying } else { 1 })?;
            } else if let Some(choice) = self.choice(member, before[member], tried[member]) {
                meter.spend(1 + member as u64 / 8)?;
                tried[member] += 1;
                after[member] = choice;
                let step = |who: usize| [before[who] & !RETIRED, after[who] & !RETIRED];
                if let Some(other) =
                    (0..member).find(|&it| self.map.collide(step(member), step(it)))
                {
                    if member < PAIRED {
                        self.collisions[member][other] += 1;
                    }
                } else if let Some(estimate) =
                    self.estimate(estimates[member], cost, before[member], &after[..=member])
                {
                    member += 1;
                    estimates[member] = estimate;
                }
                continue;
            }
            tried[member] = 0;
            let Some(previous) = member.checked_sub(1) else { return Ok(()) };
            member = previous;
        }
    }

    /// What `member` may do on `cell`: any move, and last, on its goal, to retire.
    fn choice(&self, member: usize, cell: Cell, index: usize) -> Option<Cell> {
        let moves = if cell < RETIRED { self.map.moves(cell) } else { &[] };
        let retires = self.adds_costs && index == moves.len() && self.distance(member, cell) == 0;
        moves.get(index).copied().or(retires.then_some(cell | RETIRED))
    }
}
