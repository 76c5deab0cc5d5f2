//! Who is on each cell at each time, and how often that has been fought over.

use std::cmp::Ordering;

use state_space::{Budget, BudgetedMap, BudgetedVec, Result};

use crate::ghosts::model::Crowd;
use crate::ghosts::{Rules, work};

/// A cell at a time.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub time: u32,
    pub cell: u32,
}

impl Vertex {
    pub fn new(time: usize, cell: u32) -> Self {
        Self { time: time as u32, cell }
    }
}

// The direction of a move is one bit of four, above those that a cost of congestion needs. A wait
// has none.
pub(super) const LEFT: u16 = 1 << 12;
pub(super) const RIGHT: u16 = 1 << 13;
pub(super) const UP: u16 = 1 << 14;
pub(super) const DOWN: u16 = 1 << 15;

/// The headings of a move, and of the move that would exchange cells with it.
///
/// With no lattice, a move has one only if there is an edge back.
pub(super) fn headings(crowd: &Crowd, from: u32, to: u32) -> [u16; 2] {
    let Some(lattice) = crowd.lattice else {
        let side = |[from, to]: [u32; 2]| crowd.graph.successors(to).binary_search(&from).ok();
        return [[from, to], [to, from]].map(|step| side(step).map_or(0, heading_from));
    };
    // Cells are numbered in reading order, so only those next in number can be side by side.
    let sideways = from.abs_diff(to) == 1 && lattice.position(from).y == lattice.position(to).y;
    let [forth, back] = if sideways { [RIGHT, LEFT] } else { [DOWN, UP] };
    match from.cmp(&to) {
        Ordering::Less => [forth, back],
        Ordering::Equal => [0, 0],
        Ordering::Greater => [back, forth],
    }
}

/// With no lattice, the heading of a move that comes from a cell's successor of this number. Past 16
/// some share one, which can only make an exchange seem to be where there is none.
pub(super) fn heading_from(side: usize) -> u16 {
    1 << (side % 16)
}

/// The agents on a vertex.
///
/// Their numbers and headings are summed by exclusive or, which is undone by doing it again. That
/// is exact for one agent, and with more there is a conflict here in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Usage {
    pub users: u16,
    pub agents: u16,
    /// The directions in which they came.
    pub headings: u16,
    /// Rises with every conflict here, and fades while the vertex is unused.
    pub history: u16,
}

impl Usage {
    /// An agent that leaves the cell against one of these headings must pay for it. If following is
    /// forbidden it claims the cell, whichever way it goes.
    pub fn opposed(self, rules: Rules) -> u16 {
        if rules.allows_following() { self.headings } else { u16::MAX }
    }
}

/// The usage of every vertex up to a deadline.
pub(super) enum ReservationTable {
    Dense {
        usages: BudgetedVec<Usage>,
        cells: usize,
    },
    /// For each time, the vertices that have users or a history.
    Hashed(BudgetedVec<BudgetedMap<u32, Usage>>),
}

impl ReservationTable {
    pub fn dense(times: usize, cells: usize, budget: &Budget) -> Result<Self> {
        let usages = BudgetedVec::filled(budget, times * cells, Usage::default())?;
        Ok(Self::Dense { usages, cells })
    }

    pub fn hashed(times: usize, budget: &Budget) -> Result<Self> {
        BudgetedVec::collect(budget, (0..times).map(|_| BudgetedMap::new(budget))).map(Self::Hashed)
    }

    pub fn get(&self, Vertex { time, cell }: Vertex) -> Usage {
        match self {
            Self::Dense { usages, cells } => usages[time as usize * cells + cell as usize],
            Self::Hashed(times) => times[time as usize].get(&cell).copied().unwrap_or_default(),
        }
    }

    /// Changes a usage, and returns what it has become.
    pub fn update(
        &mut self,
        Vertex { time, cell }: Vertex,
        change: impl FnOnce(&mut Usage),
    ) -> Result<Usage> {
        let usage = match self {
            Self::Dense { usages, cells } => &mut usages[time as usize * *cells + cell as usize],
            Self::Hashed(times) => times[time as usize].get_or_insert_with(cell, Usage::default)?,
        };
        change(usage);
        let usage = *usage;
        if let Self::Hashed(times) = self
            && usage == Usage::default()
        {
            times[time as usize].remove(&cell);
        }
        Ok(usage)
    }

    /// The work of so many updates, each with a look for conflicts.
    pub fn work(&self, updates: usize) -> u64 {
        match self {
            Self::Dense { .. } => work::scans(2 * updates),
            Self::Hashed(_) => work::touches(2 * updates),
        }
    }
}
