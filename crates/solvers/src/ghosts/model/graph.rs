//! An instance as the methods see it: cells by number, the moves between them, and the agents' ends.

use state_space::{Budget, BudgetedVec, Meter, Reservation, Result};

use crate::ghosts::Rules;

/// Cells linked between looks at the clock.
const POLL_STRIDE: usize = 1 << 16;

/// The part of a cell that is closed.
pub const NO_PART: u32 = 0;

/// Each cell has at most four edges, and each edge can be taken both ways. Code that holds for
/// one-way edges too asks for [successors](Self::successors) or [predecessors](Self::predecessors),
/// and code that does not, for [neighbours](Self::neighbours).
pub struct Graph {
    /// A cell's neighbours, then the cell itself to make up four.
    sides: Vec<[u32; 4]>,
    degrees: Vec<u8>,
    pub rules: Rules,
    /// Where each agent starts, and where it must end.
    pub starts: Vec<u32>,
    pub goals: Vec<u32>,
    _memory: Reservation,
}

impl Graph {
    /// From the neighbours of each cell, in rising order, and each agent's start and goal.
    pub fn two_way(
        cells: impl ExactSizeIterator<Item = impl Iterator<Item = u32>>,
        ends: impl Iterator<Item = (u32, u32)>,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Self> {
        let memory = budget.reserve(cells.len() * (size_of::<[u32; 4]>() + 1))?;
        let mut sides = Vec::with_capacity(cells.len());
        let mut degrees = Vec::with_capacity(cells.len());
        for (cell, neighbours) in cells.enumerate() {
            if cell % POLL_STRIDE == POLL_STRIDE - 1 {
                budget.meter().spend(0)?;
            }
            let mut around = [cell as u32; 4];
            let degree = neighbours.fold(0, |degree, neighbour| {
                around[degree] = neighbour;
                degree + 1
            });
            sides.push(around);
            degrees.push(degree as u8);
        }
        let (starts, goals) = ends.unzip();
        Ok(Self { sides, degrees, rules, starts, goals, _memory: memory })
    }

    pub fn cell_count(&self) -> usize {
        self.sides.len()
    }

    pub fn agent_count(&self) -> usize {
        self.starts.len()
    }

    /// The cells to which an edge leads from `cell`, in rising order.
    pub fn successors(&self, cell: u32) -> &[u32] {
        self.neighbours(cell)
    }

    /// The cells from which an edge leads to `cell`, in rising order.
    pub fn predecessors(&self, cell: u32) -> &[u32] {
        self.neighbours(cell)
    }

    /// Where an agent on `cell` can be a step later. Waiting comes last.
    pub fn moves(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        self.successors(cell).iter().copied().chain([cell])
    }

    /// Where an agent on `cell` can have been a step earlier. Waiting comes last.
    pub fn origins(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        self.predecessors(cell).iter().copied().chain([cell])
    }

    /// The cells that share an edge with `cell`, in rising order.
    pub fn neighbours(&self, cell: u32) -> &[u32] {
        &self.sides(cell)[..usize::from(self.degrees[cell as usize])]
    }

    /// The neighbours of `cell`, then the cell itself to make up four: a loop over them has no
    /// length to mispredict.
    pub fn sides(&self, cell: u32) -> &[u32; 4] {
        &self.sides[cell as usize]
    }

    /// Whether at least three cells in four lie in passages one cell wide.
    pub fn is_mostly_passages(&self) -> bool {
        4 * self.degrees.iter().filter(|&&degree| degree > 2).count() <= self.cell_count()
    }

    /// For each cell, the number of its connected part of the graph without the `closed` cells.
    pub fn parts(&self, closed: &[u32], meter: &mut Meter) -> Result<BudgetedVec<u32>> {
        const UNSEEN: u32 = u32::MAX;
        let mut parts = BudgetedVec::filled(meter.budget(), self.cell_count(), UNSEEN)?;
        let mut stack = BudgetedVec::new(meter.budget());
        closed.iter().for_each(|&cell| parts[cell as usize] = NO_PART);
        for first in 0..self.cell_count() as u32 {
            if parts[first as usize] == UNSEEN {
                parts[first as usize] = first + 1;
                stack.push(first)?;
            }
            while let Some(cell) = stack.pop() {
                meter.spend(1)?;
                for &next in self.neighbours(cell) {
                    if parts[next as usize] == UNSEEN {
                        parts[next as usize] = first + 1;
                        stack.push(next)?;
                    }
                }
            }
        }
        Ok(parts)
    }
}
