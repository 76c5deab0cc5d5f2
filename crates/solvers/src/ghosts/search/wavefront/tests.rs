//! The wavefront against a search that goes cell by cell.

use std::collections::BTreeSet;

use rstest::rstest;
use state_space::{Budget, BudgetedVec};

use super::{Occupancy, Request, Tiling, Wavefront};
use crate::Random;
use crate::ghosts::Rules;
use crate::ghosts::model::{GridCrowd, Plan};
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{for_each_plan, verify};

/// The earliest arrival of `agent` among the others' paths, cell by cell.
fn earliest_arrival(crowd: GridCrowd, plan: &Plan, agent: usize) -> usize {
    let (graph, goal) = (crowd.graph, crowd.graph.goals[agent]);
    let is_free = |step: [u32; 2], time: usize| {
        let at = |path: &[u32], time: usize| path[time.min(path.len() - 1)];
        let mut others = plan.paths().iter().enumerate().filter(|&(other, _)| other != agent);
        others.all(|(_, path)| !graph.rules.conflict(step, [at(path, time), at(path, time + 1)]))
    };
    let mut reached = BTreeSet::from([graph.starts[agent]]);
    let arrives = |&time: &usize| {
        let stays = (time..=plan.makespan()).all(|time| is_free([goal, goal], time));
        let arrived = stays && reached.contains(&goal);
        let steps = reached.iter().flat_map(|&from| graph.moves(from).map(move |to| [from, to]));
        reached = steps.filter(|&step| is_free(step, time)).map(|[_, to]| to).collect();
        arrived
    };
    (0..=plan.makespan()).find(arrives).expect("its own path arrives")
}

#[rstest]
fn the_wavefront_arrives_as_early_as_can_be(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let (budget, mut random) = (Budget::unlimited(), Random::new(0));
    for_each_plan(rules, |crowd, plan| {
        let crowd = crowd.on_grid().unwrap();
        let tiling = Tiling::new(crowd, &budget).unwrap();
        let mut wavefront = Wavefront::new(crowd, &tiling, &budget).unwrap();
        let mut occupancy = Occupancy::new(tiling, &budget).unwrap();
        plan.paths().iter().for_each(|path| occupancy.toggle(path).unwrap());
        for (agent, old) in plan.paths().iter().enumerate() {
            occupancy.toggle(old).unwrap();
            let earliest = earliest_arrival(crowd, plan, agent);
            let request = |deadline| Request::path(crowd, &occupancy, agent, deadline);
            let mut spread = |deadline| {
                wavefront.spread(&occupancy, &request(deadline), &mut budget.meter()).unwrap()
            };
            assert_eq!(earliest.checked_sub(1).and_then(&mut spread), None);
            assert_eq!(spread(earliest + agent % 3), Some(earliest));

            let (mut path, mut paths) = (BudgetedVec::new(&budget), plan.paths().to_vec());
            let penalty = |_, _| random.below(8) as i64;
            wavefront.trace(&occupancy, &request(earliest), &mut path, penalty).unwrap();
            paths[agent] = path.to_vec();
            verify(crowd.instance, &paths);
            occupancy.toggle(old).unwrap();
        }
    });
}
