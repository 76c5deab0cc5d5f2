//! Octile moves, against lengths in floating point.

use grid_core::{Grid, Legend, Position, octile};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const SIDE: u32 = 6;

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A move is to a touching square, where the whole rectangle of the two is open.
    #[test]
    fn moves_cut_no_corner(squares in vec(0..4_u8, (SIDE * SIDE) as usize)) {
        let character = |at: Position| if squares[(at.y * SIDE + at.x) as usize] == 0 { '#' } else { '.' };
        let grid = Grid::from_fn(SIDE, SIDE, &Legend::new("#", "."), character).unwrap();
        for cell in grid.cells() {
            let from = grid.position(cell);
            let is_move = |to: &Position| {
                let rectangle = [*to, Position::new(from.x, to.y), Position::new(to.x, from.y)];
                from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) == 1 && rectangle.iter().all(|&at| grid.is_open(at))
            };
            let found: Vec<_> = octile::moves(&grid, cell).map(|(to, _)| grid.position(to)).collect();
            prop_assert_eq!(found, grid.positions().filter(is_move).collect::<Vec<_>>());
            for (to, cost) in octile::moves(&grid, cell) {
                let to = grid.position(to);
                prop_assert!((octile::length(cost) - (from.manhattan(to) as f64).sqrt()).abs() < 2e-12);
                prop_assert_eq!(octile::distance(from, to), cost);
            }
        }
    }
}

#[test]
fn the_longest_distance_keeps_eight_decimals() {
    let cost = octile::distance(Position::new(0, 4095), Position::new(2000, 0));
    assert!((octile::length(cost) - (2095.0 + 2000.0 * 2_f64.sqrt())).abs() < 5e-9);
}
