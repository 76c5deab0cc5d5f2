use std::collections::BTreeSet;

use rstest::rstest;
use state_space::{Budget, BudgetedVec};

use super::{Lns, refine};
use crate::Problem;
use crate::ghosts::methods::lacam::AnyPlan;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::Method;
use crate::ghosts::model::plan::Plan;
use crate::ghosts::model::wavefront::{Occupancy, Request, Tiling, Wavefront};
use crate::ghosts::tests::small::{MOTIONS, cases};
use crate::ghosts::tests::{scattered, with_crowd};
use crate::ghosts::{Ghosts, Objective, Rules};
use crate::random::Random;
use crate::testing::scale;

fn run(mut method: impl Method, work: u64, bounds: &Bounds) {
    method.turn(work, bounds, &mut Budget::unlimited().meter()).unwrap();
}

/// Shows `check` plans on maps of one tile and of many.
fn for_each_plan(rules: Rules, mut check: impl FnMut(&Crowd, &Plan)) {
    let mut plans = 0;
    for seed in 0..scale(24, 400) {
        let size = [(8, 8), (9, 17), (26, 7), (18, 18)][seed as usize % 4];
        with_crowd(&scattered(seed, size, 15, 12).with_rules(rules).unwrap(), |crowd, bounds| {
            run(AnyPlan::new(crowd, Random::new(seed)), 1 << 14, bounds);
            if let Some(plan) = bounds.best() {
                check(crowd, &plan);
                plans += 1;
            }
        });
    }
    assert!(plans >= 20, "only {plans} plans");
}

/// The earliest arrival of `agent` among the others' paths, cell by cell.
fn earliest_arrival(crowd: &Crowd, plan: &Plan, agent: usize) -> usize {
    let (graph, goal) = (crowd.graph, crowd.graph.goals()[agent]);
    let is_free = |step: [u32; 2], time: usize| {
        let at = |path: &[u32], time: usize| path[time.min(path.len() - 1)];
        let mut others = plan.paths().iter().enumerate().filter(|&(other, _)| other != agent);
        others.all(|(_, path)| !graph.rules().collide(step, [at(path, time), at(path, time + 1)]))
    };
    let mut reached = BTreeSet::from([graph.starts()[agent]]);
    let arrives = |&time: &usize| {
        let stays = (time..=plan.makespan()).all(|time| is_free([goal, goal], time));
        let arrived = stays && reached.contains(&goal);
        let steps = reached.iter().flat_map(|&from| {
            graph.neighbours(from).iter().copied().chain([from]).map(move |to| [from, to])
        });
        reached = steps.filter(|&step| is_free(step, time)).map(|[_, to]| to).collect();
        arrived
    };
    (0..=plan.makespan()).find(arrives).expect("its own path arrives")
}

#[rstest]
fn the_wavefront_arrives_as_early_as_can_be(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let (budget, mut random) = (Budget::unlimited(), Random::new(0));
    for_each_plan(rules, |crowd, plan| {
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
            assert_eq!(Ghosts::verify(crowd.instance, &crowd.graph.solution(&paths)), Ok(()));
            occupancy.toggle(old).unwrap();
        }
    });
}

#[rstest]
fn refinement_delays_nobody(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let mut gained = 0;
    for_each_plan(rules, |crowd, plan| {
        let Some(refined) = refine(crowd, plan, &Budget::unlimited()) else { return };
        assert_eq!(Ghosts::verify(crowd.instance, &crowd.graph.solution(refined.paths())), Ok(()));
        for (old, new) in plan.paths().iter().zip(refined.paths()) {
            gained += old.len().checked_sub(new.len()).expect("nobody arrives later");
        }
    });
    assert!(gained > 100, "only {gained} steps were gained");
}

#[rstest]
fn annealing_finds_most_small_optima(#[values(MOTIONS[0], MOTIONS[1])] rules: Rules) {
    let (mut dear, mut mended) = (0, 0);
    for (instance, optimum) in cases(Objective::SumOfCosts, rules).iter().take(scale(200, 5000)) {
        let Some(optimum) = *optimum else { continue };
        with_crowd(instance, |crowd, bounds| {
            run(AnyPlan::new(crowd, Random::new(0)), 1 << 20, bounds);
            if bounds.upper().is_some_and(|first| first > optimum) {
                run(Lns::new(crowd, Random::new(0)), 1 << 14, bounds);
                assert!(bounds.upper() >= Some(optimum));
                dear += 1;
                mended += usize::from(bounds.upper() == Some(optimum));
            }
        });
    }
    assert!(mended > 10 && 3 * mended > dear, "{mended} of {dear} plans became optimal");
}
