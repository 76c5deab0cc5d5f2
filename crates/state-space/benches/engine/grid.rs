//! A* between 100 random pairs on a 1024×1024 grid, a quarter of it blocked.

use state_space::{AStar, Budget, Space, moves};

use crate::race::{Race, Random, race};

const SIDE: u32 = 1024;
const PAIRS: usize = 100;

fn manhattan(a: u32, b: u32) -> u32 {
    (a % SIDE).abs_diff(b % SIDE) + (a / SIDE).abs_diff(b / SIDE)
}

pub fn astar() -> Race {
    let mut random = Random::new();
    let inside = |line| (1..SIDE - 1).contains(&line);
    let open: Vec<bool> = (0..SIDE * SIDE)
        .map(|square| inside(square % SIDE) && inside(square / SIDE) && random.below(4) > 0)
        .collect();
    let squares = std::iter::repeat_with(|| random.below(open.len()) as u32);
    let ends: Vec<_> = squares.filter(|&square| open[square as usize]).take(2 * PAIRS).collect();
    let (pairs, _) = ends.as_chunks::<2>();

    let neighbours = |&square: &u32| {
        let sides = [square - SIDE, square - 1, square + 1, square + SIDE];
        sides.into_iter().filter(|&side| open[side as usize])
    };
    let ours = || {
        let (mut astar, budget) = (AStar::new(), Budget::unlimited());
        let cost = |&[start, goal]: &[u32; 2]| {
            let space = moves(neighbours)
                .with_goal(|&square| square == goal)
                .with_bound(|&square| manhattan(square, goal).into())
                .with_ranking(open.len(), |&square| square as usize);
            astar.search(&space, [start], &budget).optimal().map(|path| path.cost())
        };
        pairs.iter().map(cost).collect::<Vec<_>>()
    };
    let theirs = || {
        let cost = |&[start, goal]: &[u32; 2]| {
            let path = pathfinding::prelude::astar(
                &start,
                |square| neighbours(square).map(|side| (side, 1)),
                |&square| manhattan(square, goal),
                |&square| square == goal,
            );
            path.map(|(_, cost)| u64::from(cost))
        };
        pairs.iter().map(cost).collect::<Vec<_>>()
    };
    race(ours, theirs)
}
