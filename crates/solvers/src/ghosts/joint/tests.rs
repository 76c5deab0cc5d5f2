//! Each way of moving, with and without pair tables, against plain breadth-first search.

use std::ops::Range;

use rstest::rstest;
use state_space::{AStar, Bfs, Budget, Outcome, Space, Stop, Verdict};

use super::one_by_one::OneByOne;
use super::team::Team;
use super::together::Together;
use super::{Joint, Moves, Paths};
use crate::ghosts::graph::{Distances, Graph};
use crate::ghosts::tests::oracle::{drawn, makespan, random_instance};
use crate::ghosts::verify::verify;
use crate::ghosts::{Grid, Instance, Position};

const ANY: Range<u64> = 0..u64::MAX;

/// The makespan of a plan for the whole instance, which must be valid.
fn checked(instance: &Instance, paths: &Paths) -> u64 {
    let solution = Graph::new(instance, &Budget::unlimited()).unwrap().solution(paths);
    assert_eq!(verify(instance, &solution), Ok(()), "{instance:?}");
    solution.makespan()
}

fn search(instance: &Instance, makespans: Range<u64>, budget: &Budget) -> Outcome<Paths> {
    let graph = Graph::new(instance, &Budget::unlimited()).unwrap();
    let agents: Vec<_> = (0..instance.agent_count()).collect();
    Joint::default().search(&graph, &Distances::new(&graph), &agents, makespans, budget)
}

fn solve(instance: &Instance, makespans: Range<u64>) -> Option<u64> {
    let outcome = search(instance, makespans, &Budget::unlimited());
    assert_eq!(outcome.stop(), None);
    outcome.optimal().map(|paths| checked(instance, paths))
}

/// One plain run of A* with these moves.
fn solve_alone<M: Moves>(instance: &Instance, with_pairs: bool) -> Option<u64> {
    let budget = Budget::unlimited();
    let graph = Graph::new(instance, &budget).unwrap();
    let distances = Distances::new(&graph);
    let agents: Vec<_> = (0..instance.agent_count()).collect();
    let mut team = Team::new(&graph, &distances, &agents, &mut budget.meter()).unwrap();
    if with_pairs {
        agents.iter().for_each(|&a| (0..a).for_each(|b| team.note_collision(a, b)));
        team.add_pair_tables(u64::MAX, &mut Bfs::new(), &mut budget.meter()).unwrap();
        assert!(team.has_every_pair());
    }
    let (space, start) = (M::space(&team), M::start(&team));
    let bound = space.bound(&start);
    let outcome = AStar::new().search(&space, [start], &budget);
    let cost = outcome.optimal().map(|path| {
        let steps = path.states().iter().filter_map(|state| M::cells(&team, state));
        assert_eq!(checked(instance, &team.paths(steps)), path.cost());
        path.cost()
    });
    if with_pairs && agents.len() == 2 {
        assert_eq!(bound, cost.unwrap_or(u64::MAX), "a pair's table is exact");
    }
    cost
}

#[rstest]
#[case(1, 30, 100)]
#[case(2, 24, 1000)]
#[case(3, 12, 1000)]
#[case(4, 9, 400)]
#[case(5, 8, 200)]
#[case(6, 7, 200)]
fn every_variant_agrees_with_the_oracle(
    #[case] agents: usize,
    #[case] cells: usize,
    #[case] seeds: u64,
) {
    let mut solvable = 0;
    for seed in 0..seeds {
        let instance = random_instance(seed, agents, cells);
        let expected = makespan(&instance);
        assert_eq!(solve(&instance, ANY), expected, "{instance:?}");
        for with_pairs in [false, true] {
            assert_eq!(solve_alone::<OneByOne<1>>(&instance, with_pairs), expected, "{instance:?}");
            if (2..=3).contains(&agents) {
                assert_eq!(
                    solve_alone::<Together>(&instance, with_pairs),
                    expected,
                    "{instance:?}"
                );
            }
        }
        solvable += u64::from(expected.is_some());
    }
    assert!(0 < solvable && (solvable < seeds || agents == 1), "{solvable} are solvable");
}
