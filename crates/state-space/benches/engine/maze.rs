//! Three agents in a 16×16 maze: breadth-first search through three million states to the farthest.

use std::cell::Cell;

use state_space::{Bfs, Budget, Space};

use crate::race::{Race, Random, race};

const SIDE: usize = 16;
const OPEN_CELLS: usize = 146;

/// A state is three bytes, each an agent's cell.
struct Maze {
    /// For each cell, itself and its open neighbours.
    options: [Vec<u8>; SIDE * SIDE],
    start: u32,
}

impl Maze {
    /// Digs from one corner, and prefers passages to rooms.
    fn new() -> Self {
        let around = |square: usize| [square - SIDE, square - 1, square + 1, square + SIDE];
        let (mut random, mut open) = (Random::new(), vec![SIDE + 1]);
        while open.len() < OPEN_CELLS {
            let square = (1 + random.below(SIDE - 2)) * SIDE + 1 + random.below(SIDE - 2);
            let touching = around(square).iter().filter(|side| open.contains(side)).count();
            let digs = touching == 1 || (touching > 1 && random.below(200) == 0);
            if digs && !open.contains(&square) {
                open.push(square);
            }
        }
        open.sort_unstable();
        let cell = |square: usize| open.binary_search(&square).ok().map(|cell| cell as u8);
        let mut options = [const { Vec::new() }; SIDE * SIDE];
        for (options, &square) in options.iter_mut().zip(&open) {
            *options = around(square).into_iter().chain([square]).filter_map(cell).collect();
        }
        Self { options, start: u32::from_le_bytes([0, 1, 2, 0]) }
    }
}

impl Space for Maze {
    type State = u32;

    #[inline]
    fn successors(&self, state: &u32, mut visit: impl FnMut(u32, u64)) {
        let [c, b, a, _] = state.to_le_bytes();
        let options = |cell: u8| self.options[usize::from(cell)].iter().copied();
        // Where an agent may not go if another moves: to the same cell, or in exchange.
        let barred = |own: u8, from: u8, to: u8| [to, if to == own { from } else { to }];
        for x in options(a) {
            for y in options(b).filter(|y| !barred(b, a, x).contains(y)) {
                let ([p, q], [r, s]) = (barred(c, a, x), barred(c, b, y));
                for z in options(c).filter(|&z| z != p && z != q && z != r && z != s) {
                    visit(u32::from_le_bytes([z, y, x, 0]), 1);
                }
            }
        }
    }
}

pub fn dense() -> Race {
    let maze = Maze::new();
    let rank = |state: &u32| {
        let [c, b, a, _] = state.to_le_bytes().map(usize::from);
        (a * OPEN_CELLS + b) * OPEN_CELLS + c
    };
    to_the_farthest(&maze, (&maze).with_ranking(OPEN_CELLS.pow(3), rank))
}

pub fn hashed() -> Race {
    let maze = Maze::new();
    to_the_farthest(&maze, &maze)
}

fn to_the_farthest(maze: &Maze, space: impl Space<State = u32>) -> Race {
    let (budget, mut bfs) = (Budget::unlimited(), Bfs::new());
    let everything = bfs.explore(&space, [maze.start], &budget);
    assert!(everything.counters().expanded >= 3_000_000);
    let goal = *everything.optimal().unwrap().distances().last().unwrap().0;
    drop(bfs);

    let space = space.with_goal(|&state| state == goal);
    let ours = || Bfs::new().search(&space, [maze.start], &budget).optimal().unwrap().cost();
    // The peer wants an iterator. One over a shared buffer is neither allocated nor copied.
    let buffer = [const { Cell::new(0) }; 128];
    let successors = |state: &u32| {
        let mut len = 0;
        maze.successors(state, |next, _| {
            buffer[len % 128].set(next);
            len += 1;
        });
        buffer[..len].iter().map(Cell::get)
    };
    let theirs = || {
        let path = pathfinding::prelude::bfs(&maze.start, successors, |&state| state == goal);
        path.unwrap().len() as u64 - 1
    };
    race(ours, theirs)
}
