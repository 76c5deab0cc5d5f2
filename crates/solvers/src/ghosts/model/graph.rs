//! An instance as the methods see it: cells by number.

use grid_core::{Grid, Position};
use state_space::{Bfs, Budget, Layers, Meter, Reservation, Space, Stop, Verdict, moves};

use crate::ghosts::{Instance, Rules, Solution};

/// Cells linked between looks at the clock.
const POLL_STRIDE: usize = 1 << 16;

/// The most that an engine keeps between searches, when no budget is charged for it.
pub(crate) const IDLE_BYTES: usize = 8 << 20;

/// The open cells of an instance, numbered from 0 in reading order, and its agents' ends.
pub(crate) struct Graph<'i> {
    grid: &'i Grid,
    /// A cell's neighbours, then the cell itself to make up four.
    sides: Vec<[u32; 4]>,
    degrees: Vec<u8>,
    rules: Rules,
    starts: Vec<u32>,
    goals: Vec<u32>,
    _memory: Reservation,
}

impl<'i> Graph<'i> {
    pub(crate) fn new(instance: &'i Instance, budget: &Budget) -> Result<Self, Stop> {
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
        Ok(Self { grid, sides, degrees, rules: instance.rules(), starts, goals, _memory: memory })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.sides.len()
    }

    pub(crate) fn agent_count(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Where each agent starts.
    pub(crate) fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// Where each agent must end.
    pub(crate) fn goals(&self) -> &[u32] {
        &self.goals
    }

    /// The cells that share a side with `cell`, in rising order.
    #[inline]
    pub(crate) fn neighbours(&self, cell: u32) -> &[u32] {
        &self.sides(cell)[..usize::from(self.degrees[cell as usize])]
    }

    /// The neighbours of `cell`, then the cell itself to make up four: a loop over them has no
    /// length to mispredict.
    #[inline]
    pub(crate) fn sides(&self, cell: u32) -> &[u32; 4] {
        &self.sides[cell as usize]
    }

    /// The cells in reach of `sources` without entering `closed`, by distance.
    pub(crate) fn flood<'b>(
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

    pub(crate) fn position(&self, cell: u32) -> Position {
        self.grid.position(self.grid.nth_cell(cell as usize).expect("the cell is on this graph"))
    }

    /// The plan in which each agent follows its path, and then waits for the last to arrive.
    pub(crate) fn solution(&self, paths: &[Vec<u32>]) -> Solution {
        let times = paths.iter().map(Vec::len).max().unwrap_or(0);
        let positions = |path: &Vec<u32>| {
            (0..times).map(|time| self.position(path[time.min(path.len() - 1)])).collect()
        };
        Solution::new(paths.iter().map(positions).collect())
    }
}
