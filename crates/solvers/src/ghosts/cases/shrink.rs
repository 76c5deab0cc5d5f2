//! Simpler cases: fewer ghosts, fewer cells, or fewer rows and columns.

use super::drawing::{Drawing, LEAST_SIDE};
use crate::ghosts::Instance;
use crate::ghosts::model::Lattice;

/// Each cut lessens the ghosts, the cells or the area, and adds to none, so shrinking ends.
enum Reduction {
    Ghost(usize),
    /// Fills these dead ends as far as a fork or a letter.
    Branches(Vec<usize>),
    /// Fills this many cells from a dead end, pushing letters ahead.
    Retreat(usize, usize),
    Line(GridLine),
}

#[derive(Clone, Copy)]
enum GridLine {
    Row(usize),
    Column(usize),
}

/// There are none on a roadmap, nor where agents disappear.
pub fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
    Lattice::of(instance).into_iter().flat_map(|_| shrink_drawing(instance))
}

fn shrink_drawing(instance: &Instance) -> impl Iterator<Item = Instance> {
    let whole = Drawing::of(instance);
    let guaranteed = whole.keeps_guarantees();
    let size = |case: &Drawing| case.ghosts.len() + case.cells().count() + case.open.len();
    cuts(&whole).into_iter().filter_map(move |cut| {
        let mut part = apply(whole.clone(), cut)?;
        crop(&mut part);
        let fits = size(&part) < size(&whole) && (!guaranteed || part.keeps_guarantees());
        fits.then(|| part.to_instance().with_settings_of(instance))
    })
}

fn cuts(drawing: &Drawing) -> Vec<Reduction> {
    let mut cuts = Vec::new();
    if drawing.ghosts.len() > 1 {
        cuts.extend((0..drawing.ghosts.len()).rev().map(Reduction::Ghost));
    }
    let bare: Vec<usize> = drawing.dead_ends().filter(|&end| !drawing.has_letter(end)).collect();
    for size in halves(bare.len()) {
        cuts.extend(bare.chunks(size).map(|ends| Reduction::Branches(ends.to_vec())));
    }
    for end in drawing.dead_ends() {
        cuts.extend(
            halves(branch_length(drawing, end)).map(|cells| Reduction::Retreat(end, cells)),
        );
    }
    cuts.extend((0..drawing.height()).map(|y| Reduction::Line(GridLine::Row(y))));
    cuts.extend((0..drawing.width).map(|x| Reduction::Line(GridLine::Column(x))));
    cuts
}

fn halves(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |count| Some(count / 2)).take_while(|&count| count > 0)
}

/// The cells from a dead end to the first fork, which is left out.
fn branch_length(drawing: &Drawing, end: usize) -> usize {
    let onward = |&(from, cell): &(usize, usize)| {
        drawing.exits(cell).find(|&next| next != from).map(|next| (cell, next))
    };
    let branch = std::iter::successors(Some((end, end)), onward);
    branch.take_while(|&(_, cell)| drawing.exits(cell).count() <= 2).count()
}

fn apply(mut drawing: Drawing, cut: Reduction) -> Option<Drawing> {
    match cut {
        Reduction::Ghost(ghost) => _ = drawing.ghosts.remove(ghost),
        Reduction::Branches(ends) => {
            for end in ends {
                let mut tip = Some(end);
                while let Some(cell) = tip.filter(|&cell| !drawing.has_letter(cell)) {
                    tip = fill(&mut drawing, cell);
                }
            }
        }
        Reduction::Retreat(end, cells) => {
            let mut tip = Some(end);
            for _ in 0..cells {
                vacate(&mut drawing, tip?)?;
                tip = fill(&mut drawing, tip?);
            }
        }
        Reduction::Line(line) => remove(&mut drawing, line)?,
    }
    Some(drawing)
}

/// Fills a dead end, and gives the one that this makes, if any.
fn fill(drawing: &mut Drawing, end: usize) -> Option<usize> {
    drawing.open[end] = false;
    drawing.exits(end).find(|&next| drawing.exits(next).count() <= 1)
}

/// Shifts the letters between `cell` and the nearest bare cell one step along, if there is one.
fn vacate(drawing: &mut Drawing, cell: usize) -> Option<()> {
    if !drawing.has_letter(cell) {
        return Some(());
    }
    let flood = drawing.flood(cell);
    let mut free = flood.squares().find(|&square| !drawing.has_letter(square))?;
    for taken in flood.way_back(free).skip(1) {
        let letters = drawing.ghosts.as_flattened_mut().iter_mut();
        letters.filter(|letter| **letter == taken).for_each(|letter| *letter = free);
        free = taken;
    }
    Some(())
}

/// Removes a line and closes the gap, unless it holds a letter or the map would be too small.
fn remove(drawing: &mut Drawing, line: GridLine) -> Option<()> {
    let (x, y) = (0..drawing.width, 0..drawing.height());
    let (columns, rows): (Vec<_>, Vec<_>) = match line {
        GridLine::Row(row) if y.len() > LEAST_SIDE => {
            (x.collect(), y.filter(|&y| y != row).collect())
        }
        GridLine::Column(column) if x.len() > LEAST_SIDE => {
            (x.filter(|&x| x != column).collect(), y.collect())
        }
        _ => return None,
    };
    keep(drawing, &columns, &rows)
}

/// Removes all but one line of solid wall on each side, as far as the least size allows.
fn crop(drawing: &mut Drawing) {
    let used = |side: usize, line_of: &dyn Fn(usize) -> usize| {
        let lines = || drawing.cells().map(line_of);
        let start = lines().min().unwrap_or(0).saturating_sub(1);
        let end = (lines().max().unwrap_or(0) + 2).max(start + LEAST_SIDE).min(side);
        Vec::from_iter(start.min(end.saturating_sub(LEAST_SIDE))..end)
    };
    let columns = used(drawing.width, &|cell| cell % drawing.width);
    let rows = used(drawing.height(), &|cell| cell / drawing.width);
    keep(drawing, &columns, &rows).expect("letters are on cells, which are all kept");
}

/// Keeps only these columns and rows, unless that loses a letter.
fn keep(drawing: &mut Drawing, columns: &[usize], rows: &[usize]) -> Option<()> {
    let width = drawing.width;
    for letter in drawing.ghosts.as_flattened_mut() {
        let x = columns.binary_search(&(*letter % width)).ok()?;
        *letter = rows.binary_search(&(*letter / width)).ok()? * columns.len() + x;
    }
    let squares = rows.iter().flat_map(|y| columns.iter().map(move |x| y * width + x));
    drawing.open = squares.map(|square| drawing.open[square]).collect();
    drawing.width = columns.len();
    Some(())
}
