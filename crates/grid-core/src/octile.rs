//! Moves to the eight neighbours, where a diagonal one is √2 long, as in the MovingAI benchmarks.
//!
//! A diagonal move needs both of the squares beside it open: it cuts no corner.
//!
//! Costs are whole numbers, so that sums are exact and equal paths tie. Their ratio is within
//! 2·10⁻¹² of √2, so they order any two paths of under 470,000 moves as their true lengths do.
//!
//! ```
//! use grid_core::{Grid, Legend, Position, octile};
//!
//! let grid = Grid::parse("..#\n...\n", &Legend::new("#", "."))?;
//! let top = grid.cell(Position::new(1, 0)).unwrap();
//! let moves: Vec<_> = octile::moves(&grid, top).map(|(to, cost)| (grid.position(to), cost)).collect();
//! // The wall hides (2, 1).
//! assert_eq!(moves.len(), 3);
//! assert!(moves.contains(&(Position::new(0, 1), octile::DIAGONAL)));
//!
//! let cost = octile::distance(Position::new(0, 0), Position::new(2, 1));
//! assert_eq!(format!("{:.8}", octile::length(cost)), "2.41421356");
//! # Ok::<(), grid_core::ParseError>(())
//! ```

use crate::{Cell, Grid, Position};

/// The cost of a move to a side.
pub const STRAIGHT: u64 = 470_832;

/// The cost of a move to a corner.
pub const DIAGONAL: u64 = 665_857;

/// The cells that are one move from `cell`, in reading order, each with the cost of that move.
///
/// # Panics
/// As [`Grid::position`] does.
#[inline]
pub fn moves(grid: &Grid, cell: Cell) -> impl Iterator<Item = (Cell, u64)> + Clone + use<> {
    let centre = grid.position(cell);
    let at = |dx: i32, dy: i32| grid.cell(centre.offset(dx, dy)?);
    let [up, left, right, down] = [at(0, -1), at(-1, 0), at(1, 0), at(0, 1)];
    let side = |cell: Option<Cell>| Some((cell?, STRAIGHT));
    let corner = |beside: Option<Cell>, dx, dy| Some((beside.and_then(|_| at(dx, dy))?, DIAGONAL));
    let all = [
        corner(up.and(left), -1, -1),
        side(up),
        corner(up.and(right), 1, -1),
        side(left),
        side(right),
        corner(down.and(left), -1, 1),
        side(down),
        corner(down.and(right), 1, 1),
    ];
    all.into_iter().flatten()
}

/// The cost between two positions, were there no walls: a consistent heuristic for A*.
#[inline]
pub fn distance(from: Position, to: Position) -> u64 {
    let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    STRAIGHT * across.abs_diff(down) + DIAGONAL * across.min(down)
}

/// A cost as a length, where a move to a side is 1: the last column of a MovingAI scenario.
#[inline]
pub fn length(cost: u64) -> f64 {
    cost as f64 / STRAIGHT as f64
}
