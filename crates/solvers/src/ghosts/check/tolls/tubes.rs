//! Two tubes, and their exits: where an agent cannot be while the other has kept to its own tube.
//!
//! If both agents kept to their tubes up to an exit, the first to get there would be just there.
//! So no plan does, whatever the tubes are.

use std::ops::Range;

use smallvec::SmallVec;
use state_space::{BudgetedVec, Meter};

use super::during;
use crate::ghosts::certificate::Stay;
use crate::ghosts::check::map::{Cell, Map};
use crate::ghosts::check::{Result, require};

pub struct Tube {
    /// The earliest time in either tube.
    pub start: u64,
    /// In rising order.
    nodes: BudgetedVec<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    time: u32,
    cell: Cell,
    is_exit: bool,
}

impl Tube {
    pub fn pair(map: &Map, stays: &[Vec<Stay>; 2], meter: &mut Meter) -> Result<[Self; 2]> {
        let start = stays.iter().flatten().map(|&(_, first, _)| first).min().unwrap_or(0).into();
        let mut tubes =
            [Self::new(map, start, &stays[0], meter)?, Self::new(map, start, &stays[1], meter)?];
        // For each node of the one at the last time, and each of the other: can they be there?
        let mut together = BudgetedVec::new(meter.budget());
        for time in start.. {
            let [ones, others] = [0, 1].map(|which| tubes[which].ways_in(map, time));
            let width = tubes[1].layer(time.saturating_sub(1)).len();
            let mut next = BudgetedVec::new(meter.budget());
            for ours in &ones {
                meter.spend(others.len() as u64)?;
                for theirs in &others {
                    let follows = |&(a, from): &(usize, Cell)| {
                        theirs.origins.iter().any(|&(b, origin)| {
                            together[a * width + b]
                                && !map.collide([from, ours.cell], [origin, theirs.cell])
                        })
                    };
                    let can = ours.cell != theirs.cell
                        && (time == start || ours.origins.iter().any(follows));
                    next.push(can)?;
                    if can {
                        tubes[0].nodes[ours.number].is_exit = false;
                        tubes[1].nodes[theirs.number].is_exit = false;
                    }
                }
            }
            if !next.contains(&true) {
                break;
            }
            together = next;
        }
        Ok(tubes)
    }

    /// All its nodes are exits for now.
    fn new(map: &Map, start: u64, stays: &[Stay], meter: &mut Meter) -> Result<Self> {
        let mut nodes = BudgetedVec::new(meter.budget());
        for &(square, first, last) in stays {
            let cell = map.cell(square)?;
            require!(first <= last, "a stay ends before it begins");
            for time in first..=last {
                meter.spend(1)?;
                nodes.push(Node { time, cell, is_exit: true })?;
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(Self { start, nodes })
    }

    /// Whether the cell is an exit at that time, if it is in the tube.
    pub fn is_exit(&self, time: u64, cell: Cell) -> Option<bool> {
        let found = self.nodes.binary_search_by_key(&(time, cell), |it| (it.time.into(), it.cell));
        found.ok().map(|number| self.nodes[number].is_exit)
    }

    /// Whether to rest on a cell from this time on leads to an exit.
    pub fn rests_out(&self, from: u64, cell: Cell) -> bool {
        (from..).map_while(|time| self.is_exit(time, cell)).any(|is_exit| is_exit)
    }

    fn layer(&self, time: u64) -> Range<usize> {
        during(&self.nodes, time, |node| node.time.into())
    }

    fn ways_in(&self, map: &Map, time: u64) -> Vec<WaysIn> {
        let earlier = &self.nodes[time.checked_sub(1).map_or(0..0, |time| self.layer(time))];
        let place =
            |&cell: &Cell| Some((earlier.binary_search_by_key(&cell, |it| it.cell).ok()?, cell));
        let ways = |number: usize| {
            let cell = self.nodes[number].cell;
            WaysIn { number, cell, origins: map.origins(cell).iter().filter_map(place).collect() }
        };
        self.layer(time).map(ways).collect()
    }
}

/// A node, and the nodes that lead to it: their places in the layer before, and their cells.
struct WaysIn {
    number: usize,
    cell: Cell,
    origins: SmallVec<[(usize, Cell); 5]>,
}
