//! Each method and each bound alone against the oracle, or the first would answer every test.

use state_space::{Budget, Stop};

use super::Portfolio;
use crate::Problem;
use crate::ghosts::Objective::Makespan;
use crate::ghosts::bounds::bottlenecks::Bottlenecks;
use crate::ghosts::bounds::corridor::Corridor;
use crate::ghosts::bounds::door::{Cuts, Door};
use crate::ghosts::bounds::{obstruction, subset};
use crate::ghosts::methods::joint_search::JointSearch;
use crate::ghosts::methods::lacam::AnyPlan;
use crate::ghosts::methods::negotiation::{Convoys, MeetBound, Shorten};
use crate::ghosts::methods::prioritised::Prioritised;
use crate::ghosts::methods::sat::Sat;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::joint::Joint;
use crate::ghosts::model::method::Method;
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{oracle, small, small_instances, tree_maze, with_crowd};
use crate::ghosts::{Ghosts, Grid, Instance, Legend, Position};
use crate::random::Random;
use crate::testing::scale;

/// The small instances in which every goal is in reach, with their optima.
fn for_each_crowd(mut check: impl FnMut(&Crowd, &Bounds, Option<u64>)) {
    // The quick form has the default rule from `small_instances` alone.
    let crowded = MOTIONS[scale(1, 0)..].iter().flat_map(|&rules| small::cases(Makespan, rules));
    for (instance, optimum) in small_instances().iter().chain(crowded) {
        with_crowd(instance, |crowd, bounds| {
            check(crowd, bounds, *optimum);
            let open = bounds.open();
            match optimum {
                Some(optimum) => assert!(
                    (open.start..=open.end).contains(optimum) && !is_refuted(bounds),
                    "{instance:?}"
                ),
                None => assert_eq!(open.end, u64::MAX, "{instance:?}"),
            }
            if let Some(plan) = bounds.best() {
                Ghosts::verify(instance, &crowd.graph.solution(plan.paths())).unwrap();
            }
        });
    }
}

/// On how many of those instances `prove` raises the bound above the longest journey.
fn times_raised(mut prove: impl FnMut(&Crowd, &Bounds)) -> usize {
    let mut raised = 0;
    for_each_crowd(|crowd, bounds, _| {
        let longest = bounds.lower();
        prove(crowd, bounds);
        raised += usize::from(bounds.lower() > longest);
    });
    raised
}

fn is_refuted(bounds: &Bounds) -> bool {
    bounds.is_settled() && !bounds.open().is_empty()
}

fn run_alone<'a>(method: impl Method + 'a, work: u64, bounds: &Bounds) {
    let budget = Budget::unlimited().with_work(work);
    let mut portfolio = Portfolio::default();
    portfolio.add(method);
    let ending = portfolio.run(u64::MAX, bounds, &mut budget.meter());
    assert!(matches!(ending, Ok(()) | Err(Stop::Work | Stop::Memory)));
}

#[test]
fn lacam_alone_finds_a_plan_exactly_when_there_is_one() {
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(AnyPlan::new(crowd, Random::new(1)), u64::MAX, bounds);
        assert_eq!(
            (bounds.best().is_some(), is_refuted(bounds)),
            (optimum.is_some(), optimum.is_none())
        );
    });
}

#[test]
fn the_joint_search_alone_settles_everything() {
    for_each_crowd(|crowd, bounds, _| {
        run_alone(JointSearch::new(crowd), u64::MAX, bounds);
        assert!(bounds.is_settled());
    });
}

#[test]
fn the_joint_search_proves_a_plan_that_it_is_given() {
    for_each_crowd(|crowd, bounds, _| {
        run_alone(AnyPlan::new(crowd, Random::new(2)), u64::MAX, bounds);
        run_alone(JointSearch::new(crowd), u64::MAX, bounds);
        assert!(bounds.is_settled());
    });
}

#[test]
fn negotiation_alone_is_sound_and_usually_reaches_the_optimum() {
    let (mut solvable, mut met, mut shortened) = (0, 0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(MeetBound::new(crowd, Random::new(3)), 30_000, bounds);
        solvable += usize::from(optimum.is_some());
        met += usize::from(bounds.open().is_empty());
    });
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(AnyPlan::new(crowd, Random::new(4)), u64::MAX, bounds);
        run_alone(Shorten::new(crowd, Random::new(4)), 30_000, bounds);
        shortened += usize::from(optimum == Some(bounds.open().end));
    });
    assert!(10 * met.min(shortened) > 8 * solvable, "{met} and {shortened} of {solvable}");
}

#[test]
fn prioritised_planning_alone_is_sound_and_usually_finds_a_plan() {
    let (mut solvable, mut found) = (0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Prioritised::new(crowd, Random::new(8)), 5000, bounds);
        solvable += usize::from(optimum.is_some());
        found += usize::from(bounds.upper().is_some());
    });
    assert!(2 * found > solvable, "{found} of {solvable}");
}

#[test]
fn lacam_alone_brings_a_crowd_home_in_a_maze_without_loops() {
    for seed in 0..scale(2, 20) {
        with_crowd(&tree_maze(seed, 16, 70), |crowd, bounds| {
            run_alone(AnyPlan::new(crowd, Random::new(seed)), 1 << 21, bounds);
            assert!(bounds.upper().is_some(), "seed {seed}");
        });
    }
}

#[test]
fn the_sat_solver_alone_is_sound_and_settles_nearly_all_that_has_a_plan() {
    let (mut solvable, mut settled) = (0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Sat::new(crowd), if optimum.is_some() { 200_000 } else { 5000 }, bounds);
        solvable += usize::from(optimum.is_some());
        settled += usize::from(bounds.is_settled());
    });
    assert!(100 * settled > 95 * solvable, "{settled} of {solvable}");
}

#[test]
fn convoys_alone_are_sound_and_find_plans() {
    let mut found = 0;
    for_each_crowd(|crowd, bounds, _| {
        run_alone(Convoys::new(crowd, Random::new(8)), 10_000, bounds);
        found += usize::from(bounds.best().is_some());
    });
    assert!(found > 20, "only {found} plans were found");
}

#[test]
fn the_subset_bound_is_the_optimum_of_the_subset() {
    let (mut random, mut raised) = (Random::new(5), 0);
    for_each_crowd(|crowd, bounds, _| {
        let (instance, longest) = (crowd.instance, bounds.lower());
        let mut agents = crowd.everyone();
        random.shuffle(&mut agents);
        agents.truncate(2 + random.below(2));
        subset::solve(crowd, &agents, u64::MAX, bounds, &mut Budget::unlimited().meter()).unwrap();
        let ends = agents.iter().map(|&agent| (instance.starts()[agent], instance.goals()[agent]));
        match oracle::makespan(
            &Instance::new(instance.grid().clone(), ends).unwrap().with_settings_of(instance),
        ) {
            Some(optimum) => assert_eq!(bounds.open().start, optimum.max(longest)),
            None => assert!(is_refuted(bounds)),
        }
        raised += usize::from(bounds.open().start > longest);
    });
    assert!(raised > 20, "the bound rose only {raised} times");
}

#[test]
fn the_door_bounds_hold_at_any_cells() {
    let [by_queue, by_slots] = [false, true].map(|slots| {
        let (mut random, budget) = (Random::new(6), Budget::unlimited());
        times_raised(|crowd, bounds| {
            let mut cells: Vec<u32> = (0..crowd.graph.cell_count() as u32).collect();
            random.shuffle(&mut cells);
            for cells in (1..=3).flat_map(|width| cells.windows(width)) {
                let door = Door::new(crowd.graph, cells, &mut budget.meter()).unwrap();
                if slots {
                    door.raise_by_slots(bounds, &mut budget.meter()).unwrap();
                } else {
                    door.raise_by_queue(bounds, &mut budget.meter()).unwrap();
                }
            }
        })
    });
    assert!(by_queue.min(by_slots) > 20, "they rose {by_queue} and {by_slots} times");
}

#[test]
fn the_cuts_alone_raise_the_bound() {
    let raised =
        times_raised(|crowd, bounds| run_alone(Cuts::new(crowd, Random::new(9)), 2000, bounds));
    assert!(raised > 20, "the bound rose only {raised} times");
}

#[test]
fn the_corridor_bound_holds_at_every_cell() {
    let raised = times_raised(|crowd, bounds| {
        let (graph, budget) = (crowd.graph, Budget::unlimited());
        for corridor in
            (0..graph.cell_count() as u32).filter_map(|cell| Corridor::through(graph, cell))
        {
            if let Some(traffic) = corridor.traffic(graph, &mut budget.meter()).unwrap() {
                traffic.raise(graph, bounds, &mut budget.meter()).unwrap();
            }
        }
    });
    assert!(raised > 10, "the bound rose only {raised} times");
}

#[test]
fn the_doors_alone_raise_the_bound() {
    let raised = times_raised(|crowd, bounds| {
        run_alone(Bottlenecks::new(crowd), u64::MAX, bounds);
    });
    assert!(raised > 20, "the bound rose only {raised} times");
}

#[test]
fn obstructions_are_real_and_are_all_that_stops_two_agents() {
    let mut found = 0;
    for_each_crowd(|crowd, _, optimum| {
        let reason =
            obstruction::find(crowd.instance, crowd.graph, &mut Budget::unlimited().meter());
        let obstructed = reason.unwrap().is_some();
        assert!(if crowd.len() == 2 {
            obstructed == optimum.is_none()
        } else {
            !obstructed || optimum.is_none()
        });
        found += usize::from(obstructed);
    });
    assert!(found > 20, "only {found} were found");
}

/// The goal must leave the queue before any state that is past the cutoff.
#[test]
fn three_agents_find_a_plan_just_under_the_cutoff() {
    let grid = Grid::parse(".###.\n.....\n.###.", &Legend::new("#", ".")).unwrap();
    let at = Position::new;
    let agents = [(at(3, 1), at(0, 2)), (at(0, 1), at(3, 1)), (at(0, 0), at(0, 1))];
    let instance = Instance::new(grid, agents).unwrap().with_rules(MOTIONS[1]).unwrap();
    assert_eq!(oracle::optimum(&instance), Some(12));
    with_crowd(&instance, |crowd, _| {
        let budget = state_space::Budget::unlimited();
        let found =
            Joint::default().search(crowd.graph, crowd.distances, &[0, 1, 2], 0..13, &budget);
        assert_eq!(found.optimal().map(|paths| paths[0].len() - 1), Some(12));
    });
}
