//! Each bound alone against the oracle.

use state_space::Budget;

use super::door::Door;
use super::{obstruction, subset};
use crate::Random;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::tests::{for_each_crowd, is_refuted, oracle};
use crate::ghosts::{Instance, Technique};

/// On how many small instances `prove` raises the bound above the longest journey.
fn times_raised(mut prove: impl FnMut(&Crowd, &Bounds)) -> usize {
    let mut raised = 0;
    for_each_crowd(|crowd, bounds, _| {
        let longest = bounds.lower();
        prove(crowd, bounds);
        raised += usize::from(bounds.lower() > longest);
    });
    raised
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
                let door = Door::new(crowd, cells, &mut budget.meter()).unwrap();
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
fn the_separators_alone_raise_the_bound() {
    let raised =
        times_raised(|crowd, bounds| run_alone(Technique::Separators, crowd, 2000, bounds));
    assert!(raised > 20, "the bound rose only {raised} times");
}

#[test]
fn the_doors_alone_raise_the_bound() {
    let raised = times_raised(|crowd, bounds| {
        run_alone(Technique::Bottlenecks, crowd, u64::MAX, bounds);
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
