//! The conflict avoidance table (Standley, 2010): roughly where the agents are at each time, so that
//! a new path can keep out of their way.
//!
//! An open map has countless paths of the same price. Without this they would be tried one by one.

use std::sync::Arc;

use smallvec::SmallVec;
use state_space::{Budget, BudgetedVec, Result};

use crate::ghosts::methods::branch_and_price::master::Column;

use crate::ghosts::model::{Crowd, step_at};
use crate::ghosts::{Technique, work};

/// The most entries in the table. Past that, times share them: it only breaks ties.
const MOST_ENTRIES: usize = 1 << 25;

/// The weight of a whole agent.
const WHOLE: f64 = 6.0;

/// An agent's paths, with their weights.
type Weighted = SmallVec<[(Arc<[u32]>, u8); 2]>;

pub(super) struct AvoidanceTable {
    weights: BudgetedVec<u8>,
    /// What the table holds of each agent.
    entered: BudgetedVec<Weighted>,
    cells: usize,
    /// The number of times in the table, which is a power of two.
    period: usize,
}

impl AvoidanceTable {
    pub fn new(crowd: &Crowd, budget: &Budget) -> Result<Self> {
        let cells = crowd.graph.cell_count();
        let affordable = (MOST_ENTRIES.min(budget.memory_left() / 16) / cells).max(1);
        let period = (crowd.longest_journey() + 8).next_power_of_two().min(1 << affordable.ilog2());
        let weights = BudgetedVec::filled(budget, cells * period, 0)?;
        let entered = BudgetedVec::filled(budget, crowd.len(), Weighted::new())?;
        Ok(Self { weights, entered, cells, period })
    }

    pub fn at(&self, time: usize, cell: u32) -> u32 {
        self.weights[self.index(time, cell)].into()
    }

    /// Puts the fractions of `columns` in place of what the table holds of `agent`, and gives the
    /// work.
    pub fn set(&mut self, agent: usize, columns: &[Column]) -> u64 {
        let weighted = columns.iter().map(|it| (&it.path, (it.fraction * WHOLE + 0.5) as u8));
        let weighted = weighted.filter(|&(_, weight)| weight > 0 && Technique::Avoidance.is_on());
        let new: Weighted = weighted.map(|(path, weight)| (Arc::clone(path), weight)).collect();
        let old = std::mem::take(&mut self.entered[agent]);
        let mut times = 0;
        if old != new {
            old.iter().for_each(|(path, weight)| self.add(path, weight.wrapping_neg()));
            new.iter().for_each(|(path, weight)| self.add(path, *weight));
            times = (old.len() + new.len()) * self.period;
        }
        self.entered[agent] = new;
        1 + work::scans(2 * times)
    }

    fn add(&mut self, path: &[u32], weight: u8) {
        for time in 1..path.len().max(self.period) {
            // The cell just left counts too, which tells against meeting head-on.
            for cell in step_at(path, time - 1) {
                let index = self.index(time, cell);
                self.weights[index] = self.weights[index].wrapping_add(weight);
            }
        }
    }

    fn index(&self, time: usize, cell: u32) -> usize {
        (time & (self.period - 1)) * self.cells + cell as usize
    }
}
