//! Cases that keep the statement's guarantees, with the situations that break solutions.

use grid_core::Grid;

use super::drawing::{Drawing, LEAST_SIDE};
use crate::Invalid;
use crate::ghosts::Instance;
use crate::random::Random;

#[derive(Clone, Copy)]
enum Map {
    /// Many forks and short dead ends: the most states for a search.
    Maze,
    /// One long passage, with up to this many niches.
    Passage(usize),
}

#[derive(Clone, Copy)]
enum Ghosts {
    /// Starts and goals anywhere.
    Scattered,
    /// From the two ends of the longest passage, towards each other.
    Opposed,
    /// Nose to tail along the longest passage, and to the same order at its other end.
    Following,
    /// The same, but to the opposite order.
    Reversing,
    /// One ghost is a step from its goal, which lies in the way of the others.
    Blocking,
}

#[derive(Clone, Copy)]
enum Sides {
    Largest,
    Any,
    Small,
}

/// A file goes round these, so that its first few cases already hold the worst.
const KINDS: [(Map, Ghosts, usize, Sides); 10] = [
    (Map::Passage(1), Ghosts::Opposed, 2, Sides::Any),
    (Map::Maze, Ghosts::Scattered, 3, Sides::Largest),
    (Map::Passage(0), Ghosts::Following, 3, Sides::Any),
    (Map::Passage(2), Ghosts::Reversing, 3, Sides::Largest),
    (Map::Maze, Ghosts::Scattered, 1, Sides::Any),
    (Map::Passage(2), Ghosts::Blocking, 3, Sides::Any),
    (Map::Maze, Ghosts::Scattered, 3, Sides::Small),
    (Map::Passage(3), Ghosts::Scattered, 3, Sides::Any),
    (Map::Maze, Ghosts::Blocking, 2, Sides::Small),
    (Map::Maze, Ghosts::Opposed, 3, Sides::Largest),
];

pub(crate) fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
    let (least, most) = (LEAST_SIDE as u64, u64::from(Grid::MAX_SIDE));
    if !(least..=most).contains(&size) {
        return Err(Invalid::new(format!(
            "a map's side must be from {least} to {most}, not {size}"
        )));
    }
    let random = &mut Random::stream(seed, index);
    let (map, ghosts, count, sides) = KINDS[(index % KINDS.len() as u64) as usize];
    let [width, height] = [(); 2].map(|()| match sides {
        Sides::Largest => size as usize,
        Sides::Any => random.between(least, size) as usize,
        Sides::Small => random.between(least, size.min(6)) as usize,
    });
    let mut drawing = Drawing::solid(width, height);
    let passage = match map {
        Map::Maze => dig_maze(&mut drawing, random, 4),
        Map::Passage(niches) => dig_passage(&mut drawing, random, niches),
    };
    place(&mut drawing, random, ghosts, count, &passage);
    Ok(drawing.to_instance())
}

/// Grows a tree until nothing can be added, and gives its longest passage. Digging goes on from
/// the newest cell, but for `forks` times in eight, when it goes on from any.
fn dig_maze(drawing: &mut Drawing, random: &mut Random, forks: usize) -> Vec<usize> {
    let row = 1 + random.below(drawing.height() - 2);
    let first = row * drawing.width + 1 + random.below(drawing.width - 2);
    drawing.open[first] = true;
    let mut growing = vec![first];
    while let Some(newest) = growing.len().checked_sub(1) {
        let chosen = if random.below(8) < forks { random.below(newest + 1) } else { newest };
        match dig_from(drawing, random, growing[chosen]) {
            Some(cell) => growing.push(cell),
            None => _ = growing.swap_remove(chosen),
        }
    }
    let end = drawing.flood(first).farthest();
    let flood = drawing.flood(end);
    flood.way_back(flood.farthest()).collect()
}

/// Opens only the longest passage of a winding maze, and then the niches. A passage that leaves
/// no room for one is dug anew, but not for ever, since the smallest maps never have room.
fn dig_passage(drawing: &mut Drawing, random: &mut Random, niches: usize) -> Vec<usize> {
    let mut tries_left = 20;
    loop {
        drawing.open.fill(false);
        let passage = dig_maze(drawing, random, 0);
        drawing.open.fill(false);
        passage.iter().for_each(|&cell| drawing.open[cell] = true);
        let mut mouths = passage[1..passage.len() - 1].to_vec();
        random.shuffle(&mut mouths);
        let dug = mouths.into_iter().filter_map(|cell| dig_from(drawing, random, cell));
        if dug.take(niches).count() >= niches.min(1) || tries_left == 0 {
            return passage;
        }
        tries_left -= 1;
    }
}

/// Opens a wall beside `cell`, if there is one whose far side and corners are all walls. The walls
/// round it then stay joined to each other, and the corridors stay a tree.
fn dig_from(drawing: &mut Drawing, random: &mut Random, cell: usize) -> Option<usize> {
    let mut sides = [cell - drawing.width, cell - 1, cell + 1, cell + drawing.width];
    random.shuffle(&mut sides);
    let wall = sides.into_iter().find(|&wall| {
        if drawing.open[wall] || drawing.is_on_border(wall) {
            return false;
        }
        let across = if wall.abs_diff(cell) == 1 { drawing.width } else { 1 };
        let beyond = 2 * wall - cell;
        let round = [wall - across, beyond - across, beyond, beyond + across, wall + across];
        round.iter().all(|&square| !drawing.open[square])
    })?;
    drawing.open[wall] = true;
    Some(wall)
}

/// Places up to `count` ghosts, as many as fit, so that they can reach their goals.
fn place(drawing: &mut Drawing, random: &mut Random, how: Ghosts, count: usize, passage: &[usize]) {
    let count = count.min(passage.len() / 2);
    let near = |steps: usize| passage[steps];
    let far = |steps: usize| passage[passage.len() - 1 - steps];
    let mut ghosts: Vec<[usize; 2]> = (0..count).map(|ghost| [near(ghost), far(ghost)]).collect();
    match how {
        Ghosts::Scattered => {
            let mut cells: Vec<usize> = drawing.cells().collect();
            random.shuffle(&mut cells);
            ghosts.copy_from_slice(&cells.as_chunks().0[..count]);
        }
        Ghosts::Opposed => ghosts.iter_mut().skip(1).step_by(2).for_each(|ghost| ghost.reverse()),
        Ghosts::Following => {
            ghosts.iter_mut().zip((0..count).rev()).for_each(|(g, n)| g[1] = far(n))
        }
        Ghosts::Reversing => {}
        Ghosts::Blocking => {
            let steps = count - 1 + random.below(passage.len() + 1 - 2 * count);
            ghosts[count - 1] = [near(steps), near(steps + 1)];
        }
    }
    random.shuffle(&mut ghosts);
    drawing.ghosts = ghosts;
    // On a tree, ghosts can always reach a set of goals in some order.
    while !drawing.is_solvable() {
        let (one, other) = (random.below(count), random.below(count));
        (drawing.ghosts[one][1], drawing.ghosts[other][1]) =
            (drawing.ghosts[other][1], drawing.ghosts[one][1]);
    }
}
