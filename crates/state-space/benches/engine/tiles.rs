//! IDA* on scrambled 15-puzzles under the Manhattan distance, compared per state expanded.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use state_space::{Budget, Puzzle};

use crate::race::{Race, Random, race};

const PUZZLES: usize = 12;
const SCRAMBLE: usize = 56;

/// The distance between two squares.
static DISTANCE: [[u8; 16]; 16] = {
    let (mut table, mut pair) = ([[0; 16]; 16], 0_usize);
    while pair < 256 {
        let (a, b) = (pair / 16, pair % 16);
        table[a][b] = ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        pair += 1;
    }
    table
};

/// For each square, a bit for each neighbour.
static NEIGHBOURS: [u16; 16] = {
    let (mut table, mut pair) = ([0; 16], 0);
    while pair < 256 {
        table[pair / 16] |= ((DISTANCE[pair / 16][pair % 16] == 1) as u16) << (pair % 16);
        pair += 1;
    }
    table
};

/// Both sides update the distance as they slide, and never slide straight back.
#[derive(Clone, Copy, Eq)]
struct Board {
    /// Four bits a square.
    tiles: u64,
    blank: u32,
    previous: u32,
    manhattan: u32,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

/// The squares that the blank has yet to try, a bit each.
struct Squares(u16);

impl Iterator for Squares {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let square = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl Board {
    const SOLVED: Self = Self { tiles: 0xFEDC_BA98_7654_3210, blank: 0, previous: 0, manhattan: 0 };

    fn slides(&self) -> Squares {
        Squares(NEIGHBOURS[self.blank as usize % 16] & !(1 << self.previous))
    }

    fn slide(self, to: u32) -> Self {
        let tile = self.tiles >> (4 * to) & 15;
        let distance = |square: u32| u32::from(DISTANCE[tile as usize][square as usize % 16]);
        Self {
            tiles: self.tiles ^ tile << (4 * to) ^ tile << (4 * self.blank),
            blank: to,
            previous: self.blank,
            manhattan: self.manhattan + distance(self.blank) - distance(to),
        }
    }
}

/// A move of the blank, and where it had been before.
#[derive(Clone, Copy)]
struct Slide {
    to: u32,
    previous: u32,
}

impl Puzzle for Board {
    type Move = Slide;
    type Moves = Squares;

    fn is_goal(&self) -> bool {
        self.manhattan == 0
    }

    fn bound(&self) -> u64 {
        self.manhattan.into()
    }

    fn moves(&mut self, _last: Option<&Slide>, _allowance: u64) -> Squares {
        self.slides()
    }

    fn next_move(&mut self, squares: &mut Squares) -> Option<Slide> {
        Some(Slide { to: squares.next()?, previous: self.previous })
    }

    fn apply(&mut self, step: &Slide) -> u64 {
        *self = self.slide(step.to);
        1
    }

    fn undo(&mut self, step: &Slide) {
        *self = Self { previous: step.previous, ..self.slide(self.previous) };
    }
}

/// With moves made `in_place`, or else in one call with the peer's closures.
pub fn ida(in_place: bool) -> Race {
    let mut random = Random::new();
    let mut step = |board: Board, _| {
        board.slide(board.slides().nth(random.below(board.slides().count())).unwrap())
    };
    let boards = [(); PUZZLES].map(|()| {
        let board = (0..SCRAMBLE).fold(Board::SOLVED, &mut step);
        Board { previous: board.blank, ..board }
    });

    let (our_states, their_states) = (Cell::new(0), Cell::new(0));
    let slides = |&board: &Board, count: &Cell<u64>| {
        count.set(count.get() + 1);
        board.slides().map(move |to| (board.slide(to), 1))
    };
    let bound = |board: &Board| board.manhattan;
    let ours = || {
        boards.map(|mut board| {
            if !in_place {
                let successors = |board: &Board| slides(board, &our_states);
                return state_space::idastar(&board, successors, bound, Board::is_goal).unwrap().1;
            }
            let outcome = state_space::ida(&mut board, &Budget::unlimited());
            our_states.set(our_states.get() + outcome.counters().expanded);
            outcome.optimal().unwrap().cost() as u32
        })
    };
    let theirs = || {
        boards.map(|board| {
            let successors = |board: &Board| slides(board, &their_states);
            pathfinding::prelude::idastar(&board, successors, bound, Board::is_goal).unwrap().1
        })
    };
    let mut race = race(ours, theirs);
    // The last iteration ends at different points, since the sides order their moves differently.
    race.theirs.seconds *= our_states.get() as f64 / their_states.get() as f64;
    race
}
