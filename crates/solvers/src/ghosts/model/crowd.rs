//! The agents of an instance, each with its distances at hand.

use std::cmp::Reverse;
use std::iter;

use state_space::{Meter, Stop};

use super::bounds::Bounds;
use super::distances::{Distances, Table, UNREACHABLE};
use super::graph::Graph;
use crate::anytime::threads;
use crate::ghosts::Instance;

/// The table entries that make another thread worth starting: some tens of milliseconds.
const ENTRIES_PER_THREAD: usize = 1 << 22;

/// The agents that are measured for the sake of the lower bound, if not all tables can fit.
const SAMPLE: usize = 16;

/// What the many-agent methods share. Every goal is in its agent's reach.
pub(crate) struct Crowd<'a> {
    pub(crate) instance: &'a Instance,
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) distances: &'a Distances<'a>,
    tables: Vec<&'a Table>,
    /// The agents, those with the longest journeys first.
    farthest_first: Vec<usize>,
}

impl<'a> Crowd<'a> {
    /// Builds every table, and raises the lower bound to each agent's journey as it is measured.
    pub(crate) fn new(
        instance: &'a Instance,
        graph: &'a Graph<'a>,
        distances: &'a Distances<'a>,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (starts, goals) = (instance.starts(), instance.goals());
        let mut farthest_first: Vec<_> = (0..graph.agent_count()).collect();
        // Should a limit end this early, the likeliest to set the bound have been measured.
        farthest_first.sort_by_key(|&agent| Reverse(starts[agent].manhattan(goals[agent])));
        measure(graph, distances, &farthest_first, bounds, meter)?;
        let tables = (0..graph.agent_count()).map(|agent| distances.table(agent, meter));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        farthest_first.sort_by_key(|&agent| Reverse(tables[agent].get(graph.starts()[agent])));
        Ok(Self { instance, graph, distances, tables, farthest_first })
    }

    pub(crate) fn len(&self) -> usize {
        self.tables.len()
    }

    pub(crate) fn everyone(&self) -> Vec<usize> {
        (0..self.len()).collect()
    }

    /// The agents of each connected part of the map that has any.
    pub(crate) fn parts(&self, meter: &mut Meter) -> Result<Vec<Vec<usize>>, Stop> {
        let (mut left, mut parts) = (self.everyone(), Vec::new());
        while let Some(&first) = left.first() {
            meter.spend(left.len() as u64 / 8)?;
            let joined = |agent: &mut usize| {
                self.tables[first].get(self.graph.starts()[*agent]) != UNREACHABLE
            };
            parts.push(left.extract_if(.., joined).collect());
        }
        Ok(parts)
    }

    pub(crate) fn farthest_first(&self) -> &[usize] {
        &self.farthest_first
    }

    /// The steps that `agent` needs from `cell`, were it alone.
    #[inline]
    pub(crate) fn distance(&self, agent: usize, cell: u32) -> usize {
        self.tables[agent].get(cell) as usize
    }

    /// The steps that `agent` needs from its start, were it alone.
    pub(crate) fn journey(&self, agent: usize) -> usize {
        self.distance(agent, self.graph.starts()[agent])
    }

    /// A shortest path for `agent`, which then stays at its goal for ever.
    pub(crate) fn direct_path(&self, agent: usize) -> impl Iterator<Item = u32> {
        iter::successors(Some(self.graph.starts()[agent]), move |&cell| {
            let choices = self.graph.sides(cell).iter().copied().chain([cell]);
            choices.min_by_key(|&next| self.distance(agent, next))
        })
    }
}

/// Builds the tables of `agents`, on several threads if they are many and large.
fn measure(
    graph: &Graph,
    distances: &Distances,
    agents: &[usize],
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let entries = agents.len().saturating_mul(graph.cell_count());
    let fits = entries <= meter.budget().memory_left() / size_of::<u16>();
    let agents = if fits { agents } else { &agents[..agents.len().min(SAMPLE)] };
    threads::share(agents.iter(), 1 + entries / ENTRIES_PER_THREAD, meter, |&agent, meter| {
        bounds.raise(distances.table(agent, meter)?.get(graph.starts()[agent]) as usize);
        Ok(())
    })?;
    if fits { Ok(()) } else { Err(Stop::Memory) }
}
