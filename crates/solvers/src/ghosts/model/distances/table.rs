//! The distances of all cells, and the plain search that finds them.

use std::sync::Arc;

use state_space::{BudgetedVec, Meter, Result};

use super::patches::PackedTable;
use crate::ghosts::model::{Adjacency, Graph};
use crate::ghosts::work;

/// The distance of a cell from which the goal is out of reach.
pub const UNREACHABLE: u32 = u32::MAX;

/// The distance between every cell and the nearest of some sources.
pub struct DistanceTable {
    pub(super) entries: Entries,
    /// The number of cells in reach.
    pub reach: usize,
}

/// All ones stand for a cell that is out of reach.
pub(super) enum Entries {
    Short(BudgetedVec<u16>),
    /// Where some distance needs more bits.
    Long(BudgetedVec<u32>),
    Packed(PackedTable),
    Exit(ExitTable),
}

/// The distances to an exit: a step more than those to its goal, which many agents may share.
pub(super) struct ExitTable {
    pub to_goal: Arc<DistanceTable>,
    pub first_exit: u32,
    pub exit: u32,
}

impl ExitTable {
    #[inline(never)]
    fn get(&self, cell: u32) -> u32 {
        match cell {
            _ if cell < self.first_exit => self.to_goal.get(cell).saturating_add(1),
            _ if cell == self.exit => 0,
            _ => UNREACHABLE,
        }
    }
}

impl Graph {
    /// The fewest steps from one of `sources` to each cell.
    pub fn distances_from(&self, sources: &[u32], meter: &mut Meter) -> Result<DistanceTable> {
        self.forward().flood(sources, &[], meter)
    }

    /// The fewest steps from each cell to one of `targets`, without entering the `closed` cells.
    pub fn distances_to(
        &self,
        targets: &[u32],
        closed: &[u32],
        meter: &mut Meter,
    ) -> Result<DistanceTable> {
        self.backward().flood(targets, closed, meter)
    }
}

impl Adjacency {
    /// The fewest steps from one of `sources` to each cell, without entering the `closed` cells.
    ///
    /// Breadth-first search, with the table as its visited set. These searches are most of the time
    /// on a large map, so they are written out, with no branch to mispredict.
    pub fn flood(
        &self,
        sources: &[u32],
        closed: &[u32],
        meter: &mut Meter,
    ) -> Result<DistanceTable> {
        let budget = meter.budget();
        let cells = self.count();
        let mut low = BudgetedVec::filled(budget, cells, u16::MAX)?;
        let mut queue = BudgetedVec::filled(budget, cells + 1, 0)?;
        let mut ends = BudgetedVec::filled(budget, 1, 0)?;
        let mut layer = 0..sources.len();
        queue[layer.clone()].copy_from_slice(sources);
        sources.iter().chain(closed).for_each(|&cell| low[cell as usize] = 0);
        while !layer.is_empty() {
            meter.spend(work::touches(layer.len()))?;
            let distance = ends.len().min(usize::from(u16::MAX - 1)) as u16;
            ends.push(layer.end as u32)?;
            let (low, queue, mut end) = (&mut low[..], &mut queue[..], layer.end);
            for place in layer.clone() {
                self.around(queue[place], |next| {
                    let known = low[next as usize];
                    (low[next as usize], queue[end]) = (known.min(distance), next);
                    end += usize::from(known == u16::MAX);
                });
            }
            layer = layer.end..end;
        }
        closed.iter().for_each(|&cell| low[cell as usize] = u16::MAX);
        if ends.len() - 1 <= usize::from(u16::MAX) {
            return Ok(DistanceTable { entries: Entries::Short(low), reach: layer.end });
        }
        let mut long = BudgetedVec::filled(budget, cells, UNREACHABLE)?;
        for (&[start, end], distance) in ends.array_windows().zip(0..) {
            queue[start as usize..end as usize].iter().for_each(|&it| long[it as usize] = distance);
        }
        Ok(DistanceTable { entries: Entries::Long(long), reach: layer.end })
    }
}

impl DistanceTable {
    /// The distance of `cell`, if it is in reach.
    pub fn find(&self, cell: u32) -> Option<u32> {
        Some(self.get(cell)).filter(|&distance| distance != UNREACHABLE)
    }

    /// The distance of `cell`, or [`UNREACHABLE`].
    #[inline(always)]
    pub fn get(&self, cell: u32) -> u32 {
        let short = match &self.entries {
            Entries::Short(distances) => distances[cell as usize],
            Entries::Packed(table) => table.get(cell),
            Entries::Long(distances) => return distances[cell as usize],
            Entries::Exit(table) => return table.get(cell),
        };
        if short == u16::MAX { UNREACHABLE } else { short.into() }
    }
}
