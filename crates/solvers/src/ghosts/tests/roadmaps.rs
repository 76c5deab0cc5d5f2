//! Roadmaps and agents that disappear, under every rule, against the oracle.

use std::sync::LazyLock;

use rstest::rstest;

use super::small::{self, MOTIONS};
use super::{for_each_crowd_of, is_refuted, oracle};
use crate::ghosts::Objective::{Makespan, SumOfCosts};
use crate::ghosts::Technique::{self, *};
use crate::ghosts::certificate::Argument;
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::{Certificate, Certified, Ghosts, Instance, Objective, Roadmap, Rules};
use crate::testing::scale;
use crate::{Budget, Problem, Random};

/// Up to eight vertices: a ring, a tree or a hub, with further edges at random. Some have dead ends
/// that cannot be left, and some are full of agents.
pub fn random_roadmap(seed: u64, rules: Rules) -> Instance {
    let random = &mut Random::new(seed);
    let (count, shape, two_way) = (2 + random.below(7), random.below(4), random.below(5));
    let mut edges = Vec::new();
    for vertex in 0..count {
        let other =
            [(vertex + 1) % count, (vertex + 1) % count, random.below(vertex + 1), 0][shape];
        edges.push((vertex, other));
    }
    edges.extend((0..random.below(count + 1)).map(|_| (random.below(count), random.below(count))));
    let back =
        Vec::from_iter(edges.iter().filter(|_| random.below(4) < two_way).map(|&(a, b)| (b, a)));
    let names = |(from, to): (usize, usize)| (from.to_string(), to.to_string());
    let roadmap = Roadmap::directed(edges.into_iter().chain(back).map(names)).unwrap();
    let [mut starts, mut goals] = [(); 2].map(|()| Vec::from_iter(0..count));
    random.shuffle(&mut starts);
    random.shuffle(&mut goals);
    if rules.disappears_at_goal() {
        goals = (0..count).map(|_| goals[random.below(count.min(3))]).collect();
    }
    let agents = 1 + random.below(count.min(if count > 5 { 4 } else { 5 }));
    Instance::on_roadmap(roadmap, starts.into_iter().zip(goals).take(agents).map(names), rules)
        .unwrap()
}

/// A grid's instance as a roadmap, with a few diagonals, and a few edges that are one-way.
pub fn with_lanes(instance: &Instance, random: &mut Random) -> Instance {
    let grid = instance.grid();
    let mut edges = Vec::new();
    for from in grid.cells().map(|cell| grid.position(cell)) {
        for (dx, dy, percent) in
            [(0, 0, 100), (1, 0, 100), (0, 1, 100), (-1, 0, 97), (0, -1, 97), (1, 1, 20)]
        {
            let to =
                from.offset(dx, dy).filter(|&to| grid.is_open(to) && random.below(100) < percent);
            edges.extend(to.map(|to| (from.to_string(), to.to_string())));
        }
    }
    let ends =
        instance.starts().iter().zip(instance.goals()).map(|(a, b)| (a.to_string(), b.to_string()));
    Instance::on_roadmap(Roadmap::directed(edges).unwrap(), ends, instance.rules()).unwrap()
}

/// A crowded grid, on which some agents share a goal.
fn stations(seed: u64, rules: Rules) -> Instance {
    let (instance, random) = (small::crowded(seed), &mut Random::new(seed));
    let goals = instance.goals();
    let agents = instance.starts().iter().map(|&start| (start, goals[random.below(goals.len())]));
    Instance::on_grid(instance.grid().clone(), agents, rules).unwrap()
}

/// Instances under every rule but anonymity, with their optima.
pub fn cases(objective: Objective) -> &'static [(Instance, Option<u64>)] {
    type Cases = Vec<(Instance, Option<u64>)>;
    static ALL: LazyLock<[Cases; 2]> = LazyLock::new(|| {
        let case = |seed: u64, objective| {
            let rules = MOTIONS[seed as usize % 2];
            let instance = match seed % 5 {
                0 => stations(seed, rules.with_disappear_at_goal(true)),
                kind => random_roadmap(seed, rules.with_disappear_at_goal(kind == 1)),
            };
            let instance = instance.with_objective(objective).unwrap();
            let optimum = oracle::optimum(&instance);
            (instance, optimum)
        };
        [Makespan, SumOfCosts]
            .map(|it| (0..scale(2000, 40_000)).map(|seed| case(seed, it)).collect())
    });
    &ALL[objective as usize]
}

/// The answer, once its certificate has been confirmed.
fn certified(instance: &Instance) -> Option<u64> {
    let instance = &instance.clone().with_certificate(true);
    let outcome = Ghosts::default().solve(instance, &Budget::unlimited().with_work(50_000_000));
    assert_eq!(outcome.stop(), None, "{instance:?}");
    let cost = outcome.optimal().map(|plan| Ghosts::cost(instance, plan));
    let shown = Certificate::of(&outcome).unwrap().check(instance, &Budget::unlimited());
    assert_eq!(shown, Ok(cost.map_or(Certified::Unsolvable, Certified::Bound)), "{instance:?}");
    cost
}

#[rstest]
fn the_solver_agrees_with_the_oracle(#[values(Makespan, SumOfCosts)] objective: Objective) {
    for (instance, optimum) in cases(objective) {
        assert_eq!(certified(instance), *optimum, "{instance:?}");
    }
    let unsolvable = cases(objective).iter().filter(|case| case.1.is_none()).count();
    assert!((10..60).contains(&(100 * unsolvable / cases(objective).len())), "{unsolvable}");
}

#[test]
fn anonymous_agents_agree_with_the_oracle() {
    for seed in 0..scale(2000, 100_000) {
        let instance = random_roadmap(seed, Rules::DEFAULT.with_anonymous(true));
        assert_eq!(certified(&instance), oracle::makespan(&instance), "{instance:?}");
    }
}

/// Each is given LaCAM's plan. No bound may pass the optimum, and so many in a hundred must be met.
#[rstest]
#[case(Makespan, JointSearch, 100)]
#[case(Makespan, Sat, 95)]
#[case(Makespan, NegotiationAtBound, 80)]
#[case(Makespan, NegotiationFromPlan, 60)]
#[case(Makespan, Bottlenecks, 50)]
#[case(Makespan, Separators, 50)]
#[case(SumOfCosts, JointSearch, 100)]
#[case(SumOfCosts, Sat, 90)]
#[case(SumOfCosts, BranchAndPrice, 85)]
#[case(SumOfCosts, Lns, 40)]
fn each_method_is_sound_alone(
    #[case] objective: Objective,
    #[case] technique: Technique,
    #[case] percent: usize,
) {
    let (mut solvable, mut settled) = (0, 0);
    for_each_crowd_of(
        cases(objective).iter().take(scale(600, 40_000)),
        |crowd, bounds, optimum| {
            run_alone(Lacam, crowd, u64::MAX, bounds);
            assert_eq!(is_refuted(bounds), optimum.is_none());
            if optimum.is_some() {
                run_alone(technique, crowd, if percent == 100 { u64::MAX } else { 30_000 }, bounds);
                solvable += 1;
                settled += usize::from(bounds.is_settled());
            }
        },
    );
    assert!(100 * settled >= percent * solvable, "{settled} of {solvable}");
}

/// The makespan and the sum of costs, each worked out by hand.
#[rstest]
#[case::following(MOTIONS[0], [3, 5])]
#[case::no_following(MOTIONS[1], [4, 6])]
fn two_agents_share_a_station(#[case] rules: Rules, #[case] expected: [u64; 2]) {
    let lane = Roadmap::undirected([("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")]).unwrap();
    let instance =
        Instance::on_roadmap(lane, [("a", "c"), ("e", "c")], rules.with_disappear_at_goal(true))
            .unwrap();
    for (objective, expected) in [Makespan, SumOfCosts].into_iter().zip(expected) {
        let instance = instance.clone().with_objective(objective).unwrap();
        assert_eq!([oracle::optimum(&instance), certified(&instance)], [Some(expected); 2]);
    }
    assert!(instance.with_rules(rules).unwrap_err().to_string().contains("shared with agent 0"));
}

/// A certificate whose bound or deadline is one higher must fail, as the optimum is then under it.
#[rstest]
fn no_certificate_shows_more_than_the_optimum(
    #[values(Makespan, SumOfCosts)] objective: Objective,
) {
    let mut refused = 0;
    for (instance, _) in cases(objective).iter().filter(|case| case.1 > Some(0)).take(400) {
        let instance = &instance.clone().with_certificate(true);
        let outcome = Ghosts::default().solve(instance, &Budget::unlimited());
        let mut certificate = Certificate::of(&outcome).unwrap().clone();
        match &mut certificate.argument {
            Argument::Flow { deadline: Some(deadline), .. }
            | Argument::Door { deadline, .. }
            | Argument::Corridor { deadline, .. }
            | Argument::Refutation { deadline, .. } => *deadline += 1,
            Argument::Delays { bound, .. } | Argument::Tolls { bound, .. } => *bound += 1,
            Argument::Search { groups } if !groups.is_empty() => {
                groups[0].bound.iter_mut().for_each(|it| *it += 1)
            }
            _ => continue,
        }
        assert!(certificate.check(instance, &Budget::unlimited()).is_err(), "{instance:?}");
        refused += 1;
    }
    assert!(refused > 50, "only {refused} were tried");
}

#[test]
fn a_shared_goal_is_a_door() {
    let spokes = (0..40).map(|spoke| (spoke.to_string(), "hub"));
    let rules = Rules::DEFAULT.with_disappear_at_goal(true);
    let instance =
        Instance::on_roadmap(Roadmap::undirected(spokes.clone()).unwrap(), spokes, rules);
    assert_eq!(certified(&instance.unwrap()), Some(40));
}
