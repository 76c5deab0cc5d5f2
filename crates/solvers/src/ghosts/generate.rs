//! Cases that keep the statement's guarantees.

use grid_core::{Grid, Position};

use super::Instance;
use super::format::LEGEND;
use crate::Invalid;
use crate::random::Random;

pub(super) fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
    if !(4..=u64::from(Grid::MAX_SIDE)).contains(&size) {
        return Err(Invalid::new(format!("the size must be from 4 to {}", Grid::MAX_SIDE)));
    }
    let width = Random::stream(seed, index).between(4, size) as u32;
    let square = |Position { x, y }| if y == 1 && x > 0 && x < width - 1 { ' ' } else { '#' };
    let grid = Grid::from_fn(width, 4, &LEGEND, square).expect("the size is checked");
    Ok(Instance::new(grid, [(Position::new(1, 1), Position::new(width - 2, 1))])?.lettered())
}
