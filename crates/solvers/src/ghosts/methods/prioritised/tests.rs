use grid_core::{Grid, Legend, Position};
use rstest::rstest;
use state_space::Budget;

use super::Prioritised;
use super::lanes::Traffic;
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::search::wavefront::Tiling;
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{scattered, verify, with_crowd};
use crate::ghosts::{Instance, Method, Rules};
use crate::testing::scale;

/// The makespan of the best plan after so much work.
fn makespan(crowd: &Crowd, work: u64, bounds: &Bounds) -> Option<u64> {
    let budget = Budget::unlimited();
    let mut method =
        Prioritised::new(crowd.on_grid().unwrap(), Random::new(0), &mut budget.meter()).unwrap();
    method.turn(work, bounds, &mut budget.meter()).unwrap();
    bounds.best().inspect(|plan| verify(crowd.instance, plan.paths()));
    bounds.upper()
}

#[test]
fn lanes_leave_every_cell_in_reach() {
    let (budget, mut one_way) = (Budget::unlimited(), 0);
    for seed in 0..scale(40, 2000) {
        with_crowd(&scattered(seed, (19, 13), 5 + seed as usize % 30, 60), |crowd, _| {
            let (graph, meter) = (crowd.graph, &mut budget.meter());
            let tiling = Tiling::new(crowd.on_grid().unwrap(), &budget).unwrap();
            let traffic = Traffic::of_shortest_paths(
                crowd.on_grid().unwrap(),
                &tiling,
                &mut Random::new(seed),
                meter,
            );
            let lanes = traffic.unwrap().lanes(crowd.on_grid().unwrap(), &tiling, meter).unwrap();
            let is_open = |from: u32, to: u32| {
                let square = tiling.square(from);
                lanes[square.tile()][tiling.side([from, to])] & square.bit() == 0
            };
            let cells = 0..graph.cell_count() as u32;
            let edges =
                cells.flat_map(|from| graph.neighbours(from).iter().map(move |&to| (from, to)));
            for (from, to) in edges.filter(|&(from, to)| !is_open(from, to)) {
                let (mut seen, mut frontier) = (vec![false; graph.cell_count()], vec![from]);
                while let Some(cell) = frontier.pop() {
                    if !std::mem::replace(&mut seen[cell as usize], true) {
                        frontier.extend(
                            graph.neighbours(cell).iter().filter(|&&next| is_open(cell, next)),
                        );
                    }
                }
                assert!(seen[to as usize], "seed {seed}");
                one_way += 1;
            }
        });
    }
    assert!(one_way > 400, "only {one_way} edges were one-way");
}

#[rstest]
fn crowds_on_many_tiles_get_plans_near_the_bound(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let (crowds, mut missed) = (scale(6, 200), 0);
    for seed in 0..crowds {
        with_crowd(
            &scattered(seed, (30, 21), 12, 40).with_rules(rules).unwrap(),
            |crowd, bounds| {
                let makespan = makespan(crowd, 1 << 18, bounds);
                missed += u64::from(makespan.is_none_or(|steps| 2 * steps > 3 * bounds.lower()));
            },
        );
    }
    // The method is not complete, and a random crowd may have no such plan.
    assert!(20 * missed < crowds, "{missed} of {crowds} were missed");
}

#[test]
fn two_streams_pass_in_a_passage_two_cells_wide() {
    let in_wall = |at: Position| (12..32).contains(&at.x) && !(5..7).contains(&at.y);
    let square = |position| if in_wall(position) { '#' } else { '.' };
    let grid = Grid::from_fn(44, 12, &Legend::new("#", "."), square).unwrap();
    let west = (0..5).flat_map(|x| (0..12).map(move |y| Position::new(2 * x, y)));
    let agents = west.flat_map(|at| {
        let far = Position::new(at.x + 34, at.y);
        [(at, far), (far, at)]
    });
    with_crowd(&Instance::new(grid, agents).unwrap(), |crowd, bounds| {
        // Sixty pass in each lane, one a step, and the last has over twenty steps to go.
        let makespan = makespan(crowd, 1 << 19, bounds).unwrap();
        assert!((80..=100).contains(&makespan), "{makespan}");
    });
}
