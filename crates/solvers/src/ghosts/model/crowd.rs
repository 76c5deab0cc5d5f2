//! The agents of an instance, each with its distances at hand.

use std::cmp::Reverse;
use std::iter;
use std::ops::Range;
use std::sync::OnceLock;

use state_space::{Meter, Result};

use super::{Bounds, Chokepoint, DistanceTable, Distances, Graph, Lattice, Plan, chokepoints};
use crate::ghosts::{Instance, Objective};

/// What the many-agent methods share. Every goal is in its agent's reach.
#[derive(Clone)]
pub struct Crowd<'a> {
    pub instance: &'a Instance,
    /// What a plan costs: the instance's, unless any plan will do.
    pub objective: Objective,
    /// Whether the first plan will end the search.
    pub takes_any_plan: bool,
    pub graph: &'a Graph,
    pub lattice: Option<Lattice<'a>>,
    pub distances: &'a Distances<'a>,
    tables: Vec<&'a DistanceTable>,
    /// The agents, those with the longest journeys first.
    pub farthest_first: Vec<usize>,
    chokepoints: OnceLock<Vec<Chokepoint>>,
}

impl<'a> Crowd<'a> {
    /// Builds the tables that are still missing.
    pub fn new(distances: &'a Distances<'a>, meter: &mut Meter) -> Result<Self> {
        let Distances { instance, graph, .. } = *distances;
        let mut farthest_first: Vec<_> = (0..graph.agent_count()).collect();
        let tables = (0..graph.agent_count()).map(|agent| distances.table(agent, meter));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        farthest_first.sort_by_key(|&agent| {
            let straight =
                instance.floor().straight(instance.starts()[agent], instance.goals()[agent]);
            Reverse((tables[agent].get(graph.starts[agent]), straight))
        });
        let objective = instance.objective();
        let takes_any_plan = meter.budget().accepts(0, u64::MAX);
        let (lattice, chokepoints) = (Lattice::of(instance), OnceLock::new());
        Ok(Self {
            instance,
            objective,
            takes_any_plan,
            graph,
            lattice,
            distances,
            tables,
            farthest_first,
            chokepoints,
        })
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    pub fn everyone(&self) -> Vec<usize> {
        (0..self.len()).collect()
    }

    /// The distances to the goal of `agent`.
    pub fn table(&self, agent: usize) -> &'a DistanceTable {
        self.tables[agent]
    }

    /// The steps that `agent` needs from `cell`, were it alone.
    #[inline(always)]
    pub fn distance(&self, agent: usize, cell: u32) -> usize {
        self.tables[agent].get(cell) as usize
    }

    /// The steps that `agent` needs from its start, were it alone.
    pub fn journey(&self, agent: usize) -> usize {
        self.distance(agent, self.graph.starts[agent])
    }

    pub fn longest_journey(&self) -> usize {
        self.journey(self.farthest_first[0])
    }

    /// The narrow places, the busiest first. They are found when they are first asked for.
    pub fn chokepoints(&self, meter: &mut Meter) -> Result<&[Chokepoint]> {
        if let Some(known) = self.chokepoints.get() {
            return Ok(known);
        }
        let found = chokepoints::find(self, meter)?;
        Ok(self.chokepoints.get_or_init(|| found))
    }

    /// Offers `plan` at its cost.
    pub fn offer(&self, mut plan: Plan, bounds: &Bounds) {
        plan.leave_at_once(self.graph);
        let cost = plan.cost(self.objective);
        bounds.offer(plan, cost);
    }

    /// About how many times longer it takes to route an agent than it would on a lattice.
    pub fn slowness(&self) -> u64 {
        if self.lattice.is_some() { 1 } else { 8 }
    }

    /// Whether bounds on the sum of costs are so close that a proof may be in sight.
    pub fn is_narrow(&self, open: &Range<u64>) -> bool {
        open.end - open.start <= 16 + open.start / 160
    }

    /// The ways to put the agents on the map, or as many as a number holds.
    pub fn configurations(&self) -> usize {
        (1..=self.graph.cell_count()).rev().take(self.len()).fold(1, usize::saturating_mul)
    }

    pub fn sum_of_journeys(&self) -> usize {
        (0..self.len()).map(|agent| self.journey(agent)).sum()
    }

    /// A shortest path for `agent`, which then stays at its goal for ever.
    pub fn direct_path(&self, agent: usize) -> impl Iterator<Item = u32> {
        iter::successors(Some(self.graph.starts[agent]), move |&cell| {
            let mut nearest = (usize::MAX, cell);
            self.graph
                .forward()
                .around(cell, |next| nearest = nearest.min((self.distance(agent, next), next)));
            Some(if cell == self.graph.goals[agent] { cell } else { nearest.1 })
        })
    }
}
