//! Every kind of table against a plain search.

use std::collections::VecDeque;

use grid_core::{Grid, Legend, Position};
use rstest::rstest;
use state_space::Budget;

use super::*;
use crate::Random;
use crate::testing::scale;

fn plain(graph: &Graph, goal: u32) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; graph.cell_count()];
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        if distances[cell as usize] == UNREACHABLE {
            distances[cell as usize] = distance;
            queue.extend(graph.neighbours(cell).iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

/// Builds the tables of goals on so many random cells, in batches.
fn check(grid: Grid, agents: usize, is_packed: bool, random: &mut Random) {
    let mut open = Vec::from_iter(grid.cells().map(|cell| grid.position(cell)));
    random.shuffle(&mut open);
    let instance = Instance::new(grid, open.into_iter().take(agents).map(|it| (it, it))).unwrap();
    let budget = Budget::unlimited().with_threads(2);
    let (graph, meter) = (Graph::of(&instance, &budget).unwrap(), &mut budget.meter());
    let patches = is_packed.then(|| Arc::new(Patches::new(&graph, meter).unwrap()));
    let (distances, all) = (Distances::new(&instance, &graph), 0..graph.agent_count());
    distances.build_in_batches(&Vec::from_iter(all.clone()), patches, 2, meter).unwrap();
    for agent in all {
        let (table, expected) =
            (distances.built(agent).unwrap(), plain(&graph, graph.goals[agent]));
        assert!((0..).zip(&expected).all(|(cell, &it)| table.get(cell) == it), "{instance:?}");
        assert_eq!(table.reach, expected.iter().filter(|&&it| it != UNREACHABLE).count());
    }
}

/// With many walls, the map falls into parts.
#[rstest]
fn batches_are_exact(
    #[values(false, true)] is_packed: bool,
    #[values(0, 20, 38, 55)] walls: usize,
) {
    for seed in 0..scale(6, 200) {
        let random = &mut Random::new(seed);
        let [width, height] = [(); 2].map(|()| 4 + random.below(70) as u32);
        let square = |at: Position| if at.x > 0 && random.below(100) < walls { '#' } else { '.' };
        let grid = Grid::from_fn(width, height, &Legend::new("#", "."), square).unwrap();
        check(grid, 1 + random.below(100), is_packed, random);
    }
}

/// One winding passage, of about 33,000 cells or of 80,000.
#[rstest]
fn long_distances_do_not_overflow(#[values(256, 400)] side: u32) {
    let is_open =
        |at: Position| at.y.is_multiple_of(2) || at.x == [0, side - 1][at.y as usize / 2 % 2];
    let square = |at| if is_open(at) { '.' } else { '#' };
    let grid = Grid::from_fn(side, side, &Legend::new("#", "."), square).unwrap();
    check(grid, 12, true, &mut Random::new(1));
}
