//! The judge's format: `w h n`, then a map drawn with the ghosts on it.

use std::sync::Arc;

use grid_core::{ErrorKind, Grid, GridBuilder, Legend, ParseError, Position};

use crate::Invalid;
use crate::ghosts::instance::Floor;
use crate::ghosts::{Instance, Rules};
use crate::input::{InputError, Lines, Result, Tokens};
use crate::problem::{Framing, JudgeFormat};

pub const LEGEND: Legend<'static> =
    Legend::new("#", " .abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
const LETTERS: usize = 26;

impl JudgeFormat for Instance {
    const FRAMING: Framing = Framing::Terminated("0 0 0");

    fn read(tokens: &mut Tokens) -> Result<Option<Self>> {
        let Some(header) = Header::read(tokens)? else { return Ok(None) };
        let mut grid = GridBuilder::new(&LEGEND, header.width);
        let mut rows = Rows::new(&header, tokens.line().text());
        let mut letters = Letters::new(header.ghosts);
        for y in 0..header.height {
            rows.advance(tokens, y)?;
            let line = tokens.line();
            grid = grid.row(line.text()).map_err(|error| row_error(line, &error))?;
            letters.scan(line, y)?;
        }
        let grid = Arc::new(grid.finish().map_err(|error| row_error(tokens.line(), &error))?);
        let ghosts = letters.pair(&grid, &header)?;
        let instance = Instance::place(Floor::Grid(grid), &ghosts, Rules::DEFAULT)
            .ok()
            .expect("each letter has its own cell");
        Ok(Some(instance.lettered()))
    }

    /// A row, as the judge draws them.
    fn could_hold(line: &str) -> bool {
        line.chars().all(|square| "# .abcABC".contains(square))
    }

    fn write(&self, file: &mut String) -> Result<(), Invalid> {
        if self.agent_count() > LETTERS {
            return Err(Invalid::new("a drawn map has letters for 26 ghosts at most"));
        } else if self.roadmap().is_some() {
            return Err(Invalid::new("a roadmap cannot be drawn in characters"));
        }
        let grid = self.grid();
        let plain = |position| if grid.is_open(position) { ' ' } else { '#' };
        let mut squares: Vec<char> = grid.positions().map(plain).collect();
        let starts = self.starts().iter().zip('a'..='z');
        for (position, letter) in starts.chain(self.goals().iter().zip('A'..='Z')) {
            let square = &mut squares[(position.y * grid.width() + position.x) as usize];
            if std::mem::replace(square, letter) != ' ' {
                let cause =
                    format!("a drawn map cannot show a goal and another letter both at {position}");
                return Err(Invalid::new(cause));
            }
        }
        file.push_str(&format!("{} {} {}\n", grid.width(), grid.height(), self.agent_count()));
        for row in squares.chunks(grid.width() as usize) {
            // A row of spaces alone would look like a blank line, and editors would make it one.
            let blank = row.iter().all(|&square| square == ' ');
            file.extend(row.iter().map(|&square| if blank { '.' } else { square }));
            file.push('\n');
        }
        Ok(())
    }
}

struct Header {
    width: u32,
    height: u32,
    ghosts: usize,
    /// Points at the number of ghosts, which only the whole map can prove wrong.
    at_ghosts: InputError,
}

impl Header {
    /// Reads `w h n` to the end of its line, or the terminator.
    fn read(tokens: &mut Tokens) -> Result<Option<Self>> {
        if tokens.expect("the width")?.starts_with(['#', '.']) {
            let error = tokens.error("a row of a map stands where a case should start");
            return Err(error.with_remedy("start each map with `w h n`, where h counts its rows"));
        }
        tokens.put_back();
        let side = u64::from(Grid::MAX_SIDE);
        let width = tokens.number("the width", 0..=side)? as u32;
        if width == 0 {
            return Self::read_terminator(tokens).map(|()| None);
        }
        let height = tokens.number("the height", 1..=side)? as u32;
        let ghosts = tokens.number("the number of ghosts", 1..=LETTERS as u64)? as usize;
        let at_ghosts = tokens.error("");
        if tokens.advance_in_line() {
            let error = tokens.error("there is more on the line after `w h n`");
            return Err(error.with_remedy("put each row of the map on a line of its own"));
        }
        Ok(Some(Self { width, height, ghosts, at_ghosts }))
    }

    fn read_terminator(tokens: &mut Tokens) -> Result {
        for _ in 0..2 {
            if tokens.advance()? && tokens.text().parse() != Ok(0) {
                return Err(tokens.error("a width of 0 is allowed only in `0 0 0`, the last line"));
            }
        }
        Ok(())
    }
}

/// Tells the rows of a map from the blank lines among them.
///
/// A line of spaces is blank if it is narrower than the map, or no more than the trailing spaces of
/// the line before. Otherwise it is a row, unless walls have closed every row so far and its excess
/// differs from that line's. A row taken for blank leaves the map short, which is an error.
struct Rows {
    width: usize,
    height: u32,
    walled: bool,
    trailing_spaces: usize,
    skipped: bool,
}

impl Rows {
    fn new(header: &Header, line: &str) -> Self {
        Self {
            width: header.width as usize,
            height: header.height,
            walled: true,
            trailing_spaces: line.len() - line.trim_end().len(),
            skipped: false,
        }
    }

    /// Moves to row `y`, and takes its line as read.
    fn advance(&mut self, tokens: &mut Tokens, y: u32) -> Result {
        while tokens.advance_line()? {
            let text = tokens.line().text();
            if self.is_blank(text) {
                self.skipped = true;
            } else if starts_a_case(text) {
                tokens.advance_in_line();
                return Err(self.too_few(tokens, y, "the next case starts"));
            } else {
                self.walled &= text.starts_with('#') && text.trim_end().ends_with('#');
                self.trailing_spaces = text.len().saturating_sub(self.width);
                tokens.finish_line();
                return Ok(());
            }
        }
        Err(self.too_few(tokens, y, "the file ends"))
    }

    fn is_blank(&self, text: &str) -> bool {
        if !text.trim_start().is_empty() {
            return false;
        }
        let spaces = text.bytes().take_while(|&byte| byte == b' ').count();
        spaces < self.width
            || text.len() == self.trailing_spaces
            || self.walled && ![0, self.trailing_spaces].contains(&(text.len() - self.width))
    }

    fn too_few(&self, tokens: &Tokens, rows: u32, event: &str) -> InputError {
        let cause = format!("{event} inside a map, after {rows} of its {} rows", self.height);
        tokens.error(cause).with_remedy(if self.skipped {
            "correct the height, or if a blank line is a row of corridor, write it with `.`"
        } else {
            "add the missing rows, or correct the height, which is the second of `w h n`"
        })
    }
}

fn starts_a_case(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
        && text.split_whitespace().count() == 3
}

fn row_error(line: &Lines, error: &ParseError) -> InputError {
    line.error(error.excerpt().1, error.kind().to_string()).with_remedy(match error.kind() {
        ErrorKind::ShortRow { .. } => {
            "web pages collapse spaces and editors trim them, so write `.` for a corridor"
        }
        ErrorKind::LongRow { .. } => "check the width, which is the first of `w h n`",
        ErrorKind::Indented => {
            "remove the white space before each row; if it is corridor, check the width in `w h n`"
        }
        ErrorKind::Tab => "write a space or `.` for each cell of corridor",
        _ => "write `#` for a wall, a space or `.` for a corridor, and letters for the ghosts",
    })
}

/// Where each ghost's two letters are, and on which lines.
struct Letters(Vec<[Option<(Position, usize)>; 2]>);

impl Letters {
    fn new(ghosts: usize) -> Self {
        Self(vec![[None; 2]; ghosts])
    }

    /// Notes the letters of a row that the legend has accepted, so that a byte is a square.
    fn scan(&mut self, line: &Lines, y: u32) -> Result {
        let declared = self.0.len();
        for (x, byte) in line.text().bytes().enumerate().filter(|(_, b)| b.is_ascii_alphabetic()) {
            let letter = char::from(byte);
            let Some(ghost) = self.0.get_mut(usize::from(byte.to_ascii_lowercase() - b'a')) else {
                let cause =
                    format!("the map has `{letter}`, but its count of ghosts is {declared}");
                let remedy = "correct the last of `w h n`, and use the letters in order from `a`";
                return Err(line.error(x..x + 1, cause).with_remedy(remedy));
            };
            let place = (Position::new(x as u32, y), line.number());
            if let Some((first, number)) = ghost[usize::from(letter.is_uppercase())].replace(place)
            {
                let column = first.x + 1;
                let cause = format!("`{letter}` is repeated from line {number}, column {column}");
                return Err(line.error(x..x + 1, cause).with_remedy("use each letter once"));
            }
        }
        Ok(())
    }

    fn pair(&self, grid: &Grid, header: &Header) -> Result<Vec<(Position, Position)>> {
        let alone = |(Position { x, y }, line), cause, missing| {
            let squares = (0..grid.width()).filter_map(|x| grid.character(Position::new(x, y)));
            let (row, x): (String, _) = (squares.collect(), x as usize);
            InputError::within(line, &row, x..x + 1, cause)
                .with_remedy(format!("put `{missing}` on the map"))
        };
        let pair = |(places, (ghost, goal)): (&[_; 2], (char, char))| match *places {
            [Some((start, _)), Some((goal, _))] => Ok((start, goal)),
            [Some(start), None] => Err(alone(start, format!("ghost `{ghost}` has no goal"), goal)),
            [None, Some(end)] => Err(alone(end, format!("goal `{goal}` has no ghost"), ghost)),
            [None, None] => {
                let count = header.ghosts;
                let cause = format!("the count of ghosts is {count}, but the map has no `{ghost}`");
                let remedy = format!("correct the count, or add `{ghost}` and `{goal}`");
                Err(header.at_ghosts.because(cause).with_remedy(remedy))
            }
        };
        self.0.iter().zip(('a'..='z').zip('A'..='Z')).map(pair).collect()
    }
}
