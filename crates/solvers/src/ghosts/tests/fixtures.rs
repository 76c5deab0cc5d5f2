//! Instances for the tests of the strategy and its methods.

use std::sync::LazyLock;

use grid_core::{Grid, Legend, Position};
use state_space::Budget;

use super::oracle;
use super::small::{self, MOTIONS};
use crate::ghosts::bounds::distance;
use crate::ghosts::model::{Bounds, Crowd, Distances, Graph, Plan, UNREACHABLE, plan};
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::solve::first_bounds;
use crate::ghosts::{Ghosts, Instance, Objective, Rules, Technique};
use crate::testing::scale;
use crate::{Problem, Random};

/// Random instances of one to six agents, with their optima by the oracle.
pub fn small_instances() -> &'static [(Instance, Option<u64>)] {
    static ALL: LazyLock<Vec<(Instance, Option<u64>)>> = LazyLock::new(|| {
        let sizes =
            [(1, 9), (2, 14), (2, 9), (3, 12), (3, 8), (4, 9), (4, 6), (5, 8), (6, 7), (6, 8)];
        let instances = (0..600).zip(sizes.into_iter().cycle());
        let instances =
            instances.map(|(seed, (agents, cells))| oracle::random_instance(seed, agents, cells));
        instances.map(|instance| (instance.clone(), oracle::makespan(&instance))).collect()
    });
    &ALL
}

/// Agents at random on the largest part of a map with `walls` percent of walls.
pub fn scattered(seed: u64, (width, height): (u32, u32), walls: usize, agents: usize) -> Instance {
    let mut random = Random::new(seed);
    let square = |_| if random.below(100) < walls { '#' } else { '.' };
    let grid = Grid::from_fn(width, height, &Legend::new("#", "."), square).unwrap();
    populated(grid, agents, &mut random)
}

/// Agents at random in a maze of `side` by `side` junctions, with one way between any two.
pub fn tree_maze(seed: u64, side: u32, agents: usize) -> Instance {
    let mut random = Random::new(seed);
    // Each junction but the first opens to the west or to the north.
    let mut doors = Vec::new();
    for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (2 * x, 2 * y))).skip(1) {
        let west = y == 0 || x > 0 && random.below(2) == 0;
        doors.push(if west { Position::new(x - 1, y) } else { Position::new(x, y - 1) });
    }
    let is_open = |at: Position| (at.x | at.y).is_multiple_of(2) || doors.contains(&at);
    let square = |at| if is_open(at) { '.' } else { '#' };
    let grid = Grid::from_fn(2 * side, 2 * side, &Legend::new("#", "."), square).unwrap();
    populated(grid, agents, &mut random)
}

fn populated(grid: Grid, agents: usize, random: &mut Random) -> Instance {
    let mut seen = vec![false; grid.cell_count()];
    let parts = grid.cells().map(|first| {
        let (mut part, mut frontier) = (Vec::new(), vec![first]);
        while let Some(cell) = frontier.pop() {
            if !std::mem::replace(&mut seen[cell.index()], true) {
                part.push(grid.position(cell));
                frontier.extend(grid.neighbours(cell));
            }
        }
        part
    });
    let mut starts: Vec<Position> = parts.max_by_key(Vec::len).unwrap();
    let mut goals = starts.clone();
    random.shuffle(&mut starts);
    random.shuffle(&mut goals);
    Instance::new(grid, starts.into_iter().zip(goals).take(agents)).unwrap()
}

/// Shows `check` the crowd and its first bounds, unless a goal is out of reach.
pub fn with_crowd(instance: &Instance, check: impl FnOnce(&Crowd, &Bounds)) {
    let budget = Budget::unlimited();
    let graph = Graph::of(instance, &budget).unwrap();
    let (distances, bounds) = (Distances::new(instance, &graph), first_bounds(instance, &budget));
    let meter = &mut budget.meter();
    let crowd = Crowd::new(&distances, meter).unwrap();
    if crowd.longest_journey() != UNREACHABLE as usize {
        distance::raise(&distances, &bounds, meter).unwrap();
        check(&crowd, &bounds);
    }
}

/// The small instances in which every goal is in reach, with their optima.
pub fn for_each_crowd(check: impl FnMut(&Crowd, &Bounds, Option<u64>)) {
    // The quick form has the default rule from `small_instances` alone.
    let crowded =
        MOTIONS[scale(1, 0)..].iter().flat_map(|&rules| small::cases(Objective::Makespan, rules));
    for_each_crowd_of(small_instances().iter().chain(crowded), check);
}

/// The same for these cases. The optimum that `check` is shown counts the steps to any exits.
pub fn for_each_crowd_of<'c>(
    cases: impl Iterator<Item = &'c (Instance, Option<u64>)>,
    mut check: impl FnMut(&Crowd, &Bounds, Option<u64>),
) {
    for (instance, optimum) in cases {
        let optimum = &optimum.map(|it| it + instance.exit_cost(instance.agent_count()));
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
            bounds.best().inspect(|plan| verify(instance, plan.paths()));
        });
    }
}

pub fn is_refuted(bounds: &Bounds) -> bool {
    bounds.is_settled() && !bounds.open().is_empty()
}

pub fn verify(instance: &Instance, paths: &[Vec<u32>]) {
    assert_eq!(Ghosts::verify(instance, &plan::solution(instance, paths)), Ok(()), "{instance:?}");
}

/// Shows `check` plans on maps of one tile and of many.
pub fn for_each_plan(rules: Rules, mut check: impl FnMut(&Crowd, &Plan)) {
    let mut plans = 0;
    for seed in 0..scale(24, 400) {
        let size = [(8, 8), (9, 17), (26, 7), (18, 18)][seed as usize % 4];
        with_crowd(&scattered(seed, size, 15, 12).with_rules(rules).unwrap(), |crowd, bounds| {
            run_alone(Technique::Lacam, crowd, 1 << 14, bounds);
            if let Some(plan) = bounds.best() {
                check(crowd, &plan);
                plans += 1;
            }
        });
    }
    assert!(plans >= 20, "only {plans} plans");
}
