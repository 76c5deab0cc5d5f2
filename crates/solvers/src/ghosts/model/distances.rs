//! Each agent's distances to its goal.

use std::sync::{Mutex, OnceLock};

use state_space::{Bfs, Budget, Layers, Meter, Reservation, Stop};

use super::graph::{Graph, IDLE_BYTES};
use crate::anytime::threads::lock;

/// The distance of a cell from which the goal is out of reach.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// For each agent, the distances to its goal with the others removed. A table is built when it is
/// first asked for, by whichever thread asks.
pub(crate) struct Distances<'g> {
    graph: &'g Graph<'g>,
    tables: Vec<OnceLock<DistanceTable>>,
    /// Engines that no thread is using.
    idle: Mutex<Vec<Bfs<u32>>>,
}

impl<'g> Distances<'g> {
    pub(crate) fn new(graph: &'g Graph<'g>) -> Self {
        let tables = (0..graph.agent_count()).map(|_| OnceLock::new()).collect();
        Self { graph, tables, idle: Mutex::default() }
    }

    /// The table of `agent`. Building it takes a step of `meter` and two bytes for each cell.
    #[inline]
    pub(crate) fn table(&self, agent: usize, meter: &mut Meter) -> Result<&DistanceTable, Stop> {
        match self.tables[agent].get() {
            Some(table) => Ok(table),
            None => self.build(agent, meter),
        }
    }

    /// The table of `agent`, if it has been built.
    pub(crate) fn built(&self, agent: usize) -> Option<&DistanceTable> {
        self.tables[agent].get()
    }

    fn build(&self, agent: usize, meter: &mut Meter) -> Result<&DistanceTable, Stop> {
        let graph = self.graph;
        let mut bfs = lock(&self.idle).pop().unwrap_or_default();
        let layers = graph.flood(&[graph.goals()[agent]], &[], &mut bfs, meter)?;
        let table = DistanceTable::new(&layers, graph.cell_count(), meter.budget())?;
        if bfs.bytes() <= IDLE_BYTES {
            lock(&self.idle).push(bfs);
        }
        Ok(self.tables[agent].get_or_init(|| table))
    }
}

/// The distance from every cell to one goal.
pub(crate) struct DistanceTable {
    /// The low 16 bits of each distance; all ones where the goal is out of reach.
    low: Vec<u16>,
    /// The next 8 bits, which suffice for the largest map. Empty unless some distance needs them.
    high: Vec<u8>,
    reach: usize,
    _memory: Reservation,
}

impl DistanceTable {
    fn new(layers: &Layers<u32>, cells: usize, budget: &Budget) -> Result<Self, Stop> {
        let wide = if layers.iter().len() > usize::from(u16::MAX) { cells } else { 0 };
        let memory = budget.reserve(cells * size_of::<u16>() + wide)?;
        let (mut low, mut high) = (vec![u16::MAX; cells], vec![u8::MAX; wide]);
        for (distance, layer) in layers.iter().enumerate() {
            layer.iter().for_each(|&cell| low[cell as usize] = distance as u16);
            if wide > 0 {
                layer.iter().for_each(|&cell| high[cell as usize] = (distance >> 16) as u8);
            }
        }
        Ok(Self { low, high, reach: layers.iter().map(<[u32]>::len).sum(), _memory: memory })
    }

    /// The number of cells from which the goal is in reach.
    pub(crate) fn reach(&self) -> usize {
        self.reach
    }

    /// The fewest steps from `cell` to the goal, or [`UNREACHABLE`].
    #[inline]
    pub(crate) fn get(&self, cell: u32) -> u32 {
        let low = self.low[cell as usize];
        match self.high.get(cell as usize) {
            None if low != u16::MAX => u32::from(low),
            Some(&high) if (high, low) != (u8::MAX, u16::MAX) => {
                u32::from(high) << 16 | u32::from(low)
            }
            _ => UNREACHABLE,
        }
    }
}
