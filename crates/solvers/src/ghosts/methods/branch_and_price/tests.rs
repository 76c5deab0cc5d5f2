//! The method alone against the oracle, and what the tests of its parts share.

use state_space::{Budget, Stop};

use super::{BranchAndPrice, Tree};
use crate::Random;
use crate::ghosts::Objective::SumOfCosts;
use crate::ghosts::model::Crowd;
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::tests::small::{self, MOTIONS};
use crate::ghosts::tests::{oracle, scattered, with_crowd};
use crate::ghosts::{Instance, Method, Rules, Technique};
use crate::testing::scale;

/// Every path of `agent` that arrives for good at most `slack` steps late.
pub(super) fn all_paths(crowd: &Crowd, agent: usize, slack: usize) -> Vec<Vec<u32>> {
    let (due, goal) = (crowd.journey(agent) + slack, crowd.graph.goals[agent]);
    let (mut unfinished, mut paths) = (vec![vec![crowd.graph.starts[agent]]], Vec::new());
    while let Some(path) = unfinished.pop() {
        let cell = path[path.len() - 1];
        let nexts = crowd.graph.moves(cell);
        let nexts = nexts.filter(|&next| path.len() + crowd.distance(agent, next) <= due);
        unfinished.extend(nexts.map(|next| [&path[..], &[next]].concat()));
        if cell == goal && !path.ends_with(&[goal, goal]) {
            paths.push(path);
        }
    }
    paths
}

/// Agents at random in a square room with a few walls.
pub(super) fn room(seed: u64, side: u32, agents: usize, rules: Rules) -> Instance {
    let instance = scattered(seed, (side, side), 10 * (seed % 3) as usize, agents);
    instance.with_objective(SumOfCosts).unwrap().with_rules(rules).unwrap()
}

/// The bounds that the method reaches alone, with no plan to start from.
fn bounds_after(instance: &Instance, budget: &Budget) -> (Result<(), Stop>, [u64; 2]) {
    let mut result = (Ok(()), [0, u64::MAX]);
    with_crowd(instance, |crowd, bounds| {
        let meter = &mut budget.meter();
        let tree = Tree::default();
        let method = BranchAndPrice::new(crowd, &tree, meter);
        let ending = method.and_then(|mut method| method.turn(u64::MAX, bounds, meter));
        result = (ending.map(drop), [bounds.open().start, bounds.open().end]);
    });
    result
}

/// Whether it proves `optimum` with little work. Its bounds must hold either way.
fn proves(instance: &Instance, optimum: Option<u64>) -> bool {
    let (_, [lower, upper]) = bounds_after(instance, &Budget::unlimited().with_work(30_000));
    match optimum {
        Some(optimum) => assert!(lower <= optimum && optimum <= upper, "{instance:?}"),
        None => assert_eq!(upper, u64::MAX, "{instance:?}"),
    }
    lower == upper
}

#[test]
fn its_bounds_hold_on_crowded_maps() {
    for rules in MOTIONS {
        let cases = small::cases(SumOfCosts, rules);
        let solvable = cases.iter().filter(|(_, optimum)| optimum.is_some()).count();
        let proved = cases.iter().filter(|(instance, optimum)| proves(instance, *optimum)).count();
        assert!(2 * proved > solvable, "{proved} of {solvable}");
    }
}

#[test]
fn it_proves_the_optimum_where_there_is_room() {
    let count = scale(40, 1500);
    for rules in MOTIONS {
        let rooms = (0..count).map(|seed| room(seed, 4, 3, rules));
        let proved = rooms.filter(|room| proves(room, oracle::optimum(room))).count() as u64;
        assert!(10 * proved >= 8 * count, "{proved} of {count}");
    }
}

/// Too many agents for the oracle. But a wrong bound would depend on their order.
#[test]
fn the_order_of_many_agents_does_not_change_the_optimum() {
    let (count, mut proved) = (scale(4, 100), 0);
    for seed in 0..count {
        let instance = room(seed, 12, 14, MOTIONS[seed as usize % 2]);
        let ends = instance.starts().iter().copied().zip(instance.goals().iter().copied());
        let reversed = Instance::new(instance.grid().clone(), ends.rev()).unwrap();
        let reversed = reversed.with_objective(SumOfCosts).unwrap();
        let reversed = reversed.with_rules(instance.rules()).unwrap();
        let budget = Budget::unlimited().with_work(1 << 22);
        let [(_, one), (_, other)] = [instance, reversed].map(|it| bounds_after(&it, &budget));
        assert!(one[0] <= other[1] && other[0] <= one[1], "seed {seed}");
        proved += u64::from(one[0] == one[1] && other[0] == other[1]);
    }
    assert!(10 * proved >= 9 * count, "both orders were proved in only {proved} of {count}");
}

/// Short turns of random length stand for threads that get ahead of one another.
#[test]
fn several_that_share_a_tree_lose_no_plan() {
    let (mut random, mut shared) = (Random::new(1), 0);
    for (seed, rules) in (0..scale(60, 1500)).zip(MOTIONS.into_iter().cycle()) {
        let instance = room(seed, 4, 4, rules);
        let Some(optimum) = oracle::optimum(&instance) else { continue };
        with_crowd(&instance, |crowd, bounds| {
            let (budget, tree) = (Budget::unlimited().with_work(100_000), Tree::default());
            let meter = &mut budget.meter();
            let mut methods = [(); 3].map(|()| BranchAndPrice::new(crowd, &tree, meter).unwrap());
            // With no patience, even these small instances need a tree.
            methods.iter_mut().for_each(|method| method.solver.last_patience = 0);
            run_alone(Technique::Lacam, crowd, u64::MAX, bounds);
            while !bounds.is_settled()
                && methods[random.below(3)]
                    .turn(1 + random.below(200) as u64, bounds, meter)
                    .is_ok()
            {
                assert!(bounds.lower() <= optimum, "{instance:?}");
            }
            shared += u64::from(bounds.is_settled() && tree.leaves() > 2);
        });
    }
    assert!(shared > 5, "only {shared} were proved with a tree");
}

/// With no patience, a node whose fractions suggest no question is split or closed at once.
#[test]
fn the_last_resort_loses_no_plan() {
    let mut proved = 0;
    for (seed, rules) in (0..scale(60, 600)).zip(MOTIONS.into_iter().cycle()) {
        let instance = room(seed, 4, 2 + seed as usize % 2, rules);
        let Some(optimum) = oracle::optimum(&instance) else { continue };
        with_crowd(&instance, |crowd, bounds| {
            run_alone(Technique::Lacam, crowd, u64::MAX, bounds);
            let budget = Budget::unlimited().with_work(100_000);
            let tree = Tree::default();
            let mut method = BranchAndPrice::new(crowd, &tree, &budget.meter()).unwrap();
            method.solver.last_patience = 0;
            let ending = method.turn(u64::MAX, bounds, &mut budget.meter());
            assert!(bounds.lower() <= optimum, "{instance:?}");
            proved += u64::from(ending.is_ok() && tree.leaves() > 1);
        });
    }
    assert!(proved > 5, "only {proved} were proved with a tree");
}

#[test]
fn it_stops_at_the_memory_limit_and_gives_all_back() {
    let instance = room(0, 12, 50, MOTIONS[0]);
    for bytes in [1 << 10, 1 << 14, 1 << 16] {
        let budget = Budget::unlimited().with_memory(bytes).with_work(1 << 24);
        assert_eq!(bounds_after(&instance, &budget).0, Err(Stop::Memory));
        assert_eq!(budget.memory_left(), bytes);
    }
}
