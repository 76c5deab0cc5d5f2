//! Each variant alone, and the whole, against plain breadth-first search.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use grid_core::Legend;
use rstest::rstest;
use state_space::{AStar, Bfs, Budget, Cancel, Outcome, Stop, Verdict};

use super::decomposition::OperatorDecomposition;
use super::team::Team;
use super::trio::{Trio, TrioScratch};
use super::{Joint, Paths};
use crate::ghosts::model::{Distances, Graph, UNREACHABLE, plan};
use crate::ghosts::tests::oracle::{drawn, makespan, random_instance};
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::verify::verify;
use crate::ghosts::{Grid, Instance, Position, Rules};

const ANY: Range<u64> = 0..u64::MAX;

/// The makespan of a plan for the whole instance, which must be valid.
fn checked(instance: &Instance, paths: &Paths) -> u64 {
    let solution = plan::solution(instance, paths);
    assert_eq!(verify(instance, &solution), Ok(()), "{instance:?}");
    solution.makespan()
}

fn search(instance: &Instance, makespans: Range<u64>, budget: &Budget) -> Outcome<Paths> {
    let graph = Graph::of(instance, &Budget::unlimited()).unwrap();
    let agents: Vec<_> = (0..instance.agent_count()).collect();
    Joint::default().search(&Distances::new(instance, &graph), &agents, makespans, budget)
}

fn solve(instance: &Instance, makespans: Range<u64>) -> Option<u64> {
    let outcome = search(instance, makespans, &Budget::unlimited());
    assert_eq!(outcome.stop(), None);
    outcome.optimal().map(|paths| checked(instance, paths))
}

/// Calls `then` with the whole team, and a table for each of `pairs`.
fn with_team<T>(instance: &Instance, pairs: &[[usize; 2]], then: impl Fn(&Team) -> T) -> T {
    let budget = Budget::unlimited();
    let graph = Graph::of(instance, &budget).unwrap();
    let distances = Distances::new(instance, &graph);
    let agents: Vec<_> = (0..instance.agent_count()).collect();
    let mut team = Team::new(&distances, &agents, &mut budget.meter()).unwrap();
    for &[a, b] in pairs {
        team.note_conflict(a, b);
        assert_eq!(team.add_databases(u64::MAX, 0, &mut Bfs::new(), &mut budget.meter()), Ok(true));
    }
    then(&team)
}

/// One plain run of A*.
pub fn by_turns(instance: &Instance, pairs: &[[usize; 2]]) -> Option<u64> {
    with_team(instance, pairs, |team| {
        let space = OperatorDecomposition::<1>::new(team);
        let outcome = AStar::new().search(&space, [space.start()], &Budget::unlimited());
        let path = outcome.optimal()?;
        assert_eq!(checked(instance, &space.paths(path.states())), path.cost());
        if team.len() == 2 && !pairs.is_empty() {
            assert_eq!(u64::from(team.bound()), path.cost(), "a pair's table is exact");
        }
        Some(path.cost())
    })
}

pub fn by_trio(instance: &Instance, pair: [usize; 2], cutoff: u64) -> Option<u64> {
    with_team(instance, &[pair], |team| {
        let mut scratch = TrioScratch::default();
        let trio = Trio::new(team, &mut scratch).unwrap();
        let mut proved = 0;
        let plan = trio.run(cutoff, &mut Budget::unlimited().meter(), |bound| proved = bound);
        plan.unwrap().map(|paths| checked(instance, &paths)).inspect(|&n| assert_eq!(n, proved))
    })
}

#[rstest]
#[case(1, 30, 100)]
#[case(2, 24, 1000)]
#[case(3, 12, 600)]
#[case(4, 9, 400)]
#[case(5, 8, 200)]
#[case(6, 7, 200)]
fn every_variant_agrees_with_the_oracle(
    #[case] agents: usize,
    #[case] cells: usize,
    #[case] seeds: u64,
    #[values(MOTIONS[0], MOTIONS[1])] rules: Rules,
) {
    let mut solvable = 0;
    for seed in 0..seeds {
        let instance = random_instance(seed, agents, cells).with_rules(rules).unwrap();
        let expected = makespan(&instance);
        assert_eq!(solve(&instance, ANY), expected, "{instance:?}");
        let pairs: Vec<_> = (0..agents).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        for tables in [0, pairs.len() / 2, pairs.len()] {
            assert_eq!(by_turns(&instance, &pairs[..tables]), expected, "{instance:?}");
        }
        solvable += u64::from(expected.is_some());
    }
    assert!(0 < solvable && (solvable < seeds || agents == 1), "{solvable} are solvable");
}

/// The instance, moved so that its last row and column are `end - 1`.
fn shifted(instance: &Instance, end: u32) -> Option<Instance> {
    let grid = instance.grid();
    let (dx, dy) = (end.checked_sub(grid.width())? as i32, end.checked_sub(grid.height())? as i32);
    let is_open = |position: Position| position.offset(-dx, -dy).is_some_and(|p| grid.is_open(p));
    let square = |position| if is_open(position) { '.' } else { '#' };
    let moved = |position: &Position| position.offset(dx, dy).unwrap();
    let ends = instance.starts().iter().map(moved).zip(instance.goals().iter().map(moved));
    Instance::new(Grid::from_fn(end, end, &Legend::new("#", "."), square).unwrap(), ends).ok()
}

#[test]
fn the_trio_search_agrees_with_the_oracle_anywhere_on_its_board() {
    let mut swept = 0;
    for seed in 0..1000 {
        let instance = random_instance(seed, 3, 14);
        let Some(instance) = shifted(&instance, 8 + seed as u32 % 10) else { continue };
        let instance = instance.with_rules(MOTIONS[seed as usize / 10 % 2]).unwrap();
        let expected = makespan(&instance);
        assert_eq!(solve(&instance, ANY), expected, "{instance:?}");
        for pair in [[0, 1], [0, 2], [1, 2]] {
            let suits = |team: &Team| team.bound() != UNREACHABLE;
            if instance.grid().width() <= 16 && with_team(&instance, &[pair], suits) {
                assert_eq!(by_trio(&instance, pair, u64::MAX), expected, "{instance:?}");
                assert_eq!(by_trio(&instance, pair, expected.unwrap_or(0)), None);
                swept += 1;
            }
        }
    }
    assert!(swept > 1000, "{swept}");
}

#[test]
fn pair_tables_are_exact_off_the_board_too() {
    for seed in 0..300 {
        let Some(instance) = shifted(&random_instance(seed, 2, 20), 20) else { continue };
        let instance = instance.with_rules(MOTIONS[seed as usize % 2]).unwrap();
        assert_eq!(by_turns(&instance, &[[0, 1]]), makespan(&instance), "{instance:?}");
    }
}

#[test]
fn the_trio_search_does_not_wrap_round_the_board() {
    let row = drawn(&["A.........c.C.ab", "B#.#############"]);
    assert_eq!(solve(&row, ANY), makespan(&row));
    for pair in [[0, 1], [0, 2], [1, 2]] {
        assert_eq!(by_trio(&row, pair, u64::MAX), makespan(&row));
    }
}

#[test]
fn known_bounds_are_honoured() {
    for seed in 0..300 {
        let instance = random_instance(seed, 2 + seed as usize % 3, 9);
        let Some(least) = makespan(&instance) else {
            assert_eq!(solve(&instance, 30..u64::MAX), None, "{instance:?}");
            continue;
        };
        assert_eq!(solve(&instance, least..least + 1), Some(least), "{instance:?}");
        assert_eq!(solve(&instance, least / 2..least + 5), Some(least), "{instance:?}");
        assert_eq!(solve(&instance, 0..least), None, "{instance:?}");
        let relaxed = solve(&instance, least + 3..u64::MAX).unwrap();
        assert!((least..=least + 3).contains(&relaxed), "{instance:?}");
    }
}

#[test]
fn every_bound_on_the_way_is_sound() {
    let mut stops = Vec::new();
    for seed in 0..300 {
        let instance = random_instance(seed, 3 + seed as usize % 2, 10);
        let Some(least) = makespan(&instance) else { continue };
        for limit in (2..18).map(|power| 1 << power) {
            let reports = Arc::new(Mutex::new(vec![0]));
            let log = Arc::clone(&reports);
            let budget =
                Budget::unlimited().with_progress(move |bound, _| log.lock().unwrap().push(bound));
            for budget in [budget.clone().with_work(limit), budget.with_memory(limit as usize)] {
                let left = budget.memory_left();
                match search(&instance, ANY, &budget).into_verdict() {
                    Verdict::Optimal(paths) => assert_eq!(checked(&instance, &paths), least),
                    Verdict::Unsolvable(_) => panic!("{instance:?} has a plan"),
                    Verdict::Stopped { stop, lower_bound, .. } => {
                        assert!(lower_bound <= least, "{instance:?}");
                        stops.push(stop);
                    }
                }
                assert_eq!(budget.memory_left(), left);
            }
            assert!(reports.lock().unwrap().iter().all(|&bound| bound <= least));
        }
    }
    assert!(stops.contains(&Stop::Work) && stops.contains(&Stop::Memory));
}

#[test]
fn a_cancelled_search_stops() {
    let cancel = Cancel::new();
    cancel.raise();
    let outcome = search(&drawn(&["a.A"]), ANY, &Budget::unlimited().with_cancel(&cancel));
    assert_eq!(outcome.stop(), Some(Stop::Cancelled));
}

#[test]
fn a_subset_ignores_the_others_and_keeps_the_order_given() {
    let instance = drawn(&["aB.cC...Ab", "#.########"]);
    let budget = Budget::unlimited();
    let graph = Graph::of(&instance, &budget).unwrap();
    let outcome =
        Joint::default().search(&Distances::new(&instance, &graph), &[2, 0], ANY, &budget);
    let paths = outcome.optimal().unwrap();
    let ends = [2, 0].map(|agent| (instance.starts()[agent], instance.goals()[agent]));
    let subset = Instance::new(instance.grid().clone(), ends).unwrap();
    assert_eq!(Some(checked(&subset, paths)), makespan(&subset));
}

/// A ring full of agents, each bound for the cell `turn` places on.
fn full_ring(width: u32, turn: usize) -> Instance {
    let on_ring = |p: Position| p.y != 1 || p.x == 0 || p.x == width - 1;
    let square = |position| if on_ring(position) { '.' } else { '#' };
    let grid = Grid::from_fn(width, 3, &Legend::new("#", "."), square).unwrap();
    let top = (0..width).map(|x| (x, 0)).chain([(width - 1, 1)]);
    let bottom = (0..width).rev().map(|x| (x, 2)).chain([(0, 1)]);
    let ring: Vec<_> = top.chain(bottom).map(|(x, y)| Position::new(x, y)).collect();
    Instance::new(grid, ring.iter().copied().zip(ring.iter().copied().cycle().skip(turn))).unwrap()
}

#[rstest]
fn states_of_every_size_can_rotate(#[values(3, 6, 9, 14)] width: u32) {
    assert_eq!(solve(&full_ring(width, 2), ANY), Some(2));
}

#[test]
fn a_full_ring_cannot_change_its_order() {
    let ring = full_ring(14, 0);
    let mut goals = ring.goals().to_vec();
    goals.swap(3, 4);
    let swapped = Instance::new(ring.grid().clone(), ring.starts().iter().copied().zip(goals));
    assert_eq!(solve(&swapped.unwrap(), ANY), None);
}

#[test]
fn distances_past_16_bits_are_exact() {
    let is_open = |p: Position| p.y.is_multiple_of(2) || p.x == if p.y % 4 == 1 { 511 } else { 0 };
    let square = |position| if is_open(position) { '.' } else { '#' };
    let snake = Grid::from_fn(512, 257, &Legend::new("#", "."), square).unwrap();
    let length = snake.cell_count() as u64 - 1;
    assert!(length > 1 << 16);
    let instance = Instance::new(snake, [(Position::new(0, 0), Position::new(511, 256))]).unwrap();
    assert_eq!(solve(&instance, ANY), Some(length));
}

/// The goal must leave the queue before any state that is past the cutoff.
#[test]
fn three_agents_find_a_plan_just_under_the_cutoff() {
    let grid = Grid::parse(".###.\n.....\n.###.", &Legend::new("#", ".")).unwrap();
    let at = Position::new;
    let agents = [(at(3, 1), at(0, 2)), (at(0, 1), at(3, 1)), (at(0, 0), at(0, 1))];
    let instance = Instance::new(grid, agents).unwrap().with_rules(MOTIONS[1]).unwrap();
    assert_eq!(makespan(&instance), Some(12));
    assert_eq!(solve(&instance, 0..13), Some(12));
}
