//! Each method alone against the oracle, or the first would answer every test.

use state_space::{Budget, Stop};

use super::portfolio::Portfolio;
use super::row::Commons;
use super::table::SCHEDULE;
use crate::ghosts::Technique::{self, *};
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::tests::small::{self, MOTIONS};
use crate::ghosts::tests::{for_each_crowd, is_refuted, tree_maze, verify, with_crowd};
use crate::ghosts::{Objective, Rules};
use crate::testing::scale;

/// Gives one row of the schedule so much work, or less if it is done sooner.
pub fn run_alone(technique: Technique, crowd: &Crowd, work: u64, bounds: &Bounds) {
    let budget = Budget::unlimited().with_work(work);
    let meter = &mut budget.meter();
    let commons = Commons::new(crowd, meter);
    let rows = SCHEDULE.iter().filter(|row| row.technique == technique);
    let mut portfolio = Portfolio::new(rows, crowd, &commons, 0);
    assert!(!portfolio.is_empty(), "{technique:?} has no row for this instance");
    let ending = portfolio.run(u64::MAX, bounds, meter);
    assert!(matches!(ending, Ok(()) | Err(Stop::Work)), "{ending:?}");
}

#[test]
fn lacam_alone_finds_a_plan_exactly_when_there_is_one() {
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Lacam, crowd, u64::MAX, bounds);
        assert_eq!(
            (bounds.best().is_some(), is_refuted(bounds)),
            (optimum.is_some(), optimum.is_none())
        );
    });
}

#[test]
fn under_the_sum_of_costs_a_first_plan_is_found_exactly_when_there_is_one() {
    for (instance, optimum) in small::cases(Objective::SumOfCosts, Rules::DEFAULT) {
        with_crowd(instance, |crowd, bounds| {
            run_alone(FirstPlan, crowd, u64::MAX, bounds);
            assert_eq!(bounds.reason().is_some(), optimum.is_none());
            assert_eq!(bounds.best().is_some(), optimum.is_some());
        });
    }
}

#[test]
fn the_joint_search_alone_settles_everything() {
    for_each_crowd(|crowd, bounds, _| {
        run_alone(JointSearch, crowd, u64::MAX, bounds);
        assert!(bounds.is_settled());
    });
}

#[test]
fn the_joint_search_proves_a_plan_that_it_is_given() {
    for_each_crowd(|crowd, bounds, _| {
        run_alone(Lacam, crowd, u64::MAX, bounds);
        run_alone(JointSearch, crowd, u64::MAX, bounds);
        assert!(bounds.is_settled());
    });
}

#[test]
fn negotiation_alone_is_sound_and_usually_reaches_the_optimum() {
    let (mut solvable, mut met, mut shortened) = (0, 0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(NegotiationAtBound, crowd, 30_000, bounds);
        solvable += usize::from(optimum.is_some());
        met += usize::from(bounds.open().is_empty());
    });
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Lacam, crowd, u64::MAX, bounds);
        run_alone(NegotiationFromPlan, crowd, 30_000, bounds);
        shortened += usize::from(optimum == Some(bounds.open().end));
    });
    assert!(10 * met.min(shortened) > 8 * solvable, "{met} and {shortened} of {solvable}");
}

#[test]
fn prioritised_planning_alone_is_sound_and_usually_finds_a_plan() {
    let (mut solvable, mut found) = (0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Prioritised, crowd, 5000, bounds);
        solvable += usize::from(optimum.is_some());
        found += usize::from(bounds.upper().is_some());
    });
    assert!(2 * found > solvable, "{found} of {solvable}");
}

#[test]
fn lacam_alone_brings_a_crowd_home_in_a_maze_without_loops() {
    for seed in 0..scale(2, 20) {
        with_crowd(&tree_maze(seed, 16, 70), |crowd, bounds| {
            run_alone(Lacam, crowd, 1 << 21, bounds);
            assert!(bounds.upper().is_some(), "seed {seed}");
        });
    }
}

#[test]
fn reruns_shorten_the_plan_of_a_crowd_in_a_maze() {
    for rules in MOTIONS {
        let instance = tree_maze(0, 16, 70).with_rules(rules).unwrap();
        with_crowd(&instance, |crowd, bounds| {
            run_alone(Lacam, crowd, 1 << 22, bounds);
            let first = bounds.upper().unwrap();
            run_alone(Reruns, crowd, 1 << 20, bounds);
            verify(&instance, bounds.best().unwrap().paths());
            assert!(10 * bounds.upper().unwrap() < 9 * first, "{:?} from {first}", bounds.open());
        });
    }
}

#[test]
fn the_sat_solver_alone_is_sound_and_settles_nearly_all_that_has_a_plan() {
    let (mut solvable, mut settled) = (0, 0);
    for_each_crowd(|crowd, bounds, optimum| {
        run_alone(Sat, crowd, if optimum.is_some() { 200_000 } else { 5000 }, bounds);
        solvable += usize::from(optimum.is_some());
        settled += usize::from(bounds.is_settled());
    });
    assert!(100 * settled > 95 * solvable, "{settled} of {solvable}");
}

#[test]
fn the_sat_solver_alone_brings_a_plan_down_to_the_least_sum_of_costs() {
    let (mut solvable, mut settled) = (0, 0);
    let cases = MOTIONS.into_iter().flat_map(|rules| small::cases(Objective::SumOfCosts, rules));
    for (instance, optimum) in cases.step_by(scale(3, 1)) {
        let Some(optimum) = *optimum else { continue };
        with_crowd(instance, |crowd, bounds| {
            run_alone(Lacam, crowd, u64::MAX, bounds);
            run_alone(Sat, crowd, 400_000, bounds);
            let open = bounds.open();
            assert!((open.start..=open.end).contains(&optimum), "{instance:?}");
            verify(instance, bounds.best().unwrap().paths());
            solvable += 1;
            settled += usize::from(open.is_empty());
        });
    }
    assert!(10 * settled > 8 * solvable, "{settled} of {solvable}");
}

#[test]
fn convoys_alone_are_sound_and_find_plans() {
    let mut found = 0;
    for_each_crowd(|crowd, bounds, _| {
        run_alone(Convoys, crowd, 10_000, bounds);
        found += usize::from(bounds.best().is_some());
    });
    assert!(found > 20, "only {found} plans were found");
}
