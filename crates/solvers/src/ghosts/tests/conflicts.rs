//! Every restatement of the rule of conflict, against the claims of `model/conflict.rs`.
//!
//! Two agents with equal journeys of one or two steps meet in every way that there is: head on,
//! one behind the other, and on one cell. The question is whether neither need lose a step.

use grid_core::{Grid, Legend, Position};

use super::small::MOTIONS;
use super::{is_refuted, with_crowd};
use crate::ghosts::Technique::{self, *};
use crate::ghosts::model::{Crowd, Step, plan, step_at};
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::search::joint::tests::{by_trio, by_turns};
use crate::ghosts::{Ghosts, Instance, Objective};
use crate::{Budget, Problem};

/// A crossing with a ring at one side, and two cells apart for bystanders.
const MAP: &str = "#.##.\n...##\n#..#.";
const APART: [Position; 2] = [Position::new(4, 0), Position::new(4, 2)];

type Restatement = fn(&Crowd) -> bool;

const TABLE: [(&str, Restatement); 11] = [
    ("Rules::conflict", |it| any_steps(it, |one, other| !it.graph.rules.conflict(one, other))),
    ("verify", |it| {
        any_paths(it, |paths| {
            Ghosts::verify(it.instance, &plan::solution(it.instance, paths)).is_ok()
        })
    }),
    ("textbook", |it| {
        let outcome = Ghosts::solve_by_textbook(it.instance, &Budget::unlimited());
        outcome.unwrap().optimal().unwrap().makespan() == it.journey(0) as u64
    }),
    ("pairs", |it| by_turns(it.instance, &[[0, 1]]) == Some(it.journey(0) as u64)),
    ("trio", |it| by_trio(&with_bystanders(it, 1), [0, 1], 3) == Some(it.journey(0) as u64)),
    ("decomposition", |it| meets_the_distances(JointSearch, &with_bystanders(it, 2))),
    ("sat", |it| meets_the_distances(Sat, it.instance)),
    ("routing", |it| meets_the_distances(NegotiationAtBound, it.instance)),
    ("wavefront", |it| meets_the_distances(Prioritised, it.instance)),
    ("joint costs", |it| meets_the_distances(JointSearch, &summed(it))),
    ("branch-and-price", |it| meets_the_distances(BranchAndPrice, &summed(it))),
];

/// Whether `allows` some pair of shortest paths.
fn any_paths(crowd: &Crowd, allows: impl Fn(&[Vec<u32>]) -> bool) -> bool {
    let paths = |agent: usize| {
        let (start, goal) = (crowd.graph.starts[agent], crowd.graph.goals[agent]);
        let middles = crowd.graph.moves(start);
        let middles =
            middles.filter(move |&cell| crowd.distance(agent, cell) < crowd.journey(agent));
        middles.map(move |middle| [start, middle, goal][..=crowd.journey(agent)].to_vec())
    };
    paths(0).any(|one| paths(1).any(|other| allows(&[one.clone(), other])))
}

fn any_steps(crowd: &Crowd, allows: impl Fn(Step, Step) -> bool) -> bool {
    any_paths(crowd, |paths| {
        (0..2).all(|time| allows(step_at(&paths[0], time), step_at(&paths[1], time)))
    })
}

/// A method that allows too much offers a wrong plan, at which a debug build panics.
fn meets_the_distances(technique: Technique, instance: &Instance) -> bool {
    let mut meets = false;
    with_crowd(instance, |crowd, bounds| {
        let distances = bounds.lower();
        run_alone(technique, crowd, 20_000, bounds);
        assert!(!is_refuted(bounds), "{technique:?}: {instance:?}");
        meets = bounds.upper() == Some(distances);
    });
    meets
}

fn with_bystanders(crowd: &Crowd, count: usize) -> Instance {
    let instance = crowd.instance;
    let ends = instance.starts().iter().copied().zip(instance.goals().iter().copied());
    let ends = ends.chain(APART[..count].iter().map(|&at| (at, at)));
    Instance::new(instance.grid().clone(), ends).unwrap().with_settings_of(instance)
}

fn summed(crowd: &Crowd) -> Instance {
    crowd.instance.clone().with_objective(Objective::SumOfCosts).unwrap()
}

#[test]
fn each_restatement_allows_what_the_claims_allow() {
    let grid = Grid::parse(MAP, &Legend::new("#", ".")).unwrap();
    let cells = || grid.cells().map(|cell| grid.position(cell)).filter(|at| !APART.contains(at));
    let journeys: Vec<_> =
        cells().flat_map(|start| cells().map(move |goal| (start, goal))).collect();
    let pairs = journeys.iter().flat_map(|&one| journeys.iter().map(move |&other| [one, other]));
    let mut counts = [0; 2];
    for instance in pairs.filter_map(|agents| Instance::new(grid.clone(), agents).ok()) {
        for rules in MOTIONS {
            with_crowd(&instance.clone().with_rules(rules).unwrap(), |crowd, _| {
                if crowd.journey(0) != crowd.journey(1) || !(1..=2).contains(&crowd.journey(0)) {
                    return;
                }
                let is_free =
                    any_steps(crowd, |one, other| rules.shared_claim(one, other).is_none());
                for (name, restatement) in TABLE {
                    assert_eq!(restatement(crowd), is_free, "{name}: {:?}", crowd.instance);
                }
                // PIBT is greedy, so it may miss a plan.
                assert!(is_free || !meets_the_distances(Lacam, crowd.instance));
                counts[usize::from(is_free)] += 1;
            });
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
