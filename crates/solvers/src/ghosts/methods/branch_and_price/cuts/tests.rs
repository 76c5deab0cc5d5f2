//! Each kind of cut alone: no two paths that are free of conflict may both use one.

use rstest::rstest;
use state_space::Budget;

use super::{ConflictingPair, Lifter, biclique, goal};
use crate::Random;
use crate::ghosts::methods::branch_and_price::row::Row;
use crate::ghosts::methods::branch_and_price::support::{Route, Support};
use crate::ghosts::methods::branch_and_price::tests::{all_paths, room};
use crate::ghosts::model::{Crowd, step_at};
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{oracle, with_crowd};
use crate::testing::scale;

/// The cut for the heaviest biclique, all of whose routes must use it.
fn tubes(pair: &ConflictingPair) -> Option<Row> {
    let (support, budget) = (pair.support, Budget::unlimited());
    let biclique = biclique::heaviest(pair).into_iter().next()?;
    let mut lifter = Lifter::new(support.crowd, &budget).unwrap();
    let cut = lifter.lift(support, &biclique, 0, &mut budget.meter()).unwrap()?;
    for route in biclique.routes(support, 0).chain(biclique.routes(support, 1)) {
        assert!(cut.is_used_by(support.crowd, route.agent, route.path), "{cut:?} {:?}", route.path);
    }
    Some(cut)
}

#[rstest]
#[case::goal(goal::cut)]
#[case::tubes(tubes)]
fn no_plan_overloads_a_cut(#[case] find: fn(&ConflictingPair) -> Option<Row>) {
    let mut checked = 0;
    for seed in 0..scale(600, 10_000) {
        let instance = room(seed, 4, 2, MOTIONS[seed as usize % 2]);
        if instance.agent_count() == 2 {
            with_crowd(&instance, |crowd, _| {
                let mut random = Random::new(seed);
                let paths = [0, 1].map(|agent| {
                    let mut paths = all_paths(crowd, agent, random.below(3));
                    random.shuffle(&mut paths);
                    paths.truncate(1 + random.below(3));
                    paths
                });
                if let Some(cut) = cut_of(crowd, &paths, find) {
                    assert_holds(crowd, &cut);
                    checked += 1;
                }
            });
        }
    }
    assert!(checked >= 20, "{checked}");
}

/// One pair of paths is enough to find what all shortest paths have in common.
#[rstest]
#[case::rectangle(&[".a...", "b....", ".....", "....B", "...A."])]
#[case::corridor(&["a.####.b", "........", "B.####.A"])]
fn a_tube_takes_in_all_paths_of_the_same_kind(#[case] rows: &[&str]) {
    with_crowd(&oracle::drawn(rows), |crowd, _| {
        let all = [0, 1].map(|agent| all_paths(crowd, agent, 0));
        let cut = cut_of(crowd, &all.each_ref().map(|paths| paths[..1].to_vec()), tubes).unwrap();
        for (agent, paths) in all.iter().enumerate() {
            assert!(paths.len() > 1 && paths.iter().all(|path| cut.is_used_by(crowd, agent, path)));
        }
    });
}

/// What is found if each agent splits itself evenly among its `paths`.
fn cut_of(
    crowd: &Crowd,
    paths: &[Vec<Vec<u32>>; 2],
    find: fn(&ConflictingPair) -> Option<Row>,
) -> Option<Row> {
    let routes = (0..2).flat_map(|agent| {
        paths[agent].iter().map(move |path| Route { agent, path, fraction: 1.0, rows: &[] })
    });
    let (budget, mut marks) = (Budget::unlimited(), vec![0; crowd.graph.cell_count()]);
    let support = &Support::new(crowd, routes, &mut marks, &mut budget.meter()).unwrap();
    support.conflicts.first()?;
    find(&ConflictingPair { support, agents: [0, 1], conflicts: &support.conflicts })
}

fn assert_holds(crowd: &Crowd, cut: &Row) {
    let [ones, others] = [0, 1].map(|agent| {
        let mut paths = all_paths(crowd, agent, 3);
        paths.retain(|path| cut.is_used_by(crowd, agent, path));
        paths
    });
    let rules = crowd.graph.rules;
    for (one, other) in ones.iter().flat_map(|one| others.iter().map(move |other| (one, other))) {
        let conflict =
            |time| rules.shared_claim(step_at(one, time), step_at(other, time)).is_some();
        assert!((0..one.len().max(other.len())).any(conflict), "{cut:?} {one:?} {other:?}");
    }
}
