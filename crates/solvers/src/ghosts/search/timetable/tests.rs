//! The earliest arrivals against those of the wavefront. `tests/polish.rs` checks the fewest moves.

use rstest::rstest;
use state_space::Budget;

use super::*;
use crate::Random;
use crate::ghosts::Rules;
use crate::ghosts::search::wavefront::{Occupancy, Request, Tiling, Wavefront};
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{for_each_plan, verify};

#[rstest]
fn the_earliest_arrival_is_found(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let (budget, random) = (&Budget::unlimited(), &mut Random::new(0));
    for_each_plan(rules, |crowd, plan| {
        let (graph, grid, meter) = (crowd.graph, crowd.on_grid().unwrap(), &mut budget.meter());
        let tiling = Tiling::new(grid, budget).unwrap();
        let mut wavefront = Wavefront::new(grid, &tiling, budget).unwrap();
        let mut occupancy = Occupancy::new(tiling, budget).unwrap();
        let mut timetable = Timetable::new(graph, plan.makespan(), budget).unwrap();
        let (mut router, mut paths) = (Router::new(graph, budget).unwrap(), plan.paths().to_vec());
        let toggle = |path: &[u32], occupancy: &mut Occupancy, timetable: &mut Timetable| {
            occupancy.toggle(path).unwrap();
            timetable.toggle(path);
        };
        paths.iter().for_each(|path| toggle(path, &mut occupancy, &mut timetable));
        for (agent, path) in paths.iter_mut().enumerate() {
            toggle(path, &mut occupancy, &mut timetable);
            let (start, goal, deadline) =
                (graph.starts[agent], graph.goals[agent], plan.makespan());
            let errand =
                Errand { start, goal, distances: crowd.table(agent), deadline, aim: Aim::Earliest };
            *path = router.route(&timetable, &errand, random, meter).unwrap().unwrap();
            let request = Request::path(grid, &occupancy, agent, deadline);
            assert_eq!(Ok(Some(path.len() - 1)), wavefront.spread(&occupancy, &request, meter));
            toggle(path, &mut occupancy, &mut timetable);
        }
        verify(crowd.instance, &paths);
    });
}
