//! `.scen` files.

use std::ops::Range;

use smallvec::SmallVec;

use crate::text::{self, Cursor, Line, is_letter};
use crate::{ErrorKind, ParseError, Position};

const FIELDS: ErrorKind = ErrorKind::Expected(
    "the fields of a MovingAI scenario: bucket, map, width, height, \
     start x, start y, goal x, goal y and perhaps a distance",
);

const SAME_FIELDS: ErrorKind = ErrorKind::Expected("as many fields as the first row has");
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
///
/// Fields are set apart by tabs, spaces, commas or semicolons. The last, the distance, may be left
/// out of every row.
pub fn parse_scenario(text: &str) -> Result<Vec<Entry>, ParseError> {
    let mut reader = ScenarioReader::default();
    let entries = text::lines(text).filter_map(|line| reader.line(line.text).transpose());
    let entries = entries.collect::<Result<_, _>>()?;
    reader.finish().map(|()| entries)
}

/// Reads a scenario as [`parse_scenario`] does, a line at a time, so that it need not be held.
#[derive(Clone, Debug, Default)]
pub struct ScenarioReader {
    cursor: Cursor,
    /// Whether the first row has a distance.
    has_distances: Option<bool>,
    /// The error for the prose after the rows, should another row follow it.
    stray_text: Option<ParseError>,
}

impl ScenarioReader {
    /// Takes the next line, without its line end, and gives its entry if it is a row.
    pub fn line(&mut self, text: &str) -> Result<Option<Entry>, ParseError> {
        let Some(line) = self.cursor.advance(text) else { return Ok(None) };
        if is_prose(text) {
            if self.has_distances.is_some() {
                self.stray_text.get_or_insert_with(|| line.error(0..text.len(), ENTRY));
            }
            return Ok(None);
        }
        if let Some(error) = self.stray_text.take() {
            return Err(error);
        }
        let (fields, distance) = split_row(line);
        let entry = Entry::parse(line, &fields, distance.clone())?;
        // Were rows free to differ, one that had lost its start's x would be read, shifted.
        if *self.has_distances.get_or_insert(distance.is_some()) != distance.is_some() {
            return Err(line.error(0..text.len(), SAME_FIELDS));
        }
        Ok(Some(entry))
    }

    /// Sees that there was a row.
    pub fn finish(self) -> Result<(), ParseError> {
        self.has_distances.map(drop).ok_or_else(|| self.cursor.error_at_end(ENTRY))
    }
}

/// Whether a line, such as `version 1`, has words and neither a bucket nor a run of numbers.
fn is_prose(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let mut run = 0;
    for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
        run = if is_number(word) { run + 1 } else { 0 };
        // A title may start with a year.
        if run == 3 || (index == 0 && run == 1 && word.len() < 4) {
            return false;
        }
    }
    text.chars().any(is_letter)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

type Fields = SmallVec<[Range<usize>; 9]>;

/// The bytes of a row's fields up to the goal, and those of its distance.
fn split_row(line: Line<'_>) -> (Fields, Option<Range<usize>>) {
    /// A bound on the words in a map's name, so that a line of millions is not stored.
    const MOST: usize = 100;
    // What follows the bucket sets all the fields apart, so a distance may have a decimal comma.
    let after_bucket =
        line.text.trim_start_matches(|c: char| c.is_ascii_digit() || " \"".contains(c));
    let unquoted = |cell: &str| line.span(cell.trim().trim_matches('"'));
    let mut fields: Fields = match after_bucket.chars().next() {
        Some(mark @ (',' | ';')) => line.text.split(mark).take(MOST).map(unquoted).collect(),
        _ => line.text.split_whitespace().take(MOST).map(unquoted).collect(),
    };
    while fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    // A map's name may hold spaces, so its end is found from the end of the row.
    let has_distance = fields.len() > 8 && is_number(&line.text[fields[fields.len() - 7].clone()]);
    let distance = if has_distance { fields.pop() } else { None };
    (fields, distance)
}

impl Entry {
    fn parse(
        line: Line<'_>,
        fields: &[Range<usize>],
        distance: Option<Range<usize>>,
    ) -> Result<Self, ParseError> {
        let wrong_fields = || line.error(0..line.text.len(), FIELDS);
        let [bucket, name @ .., width, height, x, y, goal_x, goal_y] = fields else {
            return Err(wrong_fields());
        };
        let number = |word: &Range<usize>, what| line.number(word.clone(), what);
        let is_word = |word: &Range<usize>| !is_number(&line.text[word.clone()]);
        let map = match name {
            [whole] => whole.clone(),
            // Numbers at the end of a name, or two in a row, are fields that it has swallowed.
            [first, .., last]
                if is_word(last) && name.windows(2).all(|two| two.iter().any(is_word)) =>
            {
                first.start..last.end
            }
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
            distance: distance.and_then(|field| line.text[field].parse().ok()),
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
