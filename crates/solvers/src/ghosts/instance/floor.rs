//! Where agents move: the open squares of a grid, or the vertices of a roadmap. Either are *cells*,
//! numbered from 0.

use std::sync::Arc;

use grid_core::{Grid, Position};

use super::roadmap::{self, Roadmap};
use crate::input::abridge;

#[derive(Clone, Debug)]
pub(in crate::ghosts) enum Floor {
    Grid(Arc<Grid>),
    Roadmap(Arc<Roadmap>),
}

impl Floor {
    /// The methods take every numbered cell to be open, so those that are shut become walls.
    pub fn of(grid: Arc<Grid>) -> Self {
        Self::Grid(if grid.has_shut_cells() { Arc::new(grid.renumbered()) } else { grid })
    }

    pub fn cell_count(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.cell_count(),
            Self::Roadmap(roadmap) => roadmap.vertex_count(),
        }
    }

    pub fn cell(&self, position: Position) -> Option<u32> {
        match self {
            Self::Grid(grid) => grid.cell(position).map(|cell| cell.index() as u32),
            Self::Roadmap(roadmap) => roadmap.number(position),
        }
    }

    pub fn position(&self, cell: u32) -> Position {
        match self {
            Self::Grid(grid) => grid.position(grid.nth_cell(cell as usize).expect("it is a cell")),
            Self::Roadmap(_) => roadmap::position(cell),
        }
    }

    /// Visits the cells to which an edge leads from `cell`, in rising order.
    pub fn for_each_successor(&self, cell: u32, mut visit: impl FnMut(u32)) {
        match self {
            Self::Grid(grid) => {
                let cell = grid.nth_cell(cell as usize).expect("it is a cell");
                grid.neighbours(cell).for_each(|next| visit(next.index() as u32));
            }
            Self::Roadmap(roadmap) => roadmap.leaving(cell).iter().for_each(|&[_, to]| visit(to)),
        }
    }

    /// The cell that a move enters, if there is such a move.
    pub fn entered(&self, from: Position, to: Position) -> Option<u32> {
        self.cell(to).filter(|_| match self {
            Self::Grid(_) => from.manhattan(to) == 1,
            Self::Roadmap(roadmap) => roadmap.has_edge(from, to),
        })
    }

    /// Whether every edge can be taken both ways.
    pub fn is_two_way(&self) -> bool {
        match self {
            Self::Grid(_) => true,
            Self::Roadmap(roadmap) => roadmap.is_two_way(),
        }
    }

    /// No way between the two is shorter, as can be told without a search.
    pub fn straight(&self, from: Position, to: Position) -> u64 {
        match self {
            Self::Grid(_) => from.manhattan(to),
            Self::Roadmap(_) => u64::from(from != to),
        }
    }

    /// What a message calls a position.
    pub fn place(&self, position: Position) -> String {
        let name = if let Self::Roadmap(roadmap) = self { roadmap.name(position) } else { None };
        name.map_or_else(|| position.to_string(), |name| format!("`{}`", abridge(name)))
    }
}

/// The characters of a grid do not matter.
impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Grid(ours), Self::Grid(theirs)) => {
                (ours.width(), ours.height()) == (theirs.width(), theirs.height())
                    && ours.positions().all(|at| ours.is_open(at) == theirs.is_open(at))
            }
            (Self::Roadmap(ours), Self::Roadmap(theirs)) => ours == theirs,
            _ => false,
        }
    }
}
