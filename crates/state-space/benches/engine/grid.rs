//! A* and breadth-first search on a 1024×1024 grid, a quarter of it blocked.

use state_space::{AStar, Bfs, Budget, Dijkstra, Space, moves};

use crate::by_hand::ByHand;
use crate::race::{Race, Random, race};

const SIDE: u32 = 1024;

/// The most columns, and rows, between the ends of a short query.
const NEAR: usize = 24;

pub struct Grid {
    open: Vec<bool>,
    random: Random,
}

pub fn manhattan(a: u32, b: u32) -> u32 {
    (a % SIDE).abs_diff(b % SIDE) + (a / SIDE).abs_diff(b / SIDE)
}

impl Grid {
    fn new() -> Self {
        let mut random = Random::new();
        let inside = |line| (1..SIDE - 1).contains(&line);
        let is_open =
            |square| inside(square % SIDE) && inside(square / SIDE) && random.below(4) > 0;
        Self { open: (0..SIDE * SIDE).map(is_open).collect(), random }
    }

    fn open_square(&mut self) -> u32 {
        loop {
            let square = self.random.below(self.open.len());
            if self.open[square] {
                return square as u32;
            }
        }
    }

    /// Pairs that are close together, and joined.
    fn short_queries(&mut self, count: usize) -> Vec<[u32; 2]> {
        let (mut astar, patience) = (AStar::new(), Budget::unlimited().with_work(2000));
        let mut pairs = Vec::new();
        while pairs.len() < count {
            let [across, down] = [(); 2].map(|()| self.random.below(NEAR) as u32);
            let start = self.open_square();
            let goal = start + down * SIDE + across;
            if astar.search(&self.space(goal), [start], &patience).optimal().is_some() {
                pairs.push([start, goal]);
            }
        }
        pairs
    }

    #[inline(always)]
    pub fn neighbours(&self, square: u32) -> impl Iterator<Item = u32> + use<'_> {
        let (open, sides) =
            (&self.open[..], [square - SIDE, square - 1, square + 1, square + SIDE]);
        sides.into_iter().filter(move |&side| open[side as usize])
    }

    fn space(&self, goal: u32) -> impl Space<State = u32> + use<'_> {
        moves(|&square| self.neighbours(square))
            .with_goal(move |&square| square == goal)
            .with_bound(move |&square| manhattan(square, goal).into())
            .with_ranking(self.open.len(), |&square| square as usize)
    }

    fn by_engine(&self, astar: &mut AStar<u32>, [start, goal]: [u32; 2]) -> Option<u32> {
        let outcome = astar.search(&self.space(goal), [start], &Budget::unlimited());
        outcome.optimal().map(|path| path.cost() as u32)
    }

    /// Races `ours`, which makes a function from a pair to its distance, against the peer's A*.
    fn race<F: FnMut([u32; 2]) -> Option<u32>>(
        &self,
        pairs: &[[u32; 2]],
        ours: impl Fn() -> F,
    ) -> Race {
        let theirs = |&[start, goal]: &[u32; 2]| {
            let sides = |&square: &u32| self.neighbours(square).map(|side| (side, 1));
            let bound = |&square: &u32| manhattan(square, goal);
            pathfinding::prelude::astar(&start, sides, bound, |&square| square == goal)
                .map(|path| path.1)
        };
        race(
            || pairs.iter().copied().map(ours()).collect::<Vec<_>>(),
            || pairs.iter().map(theirs).collect(),
        )
    }

    fn race_reused(&self, pairs: &[[u32; 2]]) -> Race {
        self.race(pairs, || {
            let mut astar = AStar::new();
            move |pair| self.by_engine(&mut astar, pair)
        })
    }
}

pub fn astar() -> Race {
    let mut grid = Grid::new();
    let pairs = [(); 100].map(|()| [grid.open_square(), grid.open_square()]);
    grid.race_reused(&pairs)
}

pub fn against_hand() -> Race {
    let mut grid = Grid::new();
    let pairs = [(); 100].map(|()| [grid.open_square(), grid.open_square()]);
    let ours = || {
        let mut astar = AStar::new();
        pairs.map(|pair| grid.by_engine(&mut astar, pair))
    };
    let by_hand = || {
        let mut by_hand = ByHand::new(grid.open.len());
        pairs.map(|pair| by_hand.path(&grid, pair).map(|path| path.len() as u32 - 1))
    };
    race(ours, by_hand)
}

/// The squares within five moves of each of 10,000, with a new engine each time.
pub fn within_five() -> Race {
    let mut grid = Grid::new();
    let starts: Vec<_> = (0..10_000).map(|_| grid.open_square()).collect();
    let ours = |&start: &u32| {
        let near = grid.space(start).with_cap(5);
        let outcome = Dijkstra::new().explore(&near, [start], &Budget::unlimited());
        outcome.optimal().map_or(0, |found| found.iter().count())
    };
    let theirs = |start: &u32| {
        let sides = |&square: &u32| grid.neighbours(square).map(|side| (side, 1));
        let reached = pathfinding::prelude::dijkstra_reach(start, sides);
        reached.take_while(|square| square.total_cost <= 5).count()
    };
    race(|| starts.iter().map(ours).collect::<Vec<_>>(), || starts.iter().map(theirs).collect())
}

pub fn short_reused() -> Race {
    let mut grid = Grid::new();
    let pairs = grid.short_queries(10_000);
    grid.race_reused(&pairs)
}

pub fn short_new() -> Race {
    let mut grid = Grid::new();
    let pairs = grid.short_queries(10_000);
    grid.race(&pairs, || |pair| grid.by_engine(&mut AStar::new(), pair))
}

pub fn short_call() -> Race {
    let mut grid = Grid::new();
    let pairs = grid.short_queries(10_000);
    let sides = |&square: &u32| grid.neighbours(square).map(|side| (side, 1));
    grid.race(&pairs, || {
        |[start, goal]| {
            let bound = |&square: &u32| manhattan(square, goal);
            state_space::astar(&start, sides, bound, |&square| square == goal).map(|path| path.1)
        }
    })
}

pub fn long_bfs() -> Race {
    let mut grid = Grid::new();
    let pairs = [(); 6].map(|()| [grid.open_square(), grid.open_square()]);
    race_bfs(&grid, &pairs, false)
}

pub fn short_bfs(ranked: bool) -> Race {
    let mut grid = Grid::new();
    let pairs = grid.short_queries(2000);
    race_bfs(&grid, &pairs, ranked)
}

/// With a new engine and a ranking each time, or else in one call.
fn race_bfs(grid: &Grid, pairs: &[[u32; 2]], ranked: bool) -> Race {
    let sides = |&square: &u32| grid.neighbours(square);
    let ours = |&[start, goal]: &[u32; 2]| match ranked {
        true => {
            let outcome = Bfs::new().search(&grid.space(goal), [start], &Budget::unlimited());
            outcome.optimal().map(|path| path.states().len())
        }
        false => state_space::bfs(&start, sides, |&square| square == goal).map(|path| path.len()),
    };
    let theirs = |&[start, goal]: &[u32; 2]| {
        pathfinding::prelude::bfs(&start, sides, |&square| square == goal).map(|path| path.len())
    };
    race(|| pairs.iter().map(ours).collect::<Vec<_>>(), || pairs.iter().map(theirs).collect())
}

/// Lists the first hundred of the shortest paths.
pub fn all_paths() -> Race {
    let mut grid = Grid::new();
    let pairs = grid.short_queries(2000);
    let ours = |&[start, goal]: &[u32; 2]| {
        let mut astar = AStar::new();
        let outcome = astar.search_all(&grid.space(goal), [start], &Budget::unlimited());
        outcome.optimal().map(|paths| paths.iter().take(100).count())
    };
    let theirs = |&[start, goal]: &[u32; 2]| {
        let sides = |&square: &u32| grid.neighbours(square).map(|side| (side, 1));
        let bound = |&square: &u32| manhattan(square, goal);
        let paths = pathfinding::prelude::astar_bag(&start, sides, bound, |&square| square == goal);
        paths.map(|(paths, _)| paths.take(100).count())
    };
    race(|| pairs.iter().map(ours).collect::<Vec<_>>(), || pairs.iter().map(theirs).collect())
}
