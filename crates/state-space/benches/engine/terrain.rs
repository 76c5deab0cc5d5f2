//! Dijkstra and A* with large costs, between random pairs on 512×512.

use std::f64::consts::SQRT_2;

use ordered_float::OrderedFloat;
use state_space::{AStar, Budget, Space, weighted_moves};

use crate::race::{Race, Random, race};

const SIDE: u16 = 512;

type Square = (u16, u16);

/// How a search is run.
#[derive(Clone, Copy)]
pub struct Setup {
    /// A*, or else Dijkstra.
    pub guided: bool,
    /// An engine with a ranking, or else one call.
    pub ranked: bool,
}

fn rank(&(x, y): &Square) -> usize {
    usize::from(y) * usize::from(SIDE) + usize::from(x)
}

/// A value for each square, which is 0 for a wall. There are walls round the edge.
fn terrain(mut value: impl FnMut() -> u32) -> Vec<u32> {
    let inside = |line| (1..SIDE - 1).contains(&line);
    let squares = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    squares.map(|(x, y)| if inside(x) && inside(y) { value() } else { 0 }).collect()
}

#[inline(always)]
fn eight_moves<C: Copy>(
    open: &[u32],
    (x, y): Square,
    [straight, diagonal]: [C; 2],
) -> impl Iterator<Item = (Square, C)> {
    let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|to| (to, straight));
    let corners = [(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)];
    sides.into_iter().chain(corners.map(|to| (to, diagonal))).filter(|(to, _)| open[rank(to)] > 0)
}

/// The straight and the diagonal moves between two squares of an open map.
fn octile_steps(a: Square, b: Square) -> [u16; 2] {
    let (across, down) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    [across.abs_diff(down), across.min(down)]
}

fn random_pairs(terrain: &[u32], count: usize) -> Vec<(Square, Square)> {
    let mut random = Random::new();
    let mut line = || random.below(SIDE.into()) as u16;
    let mut ends = std::iter::repeat_with(|| (line(), line())).filter(|end| terrain[rank(end)] > 0);
    (0..count).filter_map(|_| ends.next().zip(ends.next())).collect()
}

/// Eight moves, of 10,000 and 14,142, with a fifth of the squares blocked.
pub fn octile(setup: Setup) -> Race {
    const STRAIGHT: u32 = 10_000;
    const DIAGONAL: u32 = 14_142;
    let mut random = Random::new();
    let open = terrain(|| random.below(5) as u32);
    let successors = |at: &Square| eight_moves(&open, *at, [STRAIGHT, DIAGONAL]);
    let bound = |a, b| {
        let [straight, diagonal] = octile_steps(a, b).map(u32::from);
        STRAIGHT * straight + DIAGONAL * diagonal
    };
    between_pairs(setup, &open, if setup.guided { 60 } else { 10 }, successors, bound)
}

/// The same in one call, with moves of 1 and √2 as `f64`, which the peer needs wrapped.
pub fn floats(guided: bool) -> Race {
    let mut random = Random::new();
    let open = terrain(|| random.below(5) as u32);
    let pairs = random_pairs(&open, if guided { 60 } else { 10 });
    let bound = |a, b| {
        let [straight, diagonal] = octile_steps(a, b).map(f64::from);
        straight + SQRT_2 * diagonal
    };
    let ours = |&(start, goal): &(Square, Square)| {
        let successors = |at: &Square| eight_moves(&open, *at, [1.0, SQRT_2]);
        let path = match guided {
            true => state_space::astar(&start, successors, |&at| bound(at, goal), |&at| at == goal),
            false => state_space::dijkstra(&start, successors, |&at| at == goal),
        };
        path.map(|path| path.1 as f32)
    };
    let theirs = |&(start, goal): &(Square, Square)| {
        let successors = |at: &Square| eight_moves(&open, *at, [1.0, SQRT_2].map(OrderedFloat));
        let (is_goal, bound) = (|&at: &Square| at == goal, |&at: &Square| bound(at, goal).into());
        let path = match guided {
            true => pathfinding::prelude::astar(&start, successors, bound, is_goal),
            false => pathfinding::prelude::dijkstra(&start, successors, is_goal),
        };
        path.map(|path| path.1.0 as f32)
    };
    race(|| pairs.iter().map(ours).collect::<Vec<_>>(), || pairs.iter().map(theirs).collect())
}

/// Four moves, where entering a square costs from 1,000 to 9,999.
pub fn weights(setup: Setup) -> Race {
    let mut random = Random::new();
    let weights = terrain(|| 1000 + random.below(9000) as u32);
    let successors = |&(x, y): &Square| {
        let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter();
        sides.map(|to| (to, weights[rank(&to)])).filter(|&(_, weight)| weight > 0)
    };
    let bound = |a: Square, b: Square| 1000 * u32::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
    between_pairs(setup, &weights, 12, successors, bound)
}

fn between_pairs<I: Iterator<Item = (Square, u32)>>(
    Setup { guided, ranked }: Setup,
    terrain: &[u32],
    count: usize,
    successors: impl Fn(&Square) -> I + Copy,
    bound: impl Fn(Square, Square) -> u32 + Copy,
) -> Race {
    let pairs = random_pairs(terrain, count);
    let pairs = || pairs.iter().copied();

    let ours = || {
        let (mut engine, budget) = (AStar::new(), Budget::unlimited());
        let cost = |(start, goal): (Square, Square)| {
            let (is_goal, bound) = (|&at: &Square| at == goal, |&at: &Square| bound(at, goal));
            let space =
                weighted_moves(successors).with_goal(is_goal).with_ranking(terrain.len(), rank);
            let outcome = match (guided, ranked) {
                (false, false) => {
                    return state_space::dijkstra(&start, successors, is_goal).map(|path| path.1);
                }
                (true, false) => {
                    return state_space::astar(&start, successors, bound, is_goal)
                        .map(|path| path.1);
                }
                (false, true) => engine.search(&space, [start], &budget),
                (true, true) => engine.search(&space.with_bound(bound), [start], &budget),
            };
            outcome.optimal().map(|path| path.cost())
        };
        pairs().map(cost).collect::<Vec<_>>()
    };
    let theirs = |(start, goal): (Square, Square)| {
        let (is_goal, bound) = (|&at: &Square| at == goal, |&at: &Square| bound(at, goal));
        let path = match guided {
            true => pathfinding::prelude::astar(&start, successors, bound, is_goal),
            false => pathfinding::prelude::dijkstra(&start, successors, is_goal),
        };
        path.map(|path| path.1)
    };
    race(ours, || pairs().map(theirs).collect())
}
