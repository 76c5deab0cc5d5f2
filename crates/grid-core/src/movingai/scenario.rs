//! `.scen` files.

use std::ops::Range;

use smallvec::SmallVec;

use crate::text::{self, Line};
use crate::{ErrorKind, ParseError, Position};

const FIELDS: ErrorKind = ErrorKind::Expected(
    "the nine fields of a MovingAI scenario: bucket, map, width, height, \
     start x, start y, goal x, goal y and distance",
);

const ENTRY: ErrorKind = ErrorKind::Expected("a row with a start and a goal");

/// A row of a scenario: a start and a goal on a named map.
///
/// It remembers its place in the file, so that a caller can point at what it finds wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    line: usize,
    text: Box<str>,
    spans: [Range<usize>; 4],
    bucket: u32,
    map_size: (u32, u32),
    start: Position,
    goal: Position,
    distance: Option<f64>,
}

/// A part of an [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The name of the map.
    Map,
    /// The width and the height.
    MapSize,
    /// The start's x and y.
    Start,
    /// The goal's x and y.
    Goal,
}

/// Reads a scenario: `version 1`, then at least one entry. No map is looked at.
pub fn parse_scenario(text: &str) -> Result<Vec<Entry>, ParseError> {
    let mut lines = text::lines(text).filter(|line| !line.is_blank()).peekable();
    let version =
        lines.next_if(|line| line.text.trim_start().to_lowercase().starts_with("version"));
    if lines.peek().is_none() {
        return Err(text::error_at_end(text, version.map_or(ErrorKind::Empty, |_| ENTRY)));
    }
    lines.map(Entry::parse).collect()
}

impl Entry {
    fn parse(line: Line<'_>) -> Result<Self, ParseError> {
        let words: SmallVec<[Range<usize>; 9]> = line.words().collect();
        let wrong_fields = || line.error(0..line.text.len(), FIELDS);
        // A map's name may hold spaces, so the fields after it are counted from the end.
        let [bucket, name @ .., width, height, x, y, goal_x, goal_y, distance] = &words[..] else {
            return Err(wrong_fields());
        };
        let number = |word: &Range<usize>, what| line.number(word.clone(), what);
        let map = match name {
            [whole] => whole.clone(),
            // A name that ends in a number has swallowed the width: there is a field too many.
            [first, .., last] if number(last, "").is_err() => first.start..last.end,
            _ => return Err(wrong_fields()),
        };
        Ok(Self {
            line: line.number,
            text: line.text.into(),
            spans: [map, width.start..height.end, x.start..y.end, goal_x.start..goal_y.end],
            bucket: number(bucket, "the bucket")?,
            map_size: (number(width, "the map's width")?, number(height, "the map's height")?),
            start: Position::new(number(x, "the start's x")?, number(y, "the start's y")?),
            goal: Position::new(number(goal_x, "the goal's x")?, number(goal_y, "the goal's y")?),
            distance: line.text[distance.clone()].parse().ok(),
        })
    }

    /// The group of entries of like difficulty that this one is in.
    pub fn bucket(&self) -> u32 {
        self.bucket
    }

    /// The name of the map's file, as written.
    pub fn map(&self) -> &str {
        &self.text[self.excerpt(Field::Map).1]
    }

    /// The map's width and height, unless the file leaves either at 0.
    pub fn map_size(&self) -> Option<(u32, u32)> {
        Some(self.map_size).filter(|&(width, height)| width != 0 && height != 0)
    }

    /// Where the agent starts.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the agent must go, which may be where it starts.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The distance with eight neighbours, if the file has a number there.
    pub fn distance(&self) -> Option<f64> {
        self.distance
    }

    /// The entry's line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The text of the entry's line, and the bytes of it that hold `field`.
    pub fn excerpt(&self, field: Field) -> (&str, Range<usize>) {
        (&self.text, self.spans[field as usize].clone())
    }
}
