//! Solves a sliding puzzle in the fewest moves, by IDA* under the Manhattan distance.
//!
//! Give the tiles row by row, with 0 for the blank. The goal is 0, 1, 2, ….
//!
//! ```text
//! cargo run --release -p state-space --example sliding_puzzle -- 7 2 4 5 0 6 8 3 1
//! ```

use std::num::NonZero;
use std::process::ExitCode;

use state_space::{Budget, Puzzle, ida};

const MOST_CELLS: usize = 25;

struct Board {
    tiles: Vec<usize>,
    blank: usize,
    /// The sum of each tile's distance from its home.
    manhattan: u64,
    distance: [[u8; MOST_CELLS]; MOST_CELLS],
    /// For each cell, a bit for each neighbour.
    neighbours: [u32; MOST_CELLS],
}

/// The blank's way from one cell to another.
#[derive(Clone)]
struct Slide {
    from: usize,
    to: usize,
}

impl Board {
    fn new(tiles: Vec<usize>) -> Result<Self, &'static str> {
        let (cells, side) = (tiles.len(), tiles.len().isqrt());
        if ![4, 9, 16, 25].contains(&cells) || !(0..cells).all(|tile| tiles.contains(&tile)) {
            return Err("give 4, 9, 16 or 25 tiles: each of 0, 1, 2, … once");
        }
        let mut distance = [[0; MOST_CELLS]; MOST_CELLS];
        let mut neighbours = [0; MOST_CELLS];
        for (a, b) in (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b))) {
            distance[a][b] = ((a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)) as u8;
            neighbours[a] |= u32::from(distance[a][b] == 1) << b;
        }
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        let away = (0..cells).filter(|&cell| cell != blank).map(|cell| distance[tiles[cell]][cell]);
        let manhattan = away.map(u64::from).sum();
        Ok(Self { tiles, blank, manhattan, distance, neighbours })
    }

    /// A slide changes the parity of both the permutation and the blank's distance from home.
    /// IDA* would never find that out, since slides can go round in circles.
    fn is_solvable(&self) -> bool {
        let smaller_after = |(cell, tile)| self.tiles[cell..].iter().filter(|&t| t < tile).count();
        let inversions: usize = self.tiles.iter().enumerate().map(smaller_after).sum();
        inversions % 2 == usize::from(self.distance[0][self.blank] % 2)
    }

    fn move_blank(&mut self, to: usize) {
        let distance = &self.distance[self.tiles[to]];
        self.manhattan = self.manhattan + u64::from(distance[self.blank]) - u64::from(distance[to]);
        self.tiles.swap(self.blank, to);
        self.blank = to;
    }
}

impl Puzzle for Board {
    type Move = Slide;
    /// A bit for each cell that the blank has yet to try.
    type Moves = u32;

    fn is_goal(&self) -> bool {
        self.manhattan == 0
    }

    fn bound(&self) -> u64 {
        self.manhattan
    }

    fn moves(&mut self, last: Option<&Slide>, _allowance: u64) -> u32 {
        self.neighbours[self.blank] & !last.map_or(0, |slide| 1 << slide.from)
    }

    fn next_move(&mut self, cells: &mut u32) -> Option<Slide> {
        let to = NonZero::new(*cells)?.trailing_zeros();
        *cells &= *cells - 1;
        Some(Slide { from: self.blank, to: to as usize })
    }

    fn apply(&mut self, slide: &Slide) -> u64 {
        self.move_blank(slide.to);
        1
    }

    fn undo(&mut self, slide: &Slide) {
        self.move_blank(slide.from);
    }
}

fn read_board() -> Result<Board, &'static str> {
    let mut text = std::env::args().skip(1).collect::<Vec<_>>().join(" ").replace(',', " ");
    if text.is_empty() {
        text = "7 2 4 5 0 6 8 3 1".into();
        println!("no tiles given, so solving {text}");
    }
    let tiles = text.split_whitespace().map(str::parse).collect::<Result<_, _>>();
    Board::new(tiles.map_err(|_| "tiles are whole numbers, with 0 for the blank")?)
}

fn main() -> ExitCode {
    let mut board = match read_board() {
        Ok(board) => board,
        Err(cause) => {
            eprintln!("error: {cause}");
            return ExitCode::from(2);
        }
    };
    if !board.is_solvable() {
        println!("no solution: exchange any two tiles to get a board that has one");
        return ExitCode::SUCCESS;
    }
    let outcome = ida(&mut board, &Budget::unlimited());
    let plan = outcome.optimal().expect("the board is solvable, and nothing limits the search");
    print!("{} moves:", plan.cost());
    for slide in plan.moves() {
        print!(" {}", board.tiles[slide.to]);
        board.apply(slide);
    }
    println!("\n{} states expanded", outcome.counters().expanded);
    ExitCode::SUCCESS
}
