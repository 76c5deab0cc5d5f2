//! Each agent's distances to its goal.

mod batch;
mod patches;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use state_space::{BudgetedVec, Meter, Result, Stop};

use self::batch::{Batch, LANES};
use self::patches::Patches;
pub use self::table::{DistanceTable, UNREACHABLE};
use self::table::{Entries, ExitTable};
use super::Graph;
use crate::anytime::threads;
use crate::ghosts::{Instance, Objective, Technique};

/// With fewer tables to build, batches would take more memory than they save time.
const FEWEST_BATCHED: usize = 64;

/// The most bytes that tables take in full. More are packed, which is about as fast once they no
/// longer fit in the cache. But pricing, for the sum of costs, reads one table for a long time.
fn most_full(objective: Objective) -> usize {
    if objective == Objective::SumOfCosts { 256 << 20 } else { 32 << 20 }
}

/// The table entries that make another thread worth starting: some milliseconds.
const ENTRIES_PER_THREAD: usize = 1 << 22;

/// On a larger map the search from a centre waits on memory, so two batches share it.
const CACHED_CELLS: usize = 1 << 18;

/// In place of the agent that waits for a table.
const NOBODY: u16 = u16::MAX;

/// For each agent, the distances to its goal with the others removed. A table is built when it is
/// first asked for, by whichever thread asks.
pub struct Distances<'g> {
    pub instance: &'g Instance,
    pub graph: &'g Graph,
    tables: Vec<OnceLock<DistanceTable>>,
}

impl<'g> Distances<'g> {
    pub fn new(instance: &'g Instance, graph: &'g Graph) -> Self {
        let tables = (0..graph.agent_count()).map(|_| OnceLock::new()).collect();
        Self { instance, graph, tables }
    }

    /// The table of `agent`.
    pub fn table(&self, agent: usize, meter: &mut Meter) -> Result<&DistanceTable> {
        if let Some(table) = self.built(agent) {
            return Ok(table);
        }
        let table = self.graph.distances_to(&[self.graph.goals[agent]], &[], meter)?;
        Ok(self.tables[agent].get_or_init(|| table))
    }

    /// The table of `agent`, if it has been built.
    pub fn built(&self, agent: usize) -> Option<&DistanceTable> {
        self.tables[agent].get()
    }

    /// Builds all tables that are missing, on several threads if they are many and large. If they
    /// are sure not to fit, it builds none.
    pub fn build_all(&self, meter: &mut Meter) -> Result {
        let Self { graph, .. } = *self;
        if graph.has_exits() {
            return self.build_for_exits(meter);
        }
        let missing = (0..graph.agent_count()).filter(|&agent| self.built(agent).is_none());
        let missing = Vec::from_iter(missing);
        let entries = missing.len().saturating_mul(graph.cell_count());
        let (full, wanted) =
            (entries.saturating_mul(size_of::<u16>()), 1 + entries / ENTRIES_PER_THREAD);
        let (scratch, budget) = (Batch::BYTES_PER_CELL * graph.cell_count(), meter.budget());
        if missing.len() < FEWEST_BATCHED || !graph.is_gridlike() || !Technique::Batches.is_on() {
            budget.memory_left().checked_sub(full).ok_or(Stop::Memory)?;
            let build = |agent, meter: &mut Meter| self.table(agent, meter).map(drop);
            return threads::share(missing.into_iter(), wanted, meter, build);
        }
        let is_large = full > most_full(self.instance.objective()).min(budget.memory_left() / 2);
        // Only on a grid is every neighbour sure to be a step nearer or farther.
        let is_packed = is_large && self.instance.roadmap().is_none();
        let patches = is_packed.then(|| Patches::new(graph, meter).map(Arc::new)).transpose()?;
        // A map in many small parts needs a patch for each.
        let patches = patches.filter(|it| it.table_bytes() < graph.cell_count());
        let bytes =
            patches.as_ref().map_or(full, |it| it.table_bytes().saturating_mul(missing.len()));
        let spare = budget.memory_left().checked_sub(bytes).ok_or(Stop::Memory)?;
        self.build_in_batches(&missing, patches, wanted.min(spare / scratch / 2), meter)
    }

    fn build_for_exits(&self, meter: &mut Meter) -> Result {
        let (graph, floor) = (self.graph, self.graph.without_exits());
        let stations = Distances::new(self.instance, floor);
        stations.build_all(meter)?;
        let tables = stations.tables.into_iter().filter_map(OnceLock::into_inner);
        let tables: FxHashMap<u32, _> =
            floor.goals.iter().copied().zip(tables.map(Arc::new)).collect();
        for (table, &exit) in self.tables.iter().zip(&graph.goals) {
            let to_goal = Arc::clone(&tables[&graph.predecessors(exit)[0]]);
            let (reach, first_exit) = (to_goal.reach + 1, floor.cell_count() as u32);
            let entries = Entries::Exit(ExitTable { to_goal, first_exit, exit });
            table.get_or_init(|| DistanceTable { entries, reach });
        }
        Ok(())
    }

    fn build_in_batches(
        &self,
        agents: &[usize],
        patches: Option<Arc<Patches>>,
        threads: usize,
        meter: &mut Meter,
    ) -> Result {
        let graph = self.graph;
        // For each cell, the agent whose goal it is, until a batch has taken it.
        let mut waiting = BudgetedVec::filled(meter.budget(), graph.cell_count(), NOBODY)?;
        agents.iter().for_each(|&agent| waiting[graph.goals[agent] as usize] = agent as u16);
        let waiting = Mutex::new(waiting);
        let take = |waiting: &mut [u16], cell: u32| {
            Some(std::mem::replace(&mut waiting[cell as usize], NOBODY))
                .filter(|&agent| agent != NOBODY)
                .map(usize::from)
        };
        // In the order of the cells, the goals that are left stay together.
        let mut goals = Vec::from_iter(agents.iter().map(|&agent| graph.goals[agent]));
        goals.sort_unstable();
        let per_centre = if graph.cell_count() > CACHED_CELLS { 2 * LANES } else { LANES };
        let endings = threads::run(threads, meter, |_, meter| {
            let mut batch = Batch::new(graph, meter.budget())?;
            for &goal in &goals {
                let Some(first) = take(&mut waiting.lock(), goal) else { continue };
                // A batch writes whole tables, which does not pay for a small part of the map.
                let pays = |nearest: &&[u32]| {
                    patches.is_some() || nearest.len() * LANES >= graph.cell_count()
                };
                let Some(nearest) = batch.centre_on(goal, meter)?.filter(pays) else {
                    self.table(first, meter)?;
                    continue;
                };
                let members: Vec<usize> = {
                    let waiting = &mut waiting.lock();
                    let others = nearest.iter().filter_map(|&cell| take(waiting, cell));
                    [first].into_iter().chain(others).take(per_centre).collect()
                };
                for members in members.chunks(LANES) {
                    batch.fill(members.iter().map(|&agent| graph.goals[agent]), meter)?;
                    let tables = batch.tables(members.len(), patches.as_ref(), meter)?;
                    for (agent, table) in members.iter().copied().zip(tables) {
                        self.tables[agent].get_or_init(|| table);
                    }
                }
            }
            Ok(())
        });
        endings.into_iter().collect()
    }
}
