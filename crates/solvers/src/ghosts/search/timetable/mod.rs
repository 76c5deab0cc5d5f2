//! One agent's way among fixed paths, on any graph: safe-interval planning (Phillips and Likhachev,
//! 2011), with a cell's intervals as bits of time, so that all of them take a step at once.

mod router;
#[cfg(test)]
mod tests;

use state_space::{Budget, BudgetedVec, Result};

pub(crate) use self::router::{Aim, Errand, Router};
use crate::ghosts::model::Graph;

const BITS: usize = u64::BITS as usize;

/// When each cell is taken, by paths that do not conflict.
pub struct Timetable<'a> {
    graph: &'a Graph,
    /// For each cell, and for each word of times, so many *planes*: the times at which it is taken,
    /// and then each bit of the number of the predecessor from which its agent has come.
    bits: BudgetedVec<u64>,
    words: usize,
    planes: usize,
}

impl<'a> Timetable<'a> {
    /// An empty one, for paths of at least so many `steps`.
    pub fn new(graph: &'a Graph, steps: usize, budget: &Budget) -> Result<Self> {
        let words = (steps + 2) / BITS + 1;
        let planes = 1 + graph.backward().longest.next_power_of_two().ilog2() as usize;
        let bits =
            BudgetedVec::filled(budget, graph.cell_count().saturating_mul(words * planes), 0)?;
        Ok(Self { graph, bits, words, planes })
    }

    /// The most steps of a path.
    pub fn horizon(&self) -> usize {
        self.words * BITS - 3
    }

    fn place(&self, cell: u32, word: usize) -> usize {
        (cell as usize * self.words + word) * self.planes
    }

    /// Adds a path, whose agent then stays on its last cell for ever, or takes it out again.
    pub fn toggle(&mut self, path: &[u32]) {
        let mut before = path[0];
        for (time, &cell) in path.iter().enumerate() {
            let planes = self.side([before, cell]).unwrap_or(0) << 1 | 1;
            let place = self.place(cell, time / BITS);
            for plane in 0..self.planes {
                self.bits[place + plane] ^= (planes as u64 >> plane & 1) << (time % BITS);
            }
            before = cell;
        }
        for word in path.len() / BITS..self.words {
            let place = self.place(before, word);
            self.bits[place] ^= u64::MAX << path.len().saturating_sub(word * BITS);
        }
    }

    /// The number of the cell that a move leaves, among the predecessors of the one that it enters.
    fn side(&self, [from, to]: [u32; 2]) -> Option<usize> {
        self.graph.predecessors(to).binary_search(&from).ok()
    }

    fn taken(&self, cell: u32, word: usize) -> u64 {
        self.bits[self.place(cell, word)]
    }

    pub fn is_taken(&self, cell: u32, time: usize) -> bool {
        let time = time.min(self.horizon() + 2);
        self.taken(cell, time / BITS) >> (time % BITS) & 1 == 1
    }

    /// The times of a word at which no agent is on `cell`, nor within a headway.
    fn free(&self, cell: u32, word: usize) -> u64 {
        let taken = self.taken(cell, word);
        if self.graph.rules.allows_following() {
            return !taken;
        }
        let before = word.checked_sub(1).map_or(0, |word| self.taken(cell, word) >> 63);
        let after = if word + 1 < self.words { self.taken(cell, word + 1) << 63 } else { 0 };
        !(taken | taken << 1 | before | taken >> 1 | after)
    }

    /// The times of a word at which an agent has just come to `cell` from its predecessor number
    /// `side`. One that waited may count too: nobody else was on its cell to leave it.
    fn entered(&self, cell: u32, side: usize, word: usize) -> u64 {
        let planes = &self.bits[self.place(cell, word)..][..self.planes];
        let agrees =
            |(bit, plane): (usize, &u64)| if side >> bit & 1 == 1 { *plane } else { !plane };
        planes[1..].iter().enumerate().map(agrees).fold(planes[0], |all, some| all & some)
    }

    /// Whether a step that ends at `time` would exchange cells with another agent.
    pub fn is_oncoming(&self, [from, to]: [u32; 2], time: usize) -> bool {
        let entered = |side| self.entered(from, side, time / BITS) >> (time % BITS) & 1 == 1;
        time <= self.horizon() && self.side([to, from]).is_some_and(entered)
    }

    /// The time from which an agent can stay on `cell`.
    fn free_from(&self, cell: u32) -> usize {
        let last = (0..self.words).rfind(|&word| self.taken(cell, word) != 0);
        let time = last.map(|word| word * BITS + self.taken(cell, word).ilog2() as usize);
        time.map_or(0, |time| time + self.graph.rules.headway())
    }
}
