//! The judge's format, held to the statement of UVa 1601.

use crate::Problem;
use crate::ghosts::cases::drawing::{Drawing, LEAST_SIDE, MOST_GHOSTS};
use crate::ghosts::{Ghosts, Instance};
use crate::input::Result;
use crate::input::strict::{INDENTED, StrictLine, StrictLines};

pub fn read(file: &str) -> Result<Vec<Instance>> {
    StrictLines::new(file).terminated("0 0 0", Ghosts::JUDGE_CASES, read_case)
}

fn read_case<'t>(first: StrictLine<'t>, lines: &mut StrictLines<'t>) -> Result<Instance> {
    let header = first.words(3, "`w h n`")?;
    let sides = LEAST_SIDE as u64..=Ghosts::JUDGE_SIZE;
    let width = header[0].number("w", sides.clone())? as usize;
    let height = header[1].number("h", sides)? as usize;
    let count = header[2].number("n", 1..=MOST_GHOSTS as u64)? as usize;
    let letters: String = ('a'..='z').zip('A'..='Z').take(count).flat_map(<[_; 2]>::from).collect();

    let (mut rows, mut squares) = (Vec::new(), String::new());
    for _ in 0..height {
        let row = lines.line("a row of the map")?;
        if row.text.len() > width && row.text.starts_with(' ') {
            return Err(row.error_at(0, INDENTED));
        }
        for (x, square) in row.text.char_indices().take(width) {
            if letters.contains(square) && squares.contains(square) {
                return Err(row.error_at(x, format!("`{square}` must appear only once")));
            }
            if !letters.contains(square) && !"# ".contains(square) {
                let rule = format!("a square must be `#`, a space, or a letter of `{letters}`");
                return Err(row.error_at(x, rule));
            }
            squares.push(square);
        }
        let length = row.text.len();
        if length != width {
            let rule = format!("a row must have w = {width} characters, but this one has {length}");
            return Err(row.error_at(length.min(width), rule));
        }
        rows.push(row);
    }

    let find = |letter| {
        let missing =
            || header[2].error(format!("`{letter}` must appear in the map, but does not"));
        squares.find(letter).ok_or_else(missing)
    };
    let ends = letters.chars().map(find).collect::<Result<Vec<_>, _>>()?;
    let open = squares.chars().map(|square| square != '#').collect();
    let drawing = Drawing { width, open, ghosts: ends.as_chunks().0.to_vec() };
    match drawing.breach() {
        Some((square, rule)) => Err(rows[square / width].error_at(square % width, rule)),
        None => Ok(drawing.to_instance()),
    }
}
