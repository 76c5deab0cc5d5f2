//! The map as tiles of 8×8 squares, so that a set of cells in a tile is one word.

use std::iter;

use grid_core::Position;
use state_space::{Budget, BudgetedVec, Result};

use super::step;
use crate::ghosts::model::{DistanceTable, GridCrowd, Lattice};
use crate::ones;

const SIDE: usize = 8;

/// With this, one probe does for a tile that is all open.
const MOST_RADIUS: u32 = SIDE as u32;

/// Where a cell lies: its tile, and its bit there, in reading order.
#[derive(Clone, Copy)]
pub struct Square(u32);

impl Square {
    pub fn tile(self) -> usize {
        (self.0 / u64::BITS) as usize
    }

    /// Its number among the squares of all tiles.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn bit(self) -> u64 {
        1 << (self.0 % u64::BITS)
    }

    pub fn shares_column(self, other: Self) -> bool {
        (self.0 ^ other.0).is_multiple_of(SIDE as u32)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub open: u64,
    /// The column and the row of its first square.
    corner: [u32; 2],
    /// The tiles to the east, west, south and north.
    pub sides: [u32; 4],
    /// Where its probes begin and end.
    probes: [u32; 2],
}

/// A cell that stands for those of its tile that are within `radius` steps.
#[derive(Clone, Copy)]
struct Probe {
    cell: u32,
    radius: u32,
}

impl Tile {
    /// Probes that stand for all its open squares, each as near its middle as can be.
    fn cover(&self, lattice: Lattice) -> impl Iterator<Item = Probe> {
        let Self { open, corner: [x, y], .. } = *self;
        let place = |bit: usize| [bit % SIDE, bit / SIDE].map(|at| at as u32);
        let off_centre = move |&bit: &usize| {
            place(bit).map(|at| (2 * at).abs_diff(SIDE as u32 - 1)).iter().sum::<u32>()
        };
        let mut left = open;
        iter::from_fn(move || {
            let bit = ones(left).min_by_key(off_centre)?;
            let (mut near, mut radius) = (1 << bit, 0);
            for steps in 0..=MOST_RADIUS {
                radius = if near & left == 0 { radius } else { steps };
                left &= !near;
                near |= step([near; 4]).0 & open;
            }
            let [dx, dy] = place(bit);
            Some(Probe { cell: lattice.cell(Position::new(x + dx, y + dy))?, radius })
        })
    }
}

/// The tiles that have an open cell. Tile 0 is all wall, and stands for the rest.
pub struct Tiling {
    pub tiles: BudgetedVec<Tile>,
    squares: BudgetedVec<Square>,
    probes: BudgetedVec<Probe>,
}

impl Tiling {
    pub fn new(crowd: GridCrowd, budget: &Budget) -> Result<Self> {
        let grid = crowd.lattice.grid();
        // A margin of one tile gives every tile four sides.
        let [columns, rows] = [grid.width(), grid.height()].map(|side| side as usize / SIDE + 3);
        let mut numbers = BudgetedVec::filled(budget, columns * rows, 0u32)?;
        let mut tiles = BudgetedVec::filled(budget, 1, Tile::default())?;
        let mut squares = BudgetedVec::with_capacity(budget, grid.cell_count())?;
        for position in grid.cells().map(|cell| grid.position(cell)) {
            let (x, y) = (position.x as usize, position.y as usize);
            let number = &mut numbers[(y / SIDE + 1) * columns + x / SIDE + 1];
            if *number == 0 {
                *number = tiles.len() as u32;
                let corner = [x, y].map(|at| (at - at % SIDE) as u32);
                tiles.push(Tile { corner, ..Tile::default() })?;
            }
            let square = Square(*number * u64::BITS + (y % SIDE * SIDE + x % SIDE) as u32);
            tiles[square.tile()].open |= square.bit();
            squares.push(square)?;
        }
        for (at, &number) in numbers.iter().enumerate().filter(|&(_, &number)| number > 0) {
            let sides = [at + 1, at - 1, at + columns, at - columns];
            tiles[number as usize].sides = sides.map(|side| numbers[side]);
        }
        let mut probes = BudgetedVec::new(budget);
        for tile in tiles.iter_mut() {
            let first = probes.len() as u32;
            probes.extend(tile.cover(crowd.lattice))?;
            tile.probes = [first, probes.len() as u32];
        }
        Ok(Self { tiles, squares, probes })
    }

    pub fn square(&self, cell: u32) -> Square {
        self.squares[cell as usize]
    }

    /// Whether a move goes east, west, south or north, as a number from 0.
    pub fn side(&self, [from, to]: [u32; 2]) -> usize {
        2 * usize::from(self.square(from).shares_column(self.square(to))) + usize::from(to < from)
    }

    /// The least distance from a square of `tile` to `target`, were there no walls.
    pub(super) fn straight_distance(&self, tile: usize, target: Position) -> usize {
        let gap = |at: u32, first: u32| at.abs_diff(at.clamp(first, first + SIDE as u32 - 1));
        let [x, y] = self.tiles[tile].corner;
        (gap(target.x, x) + gap(target.y, y)) as usize
    }

    /// No cell of `tile` has a lower distance: none is nearer than its probe, less the radius.
    pub(super) fn least_distance(&self, tile: usize, distances: &DistanceTable) -> u32 {
        let [first, end] = self.tiles[tile].probes.map(|it| it as usize);
        let least = |probe: &Probe| distances.get(probe.cell).saturating_sub(probe.radius);
        self.probes[first..end].iter().map(least).fold(u32::MAX, u32::min)
    }
}
