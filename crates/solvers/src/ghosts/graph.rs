//! An instance as the methods see it: cells by number, and each agent's distances to its goal.

use std::sync::{Mutex, OnceLock, PoisonError};

use grid_core::{Grid, Position};
use state_space::{Bfs, Budget, Layers, Meter, Reservation, Space, Stop, Verdict, moves};

use super::{Instance, Solution};

/// The distance of a cell from which the goal is out of reach.
pub(super) const UNREACHABLE: u32 = u32::MAX;

/// Cells linked between looks at the clock.
const POLL_STRIDE: usize = 1 << 16;

/// The most that an engine keeps between searches, when no budget is charged for it.
pub(super) const IDLE_BYTES: usize = 8 << 20;

/// The open cells of an instance, numbered from 0 in reading order, and its agents' ends.
pub(super) struct Graph<'i> {
    grid: &'i Grid,
    /// A cell's neighbours, then the cell itself to make up four.
    sides: Vec<[u32; 4]>,
    degrees: Vec<u8>,
    starts: Vec<u32>,
    goals: Vec<u32>,
    _memory: Reservation,
}

impl<'i> Graph<'i> {
    pub(super) fn new(instance: &'i Instance, budget: &Budget) -> Result<Self, Stop> {
        let grid = instance.grid();
        let count = grid.cell_count();
        let memory = budget.reserve(count * (size_of::<[u32; 4]>() + 1))?;
        let (mut sides, mut degrees) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for cell in grid.cells() {
            if cell.index() % POLL_STRIDE == POLL_STRIDE - 1 {
                budget.meter().spend(0)?;
            }
            let (mut around, mut degree) = ([cell.index() as u32; 4], 0);
            grid.neighbours(cell).for_each(|neighbour| {
                around[degree] = neighbour.index() as u32;
                degree += 1;
            });
            sides.push(around);
            degrees.push(degree as u8);
        }
        let ends =
            instance.cells().map(|(start, goal)| (start.index() as u32, goal.index() as u32));
        let (starts, goals) = ends.unzip();
        Ok(Self { grid, sides, degrees, starts, goals, _memory: memory })
    }

    pub(super) fn cell_count(&self) -> usize {
        self.sides.len()
    }

    pub(super) fn agent_count(&self) -> usize {
        self.starts.len()
    }

    /// Where each agent starts.
    pub(super) fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// Where each agent must end.
    pub(super) fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// The cells that share a side with `cell`, in rising order.
    #[inline]
    pub(super) fn neighbours(&self, cell: u32) -> &[u32] {
        &self.sides(cell)[..usize::from(self.degrees[cell as usize])]
    }

    /// The neighbours of `cell`, then the cell itself to make up four: a loop over them has no
    /// length to mispredict.
    #[inline]
    pub(super) fn sides(&self, cell: u32) -> &[u32; 4] {
        &self.sides[cell as usize]
    }

    /// The cells in reach of `sources` without entering `closed`, by distance.
    pub(super) fn flood<'b>(
        &self,
        sources: &[u32],
        closed: &[u32],
        bfs: &'b mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result<Layers<'b, u32>, Stop> {
        if closed.is_empty() {
            return self.spread(|&cell| *self.sides(cell), sources, bfs, meter);
        }
        let open = |&cell: &u32| {
            self.sides(cell).map(|next| if closed.contains(&next) { cell } else { next })
        };
        self.spread(open, sources, bfs, meter)
    }

    fn spread<'b>(
        &self,
        sides: impl Fn(&u32) -> [u32; 4],
        sources: &[u32],
        bfs: &'b mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result<Layers<'b, u32>, Stop> {
        let cells = moves(sides).with_ranking(self.cell_count(), |&cell| cell as usize);
        let outcome = bfs.explore(&cells, sources.iter().copied(), &meter.lend(u64::MAX));
        meter.spend(outcome.counters().expanded)?;
        match outcome.into_verdict() {
            Verdict::Optimal(layers) => Ok(layers),
            Verdict::Stopped { stop, .. } => Err(stop),
        }
    }

    pub(super) fn position(&self, cell: u32) -> Position {
        self.grid.position(self.grid.nth_cell(cell as usize).expect("the cell is on this graph"))
    }

    /// The plan in which each agent follows its path, and then waits for the last to arrive.
    pub(super) fn solution(&self, paths: &[Vec<u32>]) -> Solution {
        let times = paths.iter().map(Vec::len).max().unwrap_or(0);
        let positions = |path: &Vec<u32>| {
            (0..times).map(|time| self.position(path[time.min(path.len() - 1)])).collect()
        };
        Solution::new(paths.iter().map(positions).collect())
    }
}

/// For each agent, the distances to its goal with the others removed. A table is built when it is
/// first asked for, by whichever thread asks.
pub(super) struct Distances<'g> {
    graph: &'g Graph<'g>,
    tables: Vec<OnceLock<Table>>,
    /// Engines that no thread is using.
    idle: Mutex<Vec<Bfs<u32>>>,
}

impl<'g> Distances<'g> {
    pub(super) fn new(graph: &'g Graph<'g>) -> Self {
        let tables = (0..graph.agent_count()).map(|_| OnceLock::new()).collect();
        Self { graph, tables, idle: Mutex::default() }
    }

    /// The table of `agent`. Building it takes a step of `meter` and two bytes for each cell.
    #[inline]
    pub(super) fn table(&self, agent: usize, meter: &mut Meter) -> Result<&Table, Stop> {
        match self.tables[agent].get() {
            Some(table) => Ok(table),
            None => self.build(agent, meter),
        }
    }

    fn build(&self, agent: usize, meter: &mut Meter) -> Result<&Table, Stop> {
        let graph = self.graph;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bfs = idle().pop().unwrap_or_default();
        let layers = graph.flood(&[graph.goals[agent]], &[], &mut bfs, meter)?;
        let table = Table::new(&layers, graph.cell_count(), meter.budget())?;
        if bfs.bytes() <= IDLE_BYTES {
            idle().push(bfs);
        }
        Ok(self.tables[agent].get_or_init(|| table))
    }
}

/// The distance from every cell to one goal.
pub(super) struct Table {
    /// The low 16 bits of each distance; all ones where the goal is out of reach.
    low: Vec<u16>,
    /// The next 8 bits, which suffice for the largest map. Empty unless some distance needs them.
    high: Vec<u8>,
    reach: usize,
    _memory: Reservation,
}

impl Table {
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
    pub(super) fn reach(&self) -> usize {
        self.reach
    }

    /// The fewest steps from `cell` to the goal, or [`UNREACHABLE`].
    #[inline]
    pub(super) fn get(&self, cell: u32) -> u32 {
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
