//! Mazes of 16×16 with three ghosts: legal ones, and harder ones whose walls are not connected.

use fastrand::Rng;
use solvers::ghosts::{Ghosts, Grid, Instance, Legend, Position};
use solvers::{Invalid, Problem};

use super::sample;

const SIDE: usize = 16;
const GHOSTS: usize = 3;
const CASES: usize = 30;

/// The largest cases that the generator makes: mazes, and passages in which ghosts must give way.
pub fn legal(random: &mut Rng) -> Result<String, Invalid> {
    let (seed, side) = (random.u64(..), SIDE as u32);
    let is_largest = |case: &Instance| {
        (case.grid().width(), case.grid().height(), case.agent_count()) == (side, side, GHOSTS)
    };
    let cases = (0..).map(|index| Ghosts::generate(seed, index, side.into()));
    let largest = cases.filter(|case| case.as_ref().map_or(true, is_largest));
    Ghosts::write(&largest.take(CASES).collect::<Result<Vec<_>, _>>()?)
}

/// Mazes of one kind, with starts and goals anywhere.
pub fn file(random: &mut Rng, make: fn(&mut Rng) -> Maze) -> Result<String, Invalid> {
    let position = |square: usize| Position::new((square % SIDE) as u32, (square / SIDE) as u32);
    let case = |_| {
        let maze = make(random);
        let character =
            |Position { x, y }| if maze.0[y as usize * SIDE + x as usize] { ' ' } else { '#' };
        let grid = Grid::from_fn(SIDE as u32, SIDE as u32, &Legend::new("#", " "), character);
        let ends = sample(random, maze.cells().map(position), 2 * GHOSTS);
        Instance::new(
            grid.expect("the sides are in range"),
            ends.chunks(2).map(|ends| (ends[0], ends[1])),
        )
    };
    Ghosts::write(&(0..CASES).map(case).collect::<Result<Vec<_>, _>>()?)
}

/// Which squares of a walled map are open, in reading order. Unlike the generator's corridors,
/// these may touch at their corners.
pub struct Maze([bool; SIDE * SIDE]);

impl Maze {
    const SOLID: Self = Self([false; SIDE * SIDE]);

    /// A bushy tree, grown at random until nothing can be added.
    pub fn tree(random: &mut Rng) -> Self {
        let mut maze = Self::SOLID;
        maze.0[sample(random, Self::inside(), 1)[0]] = true;
        while maze.dig(random, Self::inside(), |maze, square| maze.exits(square) == 1).is_some() {}
        maze
    }

    /// A tree with walls knocked through, though never so as to open a 2×2 room.
    pub fn with_loops(random: &mut Rng) -> Self {
        let mut maze = Self::tree(random);
        for _ in 0..random.u32(7..=17) {
            maze.dig(random, Self::inside(), |maze, at| maze.exits(at) > 1 && !maze.makes_room(at));
        }
        maze
    }

    /// One passage of about a hundred cells, with two niches in which to pass.
    pub fn corridor(random: &mut Rng) -> Self {
        let walks = (0..3000).map(|_| Self::walk(random));
        let mut maze = walks.max_by_key(|walk| walk.cells().count()).expect("there are walks");
        for _ in 0..2 {
            maze.dig(random, Self::inside(), |maze, square| maze.exits(square) == 1);
        }
        maze
    }

    /// A random walk that never touches itself, until it is stuck.
    fn walk(random: &mut Rng) -> Self {
        let mut maze = Self::SOLID;
        let mut head = sample(random, Self::inside(), 1).pop();
        while let Some(square) = head {
            maze.0[square] = true;
            let ahead = Self::beside(square).into_iter().filter(|&next| Self::is_inside(next));
            head = maze.dig(random, ahead, |maze, next| maze.exits(next) == 1);
        }
        maze
    }

    /// Opens one of the walls among `squares` that `allows` does.
    fn dig(
        &mut self,
        random: &mut Rng,
        squares: impl Iterator<Item = usize>,
        allows: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        let walls: Vec<_> = squares.filter(|&at| !self.0[at] && allows(self, at)).collect();
        let square = random.choice(walls)?;
        self.0[square] = true;
        Some(square)
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        Self::inside().filter(|&square| self.0[square])
    }

    fn exits(&self, square: usize) -> usize {
        Self::beside(square).into_iter().filter(|&next| self.0[next]).count()
    }

    fn makes_room(&self, square: usize) -> bool {
        let [up, left, right, down] = Self::beside(square);
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        corners.into_iter().any(|(a, b)| self.0[a] && self.0[b] && self.0[a + b - square])
    }

    fn beside(square: usize) -> [usize; 4] {
        [square - SIDE, square - 1, square + 1, square + SIDE]
    }

    fn inside() -> impl Iterator<Item = usize> {
        (0..SIDE * SIDE).filter(|&square| Self::is_inside(square))
    }

    fn is_inside(square: usize) -> bool {
        [square % SIDE, square / SIDE].iter().all(|line| (1..SIDE - 1).contains(line))
    }
}
