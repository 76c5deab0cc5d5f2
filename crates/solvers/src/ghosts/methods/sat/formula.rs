//! The clauses that say: these agents have a plan that meets this deadline.
//!
//! A variable says that an agent is on a cell at a time. A solution may have an agent on several
//! cells at once, as forbidding that only slows the solver; any path through them will do.
//!
//! The variables are numbered as in a certificate, whose checker writes these clauses again.

use std::iter;

use batsat::Lit;
use state_space::{BudgetedVec, Meter, Result};

use super::solver::Solver;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Claim, Crowd, Plan};
use crate::ghosts::witness::{self, Witness};
use crate::ghosts::work;

/// A cell that an agent can be on at a time, and still meet the deadline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MddNode {
    time: u32,
    cell: u32,
    agent: u32,
}

pub(super) struct Formula<'a> {
    crowd: &'a Crowd<'a>,
    pub deadline: u32,
    pub agents: &'a [usize],
    pub solver: Solver,
    /// In rising order, each with its variable.
    nodes: BudgetedVec<(MddNode, Lit)>,
}

impl<'a> Formula<'a> {
    /// The formula for as many agents as have `room` nodes together, those with the least time to
    /// spare first. No agent may be too far from its goal to arrive.
    pub fn new(crowd: &'a Crowd, deadline: u32, room: usize, meter: &mut Meter) -> Result<Self> {
        let (mut nodes, count) = nodes(crowd, deadline, room, meter)?;
        nodes.sort_unstable();
        let mut formula = Self {
            crowd,
            deadline,
            agents: &crowd.farthest_first[..count],
            solver: Solver::new(
                meter.budget(),
                witness::budget_for_long_argument(crowd.instance, meter.budget()),
            )?,
            nodes: BudgetedVec::with_capacity(meter.budget(), nodes.len())?,
        };
        for &node in nodes.iter() {
            formula.nodes.push((node, formula.solver.variable(meter)?))?;
        }
        for time in 0..=deadline {
            formula.link_paths(time, meter)?;
            formula.forbid_sharing(time, meter)?;
            formula.forbid_exchanges(time, meter)?;
        }
        Ok(formula)
    }

    /// Whether the formula would have all the agents.
    pub fn fits(crowd: &Crowd, deadline: u32, room: usize, meter: &mut Meter) -> Result<bool> {
        Ok(nodes(crowd, deadline, room, meter)?.1 == crowd.len())
    }

    /// Every agent starts and arrives, and wherever it is it has come from a cell and goes to one.
    fn link_paths(&mut self, time: u32, meter: &mut Meter) -> Result {
        for &(node, here) in during(&self.nodes, time, 1) {
            meter.spend(work::lookups(self.crowd.graph.moves(node.cell).count()))?;
            for other in [time.checked_sub(1), (time < self.deadline).then_some(time + 1)] {
                match other {
                    Some(other) => {
                        let ways = around(self.crowd, &self.nodes, node, other);
                        self.solver.at_least_one(ways.map(|way| way.1).chain([!here]), meter)?;
                    }
                    None => self.solver.at_least_one([here], meter)?,
                }
            }
        }
        Ok(())
    }

    /// At most one agent is on a cell within the headway that begins at `time`.
    fn forbid_sharing(&mut self, time: u32, meter: &mut Meter) -> Result {
        let nodes = during(&self.nodes, time, self.crowd.graph.rules.headway() as u32);
        let mut nodes = BudgetedVec::collect(meter.budget(), nodes.iter().copied())?;
        nodes.sort_by_key(|(node, _)| (node.cell, node.agent));
        for on_cell in nodes.chunk_by(|one, other| one.0.cell == other.0.cell) {
            let mut visitors = Vec::new();
            for visits in on_cell.chunk_by(|one, other| one.0.agent == other.0.agent) {
                if let [(_, only)] = *visits {
                    visitors.push(only);
                    continue;
                }
                let any = self.solver.variable(meter)?;
                for &(_, visit) in visits {
                    self.solver.at_least_one([!visit, any], meter)?;
                }
                visitors.push(any);
            }
            self.solver.at_most_one(visitors, meter)?;
        }
        Ok(())
    }

    /// An edge is crossed one way only in the step after `time`: a variable says which.
    fn forbid_exchanges(&mut self, time: u32, meter: &mut Meter) -> Result {
        let rules = self.crowd.graph.rules;
        let mut moves = BudgetedVec::new(meter.budget());
        for &(from, before) in during(&self.nodes, time, 1) {
            for (to, after) in around(self.crowd, &self.nodes, from, time + 1) {
                if let Some(Claim::Edge(edge)) = rules.left_behind([from.cell, to.cell]) {
                    moves.push((edge, from.cell < to.cell, [before, after]))?;
                }
            }
        }
        moves.sort_unstable();
        for crossings in moves.chunk_by(|one, other| one.0 == other.0) {
            if crossings.iter().all(|crossing| crossing.1 == crossings[0].1) {
                continue;
            }
            let rising = self.solver.variable(meter)?;
            for &(_, rises, [before, after]) in crossings {
                let way = if rises { rising } else { !rising };
                self.solver.at_least_one([!before, !after, way], meter)?;
            }
        }
        Ok(())
    }

    /// The steps by which `agent` is late, as a [number](Solver::number). Off its goal at some time,
    /// it arrives no sooner than its distance later.
    pub fn count_delay(&mut self, agent: usize, meter: &mut Meter) -> Result<Vec<Lit>> {
        let journey = self.crowd.journey(agent);
        let exceeds = self.solver.number(self.deadline as usize - journey, meter)?;
        meter.spend(work::scans(self.nodes.len()))?;
        for &(node, here) in self.nodes.iter().filter(|(node, _)| node.agent as usize == agent) {
            let distance = self.crowd.distance(agent, node.cell);
            let delay = node.time as usize + distance - journey;
            if distance > 0 && delay > 0 {
                self.solver.at_least_one([!here, exceeds[delay - 1]], meter)?;
            }
        }
        Ok(exceeds)
    }

    /// The witness of `bound`, once there is no solution. `argument` is given the learnt clauses.
    pub fn into_witness(
        mut self,
        bound: u64,
        argument: impl FnOnce(Vec<Vec<i32>>) -> Argument,
    ) -> Witness {
        let (clauses, memory) = self.solver.take_log().unzip();
        let argument = |_| argument(clauses.unwrap_or_default());
        Witness::of_bound(self.crowd.instance, bound, argument).holding(memory)
    }

    /// The plan in the solution that was found, if the formula has all the agents.
    pub fn plan(&self, meter: &Meter) -> Result<Plan> {
        let path = |(agent, &cell): (usize, &u32)| {
            let next = |&node: &MddNode| {
                let ways = around(self.crowd, &self.nodes, node, node.time + 1);
                let ways = ways.filter(|way| self.solver.holds(way.1)).map(|way| way.0);
                ways.min_by_key(|way| self.crowd.distance(agent, way.cell))
            };
            let start = MddNode { time: 0, cell, agent: agent as u32 };
            iter::successors(Some(start), next).map(|node| node.cell).collect()
        };
        let paths = self.crowd.graph.starts.iter().enumerate().map(path);
        Plan::new(paths, self.deadline as usize, meter.budget())
    }
}

/// The nodes of as many agents as have `room`, and the number of those.
fn nodes(
    crowd: &Crowd,
    deadline: u32,
    room: usize,
    meter: &mut Meter,
) -> Result<(BudgetedVec<MddNode>, usize)> {
    let mut nodes = BudgetedVec::new(meter.budget());
    for (count, &agent) in crowd.farthest_first.iter().enumerate() {
        if !add_nodes(crowd, agent, deadline, room, &mut nodes, meter)? {
            return Ok((nodes, count));
        }
    }
    Ok((nodes, crowd.len()))
}

/// Adds the nodes of `agent`, unless that would make more than `room`.
fn add_nodes(
    crowd: &Crowd,
    agent: usize,
    deadline: u32,
    room: usize,
    nodes: &mut BudgetedVec<MddNode>,
    meter: &mut Meter,
) -> Result<bool> {
    let before = nodes.len();
    let mut cells = BudgetedVec::collect(meter.budget(), [crowd.graph.starts[agent]])?;
    for time in 0..=deadline {
        meter.spend(cells.len() as u64)?;
        let layer = nodes.len();
        cells.sort_unstable();
        let distinct = cells.chunk_by(u32::eq).map(|same| same[0]);
        nodes.extend(distinct.map(|cell| MddNode { time, cell, agent: agent as u32 }))?;
        if nodes.len() > room {
            nodes.truncate(before);
            return Ok(false);
        }
        let next = nodes[layer..].iter().flat_map(|node| crowd.graph.moves(node.cell));
        cells.clear();
        cells.extend(
            next.filter(|&cell| crowd.distance(agent, cell) < (deadline - time) as usize),
        )?;
    }
    Ok(true)
}

/// The nodes of so many `times`, from `first` on.
fn during(nodes: &[(MddNode, Lit)], first: u32, times: u32) -> &[(MddNode, Lit)] {
    let [start, end] =
        [first, first + times].map(|time| nodes.partition_point(|(node, _)| node.time < time));
    &nodes[start..end]
}

/// The nodes of the same agent at `time` that are within a step of `node`.
fn around(
    crowd: &Crowd,
    nodes: &[(MddNode, Lit)],
    node: MddNode,
    time: u32,
) -> impl Iterator<Item = (MddNode, Lit)> {
    let graph = crowd.graph;
    let beside =
        if time > node.time { graph.successors(node.cell) } else { graph.predecessors(node.cell) };
    beside.iter().copied().chain([node.cell]).filter_map(move |cell| {
        let found = nodes.binary_search_by_key(&MddNode { time, cell, ..node }, |&(node, _)| node);
        found.ok().map(|index| nodes[index])
    })
}
