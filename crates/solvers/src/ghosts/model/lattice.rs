//! Where the cells of a graph lie, for the methods that need a grid.

use derive_more::Deref;
use grid_core::{Grid, Position};

use super::Crowd;
use crate::ghosts::Instance;
use crate::ghosts::instance::Floor;

/// Open squares, numbered from 0 in reading order. An edge joins any two that share a side, and the
/// graph has no other cells.
#[derive(Clone, Copy)]
pub struct Lattice<'i>(&'i Grid);

impl<'i> Lattice<'i> {
    /// `None` on a roadmap, and where agents have exits.
    pub fn of(instance: &'i Instance) -> Option<Self> {
        let Floor::Grid(grid) = instance.floor() else { return None };
        (!instance.rules().disappears_at_goal()).then_some(Self(grid))
    }

    pub fn grid(self) -> &'i Grid {
        self.0
    }

    pub fn position(self, cell: u32) -> Position {
        self.0.position(self.0.nth_cell(cell as usize).expect("the cell is on this map"))
    }

    pub fn cell(self, position: Position) -> Option<u32> {
        self.0.cell(position).map(|cell| cell.index() as u32)
    }
}

/// A crowd on a lattice. A method that works only there takes this.
#[derive(Clone, Copy, Deref)]
pub struct GridCrowd<'a> {
    #[deref]
    pub crowd: &'a Crowd<'a>,
    pub lattice: Lattice<'a>,
}

impl<'a> Crowd<'a> {
    pub fn on_grid(&'a self) -> Option<GridCrowd<'a>> {
        self.lattice.map(|lattice| GridCrowd { crowd: self, lattice })
    }
}
