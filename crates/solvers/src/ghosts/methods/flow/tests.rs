//! The flow against exhaustive search, and on crowds against a flow through the whole network.

use std::collections::BTreeSet;

use rstest::rstest;

use crate::ghosts::tests::{oracle, scattered, small};
use crate::ghosts::{Ghosts, Instance, Objective, Reason, Rules, Solution};
use crate::testing::scale;
use crate::{Budget, Outcome, Problem, Verdict};

const ANONYMOUS: Rules = Rules::DEFAULT.with_anonymous(true);

fn solve(instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
    let outcome = Ghosts::default().solve(instance, budget);
    outcome.best().inspect(|plan| Ghosts::verify(instance, plan).unwrap());
    outcome
}

fn makespan(instance: &Instance) -> Option<u64> {
    let outcome = solve(instance, &Budget::unlimited().with_work(10_000_000));
    assert_eq!(outcome.stop(), None, "{instance:?}");
    outcome.optimal().map(Solution::makespan)
}

/// With the starts at one end of the map and the goals at the other, where they must queue.
fn driven_across(instance: &Instance) -> Instance {
    let mut ends = [instance.starts(), instance.goals()].concat();
    ends.sort_by_key(|position| (position.x, position.y));
    ends.dedup();
    let agents = ends.iter().copied().zip(ends.iter().rev().copied()).take(instance.agent_count());
    Instance::new(instance.grid().clone(), agents).unwrap()
}

#[test]
fn agrees_with_the_oracle() {
    let (mut unsolvable, mut by_cut) = (0, 0);
    for seed in 0..scale(3000, 30_000) {
        let instance = match seed % 3 {
            0 => small::crowded(seed),
            1 => oracle::random_instance(seed, 1 + seed as usize % 5, 16),
            _ => driven_across(&oracle::random_instance(seed, 2 + seed as usize % 4, 14)),
        };
        let instance = instance.with_rules(ANONYMOUS).unwrap();
        let optimum = oracle::makespan(&instance);
        assert_eq!(makespan(&instance), optimum, "{instance:?}");
        let proof = solve(&instance, &Budget::unlimited()).proof().map(ToString::to_string);
        by_cut += usize::from(proof.is_some_and(|proof| proof.contains("maximum flow")));
        unsolvable += usize::from(optimum.is_none());
    }
    assert!(unsolvable > 20 && by_cut > 200, "{unsolvable} unsolvable, {by_cut} proved by a cut");
}

/// Ford and Fulkerson's method, with a node for entering and one for leaving each cell at each time.
fn all_arrive_by(instance: &Instance, deadline: usize) -> bool {
    fn augment(arcs: &mut [BTreeSet<usize>], seen: &mut [bool], node: usize) -> bool {
        if node == 0 || std::mem::replace(&mut seen[node], true) {
            return node == 0;
        }
        let onward = arcs[node].clone().into_iter().find(|&next| augment(arcs, seen, next));
        onward.is_some_and(|next| arcs[node].remove(&next) && arcs[next].insert(node))
    }
    let grid = instance.grid();
    let entry = |cell: grid_core::Cell, time| 1 + 2 * (time * grid.cell_count() + cell.index());
    let mut arcs = vec![BTreeSet::new(); 1 + 2 * (deadline + 1) * grid.cell_count()];
    for (cell, time) in grid.cells().flat_map(|cell| (0..=deadline).map(move |time| (cell, time))) {
        let exit = entry(cell, time) + 1;
        arcs[exit - 1].insert(exit);
        if time < deadline {
            arcs[exit].extend(grid.neighbours(cell).chain([cell]).map(|to| entry(to, time + 1)));
        } else if instance.goals().contains(&grid.position(cell)) {
            arcs[exit].insert(0);
        }
    }
    instance.cells().all(|(start, _)| {
        let mut seen = vec![false; arcs.len()];
        augment(&mut arcs, &mut seen, entry(grid.nth_cell(start as usize).unwrap(), 0))
    })
}

#[test]
fn a_crowd_cannot_arrive_a_step_sooner() {
    for seed in 0..scale(60, 600) {
        let instance = scattered(seed, (11, 7), 30, 10 + seed as usize % 25);
        let instance = if seed % 2 == 0 { instance } else { driven_across(&instance) };
        let instance = instance.with_rules(ANONYMOUS).unwrap();
        let steps = makespan(&instance).unwrap() as usize;
        assert!(all_arrive_by(&instance, steps), "{instance:?}");
        assert!(steps == 0 || !all_arrive_by(&instance, steps - 1), "{instance:?}");
    }
}

#[test]
fn an_agent_waits_only_for_the_cell_ahead() {
    let instance = driven_across(&scattered(1, (20, 12), 25, 50)).with_rules(ANONYMOUS).unwrap();
    let outcome = solve(&instance, &Budget::unlimited());
    let (paths, mut waits) = (outcome.optimal().unwrap().paths(), 0);
    for path in paths {
        for (time, &[before, here, ahead]) in (1..).zip(path.array_windows()) {
            if before == here && here != ahead {
                assert!(paths.iter().any(|other| other[time] == ahead), "{path:?}");
                waits += 1;
            }
        }
    }
    assert!(waits > 5, "only {waits} waited");
}

#[test]
fn any_limit_leaves_an_honest_bound() {
    let mut stopped = 0;
    for (seed, size) in (0..96).zip((0..16).cycle()) {
        let instance = scattered(seed, (11, 7), 25, 15).with_rules(ANONYMOUS).unwrap();
        let optimum = makespan(&instance).unwrap();
        let free = Budget::unlimited();
        for budget in [free.clone().with_work(1 << size), free.with_memory(40 << size)] {
            match solve(&instance, &budget).into_verdict() {
                Verdict::Optimal(plan) => assert_eq!(plan.makespan(), optimum),
                Verdict::Unsolvable(reason) => panic!("{reason}"),
                Verdict::Stopped { lower_bound, .. } => {
                    assert!(lower_bound <= optimum, "{instance:?}");
                    stopped += 1;
                }
            }
        }
    }
    assert!(stopped > 50, "only {stopped} were stopped");
}

#[rstest]
#[case(&["a..AbB"], "ghost a is 3 steps from the nearest goal")]
#[case(&["aAb...B"], "the goal at (6, 0) is 4 steps from the nearest start")]
#[case(
    &["a#A", "...", "b#B"],
    "of 2 agents, ghost b among them, a maximum flow through time brings only 1 to goals in 4 steps"
)]
#[case(&["abA#B"], "2 agents, ghost a among them, can reach only 1 of the goals")]
#[case(&["a#A"], "ghost a cannot reach any goal")]
fn an_answer_says_why(#[case] rows: &[&str], #[case] why: &str) {
    let outcome = solve(&oracle::drawn(rows).with_rules(ANONYMOUS).unwrap(), &Budget::unlimited());
    let proof = outcome.proof().map(ToString::to_string);
    match outcome.into_verdict() {
        Verdict::Unsolvable(reason) => assert_eq!(reason.to_string(), why),
        _ => assert_eq!(proof.unwrap(), why),
    }
}

#[test]
fn what_is_no_flow_is_refused() {
    let instance = oracle::drawn(&["aA"]);
    let anonymous = instance.clone().with_rules(ANONYMOUS).unwrap();
    let summed = instance.clone().with_objective(Objective::SumOfCosts).unwrap();
    assert!(anonymous.with_objective(Objective::SumOfCosts).is_err());
    assert!(summed.with_rules(ANONYMOUS).is_err());
    assert!(instance.with_rules(ANONYMOUS.with_following(false)).is_err());
}
