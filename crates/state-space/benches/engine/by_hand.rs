//! A* written for one grid and nothing else: the yardstick for what the engine adds.
//!
//! It knows that a square is an index, that every move costs 1, and that the estimate of a successor
//! is either its parent's or 2 more. So the open list is two stacks, and no parent is stored.

use std::mem;

use crate::grid::{Grid, manhattan};

pub struct ByHand {
    /// For each square its cost plus `base`, which falls from search to search. So what an earlier
    /// one left is too dear to matter, and nothing is cleared.
    costs: Vec<u32>,
    base: u32,
    now: Vec<(u32, u32)>,
    later: Vec<(u32, u32)>,
}

impl ByHand {
    pub fn new(squares: usize) -> Self {
        Self { costs: vec![u32::MAX; squares], base: u32::MAX, now: Vec::new(), later: Vec::new() }
    }

    pub fn path(&mut self, grid: &Grid, [start, goal]: [u32; 2]) -> Option<Vec<u32>> {
        self.base -= self.costs.len() as u32;
        let Self { costs, base, now, later } = self;
        now.clear();
        later.clear();
        costs[start as usize] = *base;
        now.push((start, *base));
        let mut estimate = *base + manhattan(start, goal);
        while !now.is_empty() {
            while let Some((square, cost)) = now.pop() {
                if square == goal {
                    return Some(self.trace(grid, goal));
                } else if costs[square as usize] < cost {
                    continue;
                }
                grid.neighbours(square).for_each(|side| {
                    if costs[side as usize] > cost + 1 {
                        costs[side as usize] = cost + 1;
                        let is_nearer = cost + 1 + manhattan(side, goal) == estimate;
                        if is_nearer { &mut *now } else { &mut *later }.push((side, cost + 1));
                    }
                });
            }
            mem::swap(now, later);
            estimate += 2;
        }
        None
    }

    fn trace(&self, grid: &Grid, goal: u32) -> Vec<u32> {
        let cost = |square: u32| self.costs[square as usize];
        let before =
            |&square: &u32| grid.neighbours(square).find(|&side| cost(side) < cost(square));
        let mut path: Vec<_> = std::iter::successors(Some(goal), before).collect();
        path.reverse();
        path
    }
}
