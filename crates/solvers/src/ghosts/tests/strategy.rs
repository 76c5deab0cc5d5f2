//! The whole strategy: against the oracle, on crowds, and within its limits.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use grid_core::{Grid, Legend, Position};
use rstest::rstest;

use super::{oracle, scattered, small_instances};
use crate::ghosts::{Ghosts, Instance, Reason, Solution};
use crate::{Budget, Cancel, Outcome, Problem, Stop, Verdict};

/// Far more than any of these instances needs: a fault fails a test and does not hang it.
fn ample() -> Budget {
    Budget::unlimited().with_work(200_000_000)
}

fn solve(instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
    let outcome = Ghosts::default().solve(instance, budget);
    if let Some(solution) = outcome.best() {
        Ghosts::verify(instance, solution).unwrap();
    }
    outcome
}

fn answer(instance: &Instance, budget: &Budget) -> Result<u64, String> {
    match solve(instance, budget).into_verdict() {
        Verdict::Optimal(solution) => Ok(solution.makespan()),
        Verdict::Unsolvable(reason) => Err(reason.to_string()),
        Verdict::Stopped { stop, lower_bound, .. } => panic!("{stop} at {lower_bound}"),
    }
}

/// The ghosts of a drawing, and after them 150 agents in a room below it. The first column of the
/// room lies against the last row of the drawing.
fn above_a_crowd(rows: &[&str]) -> Instance {
    let (drawing, room) = (oracle::drawn(rows), scattered(1, (24, 16), 0, 150));
    let top = rows.len() as u32;
    let square = |position: Position| {
        if position.y >= top || drawing.grid().is_open(position) { '.' } else { '#' }
    };
    let grid = Grid::from_fn(24, top + 16, &Legend::new("#", "."), square).unwrap();
    let lowered = |position: &Position| Position::new(position.x, position.y + top);
    let starts = drawing.starts().iter().copied().chain(room.starts().iter().map(lowered));
    let goals = drawing.goals().iter().copied().chain(room.goals().iter().map(lowered));
    Instance::new(grid, starts.zip(goals)).unwrap()
}

#[test]
fn agrees_with_the_oracle() {
    let mut solver = Ghosts::default();
    for (instance, optimum) in small_instances() {
        let outcome = solver.solve(instance, &ample());
        assert_eq!((outcome.stop(), outcome.optimal().map(Solution::makespan)), (None, *optimum));
        if let Some(solution) = outcome.optimal() {
            Ghosts::verify(instance, solution).unwrap();
            assert_eq!(solve(instance, &ample()).optimal(), Some(solution), "a solution repeats");
        }
    }
}

#[test]
fn any_limit_leaves_honest_bounds() {
    let mut stopped = 0;
    for ((instance, optimum), size) in small_instances().iter().zip((0..16).cycle()) {
        for budget in
            [ample().with_work(3 << size), ample().with_memory(40 << size).with_work(100_000)]
        {
            match solve(instance, &budget).into_verdict() {
                Verdict::Optimal(solution) => assert_eq!(Some(solution.makespan()), *optimum),
                Verdict::Unsolvable(_) => assert_eq!(None, *optimum),
                Verdict::Stopped { lower_bound, .. } => {
                    assert!(optimum.is_none_or(|optimum| lower_bound <= optimum));
                    stopped += 1;
                }
            }
        }
    }
    assert!(stopped > 200, "only {stopped} were stopped");
}

#[rstest]
#[case::alone(&["a...A", "b.B##"], "ghost a alone needs 4 steps")]
#[case::together(
    &["##.##", "aB.Ab"],
    "a complete search for ghost a and ghost b finds no plan of fewer than 5 steps"
)]
#[case::among_others(&["bB.cC.dD", "a......A"], "ghost a alone needs 7 steps")]
fn an_optimum_says_why(#[case] rows: &[&str], #[case] proof: &str) {
    assert_eq!(solve(&oracle::drawn(rows), &ample()).proof().unwrap().to_string(), proof);
}

#[test]
fn a_full_ring_rotates() {
    let grid = Grid::parse("...\n.#.\n...", &Legend::new("#", ".")).unwrap();
    let ring = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)];
    let ring = ring.map(|(x, y)| Position::new(x, y));
    let agents = (0..8).map(|agent| (ring[agent], ring[(agent + 5) % 8]));
    assert_eq!(answer(&Instance::new(grid, agents).unwrap(), &ample()), Ok(3));
}

#[rstest]
#[case::walled_off(&["#a#A", "####"], "agent 0 cannot reach its goal (3, 0) from (1, 0)")]
#[case::in_order(&["aA.cbCB.", "########"], "")]
#[case::corridor(&["aA.cb.BC", "########"], "agent 1 and agent 2 cannot pass")]
#[case::rotated(&["abc.", ".##.", "CBA.", "####"], "")]
#[case::ring(&["abc.", ".##.", "ABC.", "####"], "agent 0, agent 1 and agent 2 cannot change")]
#[case::niche(&["ab.BA", "##.##", "#####"], "")]
fn a_group_is_judged_among_many_others(#[case] rows: &[&str], #[case] reason: &str) {
    let alone = oracle::makespan(&oracle::drawn(rows));
    match answer(&above_a_crowd(rows), &ample()) {
        Ok(makespan) => assert!(reason.is_empty() && alone.is_some_and(|alone| alone <= makespan)),
        Err(given) => {
            assert!(alone.is_none() && given.starts_with(reason) && !reason.is_empty(), "{given}")
        }
    }
}

#[test]
fn agents_that_cannot_pass_at_a_niche_are_found_among_many_others() {
    let crowd = above_a_crowd(&["aA..", "#.##", "####"]);
    let at = |x, y| Position::new(x, y);
    let group =
        [(at(0, 0), at(0, 0)), (at(2, 0), at(3, 0)), (at(3, 0), at(2, 0)), (at(1, 1), at(1, 1))];

    let others = crowd.starts().iter().copied().zip(crowd.goals().iter().copied()).skip(1);
    let instance = Instance::new(crowd.grid().clone(), group.into_iter().chain(others)).unwrap();
    let reason = answer(&instance, &ample()).unwrap_err();
    assert!(reason.contains("agent 1") && reason.contains("agent 2"), "{reason}");
}

#[rstest]
#[case::apart("########################")]
#[case::joined(".#######################")]
fn the_bound_rises_for_a_tight_group_in_an_easy_crowd(#[case] last_row: &str) {
    let rows = [
        "....................ABba",
        ".#######################",
        ".#######################",
        last_row,
    ];
    let rows = [&["#.######################"], &rows[..]].concat();
    let alone = oracle::makespan(&oracle::drawn(&rows)).unwrap();
    assert!(alone > 38, "the room's agents need at most 38 steps");
    assert_eq!(answer(&above_a_crowd(&rows), &ample()), Ok(alone));
}

#[test]
fn two_agents_that_meet_in_a_corridor_between_large_rooms_are_proved() {
    let in_wall = |position: Position| (100..250).contains(&position.x) && position.y != 50;
    let square = |position| if in_wall(position) { '#' } else { '.' };
    let grid = Grid::from_fn(350, 100, &Legend::new("#", "."), square).unwrap();
    let (west, east) = (Position::new(99, 50), Position::new(250, 50));
    let instance = Instance::new(grid, [(west, east), (east, west)]).unwrap();
    // Each needs 151 steps, and the second enters one step after the first is through.
    assert_eq!(answer(&instance, &ample()), Ok(303));
}

#[test]
fn a_queue_at_a_door_is_proved() {
    let square = |position: Position| if position.x == 6 && position.y != 3 { '#' } else { '.' };
    let grid = Grid::from_fn(13, 7, &Legend::new("#", "."), square).unwrap();
    let starts = (2..6).flat_map(|x| (0..7).map(move |y| Position::new(x, y)));
    let agents = starts.map(|start| (start, Position::new(start.x + 7, start.y)));
    // One of the 28 crosses at each time from 1, and the last has 3 steps to go at the least.
    assert_eq!(answer(&Instance::new(grid, agents).unwrap(), &ample()), Ok(31));
}

#[rstest]
#[case::swept((24, 24), 15, 220)]
#[case::searched((260, 260), 20, 60)]
fn a_crowd_meets_its_longest_journey(
    #[case] size: (u32, u32),
    #[case] walls: usize,
    #[case] agents: usize,
) {
    let instance = scattered(2, size, walls, agents);
    let mut journeys = Vec::new();
    super::with_crowd(&instance, |crowd, _| {
        journeys.extend((0..agents).map(|agent| crowd.journey(agent) as u64))
    });
    let outcome = solve(&instance, &ample().with_threads(2));
    let solution = outcome.optimal().unwrap();
    assert_eq!(Some(solution.makespan()), journeys.iter().copied().max());
    let (least, most) = (journeys.iter().sum::<u64>(), solution.makespan() * agents as u64);
    assert!(solution.sum_of_costs() < (least + 3 * most) / 4, "the agents were refined");
}

fn jam() -> Instance {
    scattered(3, (14, 14), 28, 80)
}

#[rstest]
fn a_jam_gets_a_plan_that_improves(#[values(1, 3)] threads: usize) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reports);
    let budget = ample().with_work(400_000).with_threads(threads);
    let budget = budget.with_progress(move |lower, best| log.lock().unwrap().push((lower, best)));
    let Verdict::Stopped { stop: Stop::Work, lower_bound, best: Some(best) } =
        solve(&jam(), &budget).into_verdict()
    else {
        panic!("the jam is too hard to settle, and easy to solve somehow");
    };
    let reports = reports.lock().unwrap();
    assert_eq!(reports.last(), Some(&(lower_bound, Some(best.makespan()))));
    assert!(
        reports.is_sorted_by_key(|&(lower, best)| (lower, u64::MAX - best.unwrap_or(u64::MAX)))
    );
    assert!(reports.iter().find_map(|report| report.1).unwrap() > best.makespan());
}

#[test]
fn cancelling_keeps_the_plan() {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let budget = ample()
        .with_cancel(&cancel)
        .with_progress(move |_, best| best.into_iter().for_each(|_| flag.raise()));
    let outcome = solve(&jam(), &budget);
    assert_eq!((outcome.stop(), outcome.best().is_some()), (Some(Stop::Cancelled), true));
}

#[rstest]
#[case(ample().with_time(Duration::ZERO), Stop::Time)]
#[case(ample().with_memory(1 << 10), Stop::Memory)]
#[case(ample().with_memory(16 << 10), Stop::Memory)]
#[case(ample().with_memory(64 << 10), Stop::Memory)]
fn a_limit_is_named(#[case] budget: Budget, #[case] expected: Stop) {
    let memory = budget.memory_left();
    let verdict = solve(&jam(), &budget).into_verdict();
    assert!(
        matches!(verdict, Verdict::Stopped { stop, lower_bound: 14.., .. } if stop == expected),
        "{verdict:?}"
    );
    assert_eq!(budget.memory_left(), memory, "all of it is given back");
}
