//! The agents of an instance, each with its distances at hand.

use std::cmp::Reverse;

use state_space::{Bfs, Layers, Meter, Space, Stop, Verdict, moves};

use super::Instance;
use super::graph::{Distances, Graph, Table};

/// What the many-agent methods share. Every goal is in its agent's reach.
pub(super) struct Crowd<'a> {
    pub(super) instance: &'a Instance,
    pub(super) graph: &'a Graph<'a>,
    pub(super) distances: &'a Distances<'a>,
    tables: Vec<&'a Table>,
    /// The agents, those with the longest journeys first.
    farthest_first: Vec<usize>,
}

impl<'a> Crowd<'a> {
    /// Builds every table, and shows `journey` each agent's distance to its goal as it is known.
    pub(super) fn new(
        instance: &'a Instance,
        graph: &'a Graph<'a>,
        distances: &'a Distances<'a>,
        meter: &mut Meter,
        mut journey: impl FnMut(usize),
    ) -> Result<Self, Stop> {
        let (starts, goals) = (instance.starts(), instance.goals());
        let mut farthest_first: Vec<_> = (0..graph.agent_count()).collect();
        // Should a limit end this early, the likeliest to set the bound have been measured.
        farthest_first.sort_by_key(|&agent| Reverse(starts[agent].manhattan(goals[agent])));
        for &agent in &farthest_first {
            journey(distances.table(agent, meter)?.get(graph.starts()[agent]) as usize);
        }
        let tables = (0..graph.agent_count()).map(|agent| distances.table(agent, meter));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        farthest_first.sort_by_key(|&agent| Reverse(tables[agent].get(graph.starts()[agent])));
        Ok(Self { instance, graph, distances, tables, farthest_first })
    }

    pub(super) fn len(&self) -> usize {
        self.tables.len()
    }

    pub(super) fn everyone(&self) -> Vec<usize> {
        (0..self.len()).collect()
    }

    pub(super) fn farthest_first(&self) -> &[usize] {
        &self.farthest_first
    }

    /// The steps that `agent` needs from `cell`, were it alone.
    #[inline]
    pub(super) fn distance(&self, agent: usize, cell: u32) -> usize {
        self.tables[agent].get(cell) as usize
    }

    /// The steps that `agent` needs from its start, were it alone.
    pub(super) fn journey(&self, agent: usize) -> usize {
        self.distance(agent, self.graph.starts()[agent])
    }

    /// A shortest path for `agent`, which then stays at its goal for ever.
    pub(super) fn direct_path(&self, agent: usize) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.graph.starts()[agent]), move |&cell| {
            let choices = self.graph.sides(cell).iter().copied().chain([cell]);
            choices.min_by_key(|&next| self.distance(agent, next))
        })
    }
}

/// The cells in reach of `source` without entering `closed`, by distance.
pub(super) fn flood<'b>(
    graph: &Graph,
    source: u32,
    closed: Option<u32>,
    bfs: &'b mut Bfs<u32>,
    meter: &mut Meter,
) -> Result<Layers<'b, u32>, Stop> {
    let open =
        |&cell: &u32| graph.sides(cell).map(|next| if Some(next) == closed { cell } else { next });
    let cells = moves(open).with_ranking(graph.cell_count(), |&cell| cell as usize);
    let outcome = bfs.explore(&cells, [source], &meter.lend(u64::MAX));
    meter.spend(outcome.counters().expanded)?;
    match outcome.into_verdict() {
        Verdict::Optimal(layers) => Ok(layers),
        Verdict::Stopped { stop, .. } => Err(stop),
    }
}
