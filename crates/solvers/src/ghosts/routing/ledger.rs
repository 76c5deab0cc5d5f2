//! Who uses each cell and each edge at each time, and how often it has been fought over.

use rustc_hash::FxHashMap;

/// Something that one agent at most may use: a cell at a time, or an edge in the step up to it.
///
/// An edge has no direction. Two agents on it either exchange cells or share both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) time: u32,
    /// Three for each cell: the cell, its edge to the next cell by number, and its edge to a later
    /// one. In reading order a cell has no more than these two edges to higher numbers.
    index: u32,
}

impl Spot {
    #[inline]
    pub(super) fn cell(time: usize, cell: u32) -> Self {
        Self { time: time as u32, index: 3 * cell }
    }

    /// The edge between two neighbours, or the cell if they are the same.
    #[inline]
    pub(super) fn edge(time: usize, from: u32, to: u32) -> Self {
        Self { time: time as u32, index: 3 * from.min(to) + from.abs_diff(to).min(2) }
    }

    /// The cell, or the lower of the edge's two.
    pub(super) fn first_cell(self) -> u32 {
        self.index / 3
    }

    /// Its number among the spots of its time.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Usage {
    pub(super) users: u16,
    /// The exclusive or of the users' numbers, from which one of two can tell the other.
    pub(super) signature: u16,
    /// Rises with every conflict here, and fades while the spot is unused.
    pub(super) history: u16,
}

/// The usage of every spot up to a deadline.
pub(super) enum Ledger {
    Dense {
        usages: Vec<Usage>,
        spots: usize,
    },
    /// For each time, the spots that have users or a history.
    Hashed(Vec<FxHashMap<u32, Usage>>),
}

impl Ledger {
    /// What an entry of the hashed form takes, just after its table has doubled.
    pub(super) const ENTRY_BYTES: usize = 30;

    #[inline]
    pub(super) fn get(&self, spot: Spot) -> Usage {
        match self {
            Self::Dense { usages, spots } => usages[spot.time as usize * spots + spot.index()],
            Self::Hashed(times) => {
                times[spot.time as usize].get(&spot.index).copied().unwrap_or_default()
            }
        }
    }

    /// Changes a usage, and returns what it has become.
    #[inline]
    pub(super) fn update(&mut self, spot: Spot, change: impl FnOnce(&mut Usage)) -> Usage {
        let usage = match self {
            Self::Dense { usages, spots } => {
                &mut usages[spot.time as usize * *spots + spot.index()]
            }
            Self::Hashed(times) => times[spot.time as usize].entry(spot.index).or_default(),
        };
        change(usage);
        let usage = *usage;
        if let Self::Hashed(times) = self
            && usage == Usage::default()
        {
            times[spot.time as usize].remove(&spot.index);
        }
        usage
    }
}
