//! Plain joint breadth-first search, and small random instances to try it on.

use std::collections::HashSet;

use grid_core::{Grid, Legend, Position};

use crate::ghosts::Instance;
use crate::input::{JudgeFormat, Tokens};
use crate::random::Random;

/// The least makespan, or `None` if there is no solution.
pub(crate) fn makespan(instance: &Instance) -> Option<u64> {
    let mut seen = HashSet::from([instance.starts().to_vec()]);
    let mut layer = vec![instance.starts().to_vec()];
    let mut time = 0;
    while !layer.iter().any(|state| state == instance.goals()) {
        for state in std::mem::take(&mut layer) {
            for_each_step(instance.grid(), &state, &mut Vec::new(), &mut |next| {
                if !seen.contains(next) {
                    seen.insert(next.to_vec());
                    layer.push(next.to_vec());
                }
            });
        }
        if layer.is_empty() {
            return None;
        }
        time += 1;
    }
    Some(time)
}

/// Completes `next`, where the first agents have gone, in every legal way.
fn for_each_step(
    grid: &Grid,
    state: &[Position],
    next: &mut Vec<Position>,
    visit: &mut impl FnMut(&[Position]),
) {
    let Some(&from) = state.get(next.len()) else { return visit(next) };
    for (dx, dy) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
        let Some(to) = from.offset(dx, dy).filter(|&to| grid.is_open(to)) else { continue };
        let collides = |(&was, &is): (_, &Position)| is == to || (was, is) == (to, from);
        if !state.iter().zip(next.iter()).any(collides) {
            next.push(to);
            for_each_step(grid, state, next, visit);
            next.pop();
        }
    }
}

/// `agents` agents on up to `cells` open cells, with no outer wall. The cells are mostly
/// connected, as passages or as rooms. Many such instances have no solution.
///
/// The oracle visits up to `cells`! / (`cells` - `agents`)! states: keep that in the thousands.
pub(crate) fn random_instance(seed: u64, agents: usize, cells: usize) -> Instance {
    let mut random = Random::new(seed);
    let cells = random.between(agents.max(cells / 2) as u64, cells as u64) as usize;
    let width = 1 + random.below(cells.isqrt() + 3);
    let height = cells.div_ceil(width) + random.below(4);
    let mut open: Vec<Position> = Vec::new();
    while open.len() < cells {
        let new = Position::new(random.below(width) as u32, random.below(height) as u32);
        let touching = open.iter().filter(|old| old.manhattan(new) == 1).count();
        let odds = [200, 1, 3, 3, 3][touching];
        if !open.contains(&new) && (open.is_empty() || random.below(odds) == 0) {
            open.push(new);
        }
    }
    let square = |position| if open.contains(&position) { '.' } else { '#' };
    let grid = Grid::from_fn(width as u32, height as u32, &Legend::new("#", "."), square).unwrap();
    let mut goals = open.clone();
    random.shuffle(&mut open);
    random.shuffle(&mut goals);
    Instance::new(grid, open.into_iter().zip(goals).take(agents)).unwrap()
}

/// The instance that these rows draw in the judge's way.
pub(crate) fn drawn(rows: &[&str]) -> Instance {
    let map = rows.join("\n");
    let ghosts = map.chars().filter(char::is_ascii_lowercase).count();
    let case = format!("{} {} {ghosts}\n{map}", rows[0].len(), rows.len());
    Instance::read(&mut Tokens::new(case.as_bytes())).unwrap().unwrap()
}
