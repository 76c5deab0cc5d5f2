//! A line of moves for each agent, such as `rrwu` or `2rwu`.

use std::cmp::{Ordering, Reverse};

use grid_core::Position;

use crate::Invalid;
use crate::ghosts::formats::plans::at_rest;
use crate::ghosts::{Instance, Solution};

/// Well-formed lines of moves. They stay as text, since a table holds thousands of plans.
#[derive(Clone, Debug)]
pub(in crate::ghosts::formats::plans) struct MoveLines {
    text: String,
    /// Whether `u` is y + 1, if the file says.
    flip_up_down: Option<bool>,
}

impl MoveLines {
    /// The error is the first line that holds anything else, with its index.
    pub(super) fn new(text: &str, flip_up_down: Option<bool>) -> Result<Self, (usize, &str)> {
        let mut lines = text.split('\n').enumerate();
        match lines.find(|(_, line)| runs(line).any(|run| run.is_none())) {
            Some(bad) => Err(bad),
            None => Ok(Self { text: text.to_owned(), flip_up_down }),
        }
    }

    pub fn agent_count(&self) -> usize {
        self.text.split('\n').count()
    }

    /// The number of each agent's moves and waits.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        let length = |line| runs(line).flatten().map(|run| run.0).fold(0, usize::saturating_add);
        self.text.split('\n').map(length)
    }

    /// The Tracker's submissions have `u` for y − 1, and its downloads for y + 1, but not all of
    /// those say so. Then the direction that reaches the goals is meant.
    pub fn solution(&self, instance: &Instance) -> Result<Solution, Invalid> {
        let (given, needed) = (self.agent_count(), instance.agent_count());
        if given != needed {
            return Err(Invalid::new(format!("it moves {given} agents, and not {needed}")));
        }
        let flips = self.flip_up_down.unwrap_or(false);
        let plan = self.follow(instance, flips);
        let Some(breach) = instance.breach(&plan) else { return Ok(plan) };
        let misses = |plan: &Solution| {
            let ends = plan.paths().iter().zip(instance.goals());
            ends.filter(|(path, goal)| path.last() != Some(goal)).count()
        };
        let fault = (misses(&plan), Reverse(breach.time));
        drop(plan);
        let mirrored = self.follow(instance, !flips);
        match (self.flip_up_down, instance.breach(&mirrored)) {
            (None, None) => Ok(mirrored),
            (None, Some(other)) if (misses(&mirrored), Reverse(other.time)) < fault => Ok(mirrored),
            (Some(_), None) => Err(Invalid::new(format!(
                "{breach}; it would be valid if `flip_up_down` were {}",
                !flips
            ))),
            _ => {
                drop(mirrored);
                Ok(self.follow(instance, flips))
            }
        }
    }

    /// A step off the top or the left wraps round, to a position that is on no map.
    fn follow(&self, instance: &Instance, flips: bool) -> Solution {
        let up = if flips { 1 } else { -1 };
        let path = |(line, &start): (&str, &Position)| {
            let mut path = vec![start];
            for (count, letter) in runs(line).flatten() {
                let (dx, dy) = match letter {
                    'u' => (0, up),
                    'd' => (0, -up),
                    'l' => (-1, 0),
                    'r' => (1, 0),
                    _ => (0, 0),
                };
                for _ in 0..count {
                    let Position { x, y } = path[path.len() - 1];
                    path.push(Position::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
                }
            }
            path
        };
        at_rest(self.text.split('\n').zip(instance.starts()).map(path).collect())
    }
}

impl Solution {
    /// The plan as the MAPF Tracker takes it: a line of moves for each agent, such as `2rwu`, until
    /// it has arrived for good. `u` is y − 1. One that never moves has an empty line.
    pub fn to_moves(&self) -> Vec<String> {
        let letter = |&[from, to]: &[Position; 2]| match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
            (Ordering::Less, _) => 'l',
            (Ordering::Greater, _) => 'r',
            (_, Ordering::Less) => 'u',
            (_, Ordering::Greater) => 'd',
            _ => 'w',
        };
        let run = |same: &[u8]| match (same.len(), char::from(same[0])) {
            (1, letter) => letter.to_string(),
            (count, letter) => format!("{count}{letter}"),
        };
        let line = |path: &Vec<Position>| {
            let letters: String = path.array_windows().map(letter).collect();
            letters.trim_end_matches('w').as_bytes().chunk_by(u8::eq).map(run).collect()
        };
        self.paths().iter().map(line).collect()
    }
}

/// Each count and letter, or `None` for one that is not a move.
fn runs(line: &str) -> impl Iterator<Item = Option<(usize, char)>> {
    line.trim().split_inclusive(|c: char| !c.is_ascii_digit()).map(|run| {
        let letter = run.chars().next_back().filter(|letter| "udlrw".contains(*letter))?;
        let count = &run[..run.len() - 1];
        Some((if count.is_empty() { 1 } else { count.parse().ok()? }, letter))
    })
}
