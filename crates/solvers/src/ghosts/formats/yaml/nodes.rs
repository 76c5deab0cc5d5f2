//! A walk through a YAML document that builds no tree, so a million obstacles take no memory.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{Event, Marker, Parser, StrInput};
use rustc_hash::FxHashMap;

use crate::input::{InputError, abridge};

/// Our files nest four deep.
const DEEPEST: usize = 32;
/// How many tokens the aliases may stand for, beyond one for each byte of the text.
const ALIASED: usize = 100_000;

/// A line, from 1, and a column, from 0.
pub(super) type Mark = (usize, usize);

/// Tags, such as `!!python/tuple`, say nothing that the place of a node does not.
#[derive(Clone, PartialEq)]
enum Token<'t> {
    Scalar(Cow<'t, str>),
    Sequence,
    Mapping,
    End,
}

pub(super) struct Nodes<'t> {
    text: &'t str,
    parser: Parser<'t, StrInput<'t>>,
    /// Where the last token starts.
    mark: Mark,
    ahead: Option<Token<'t>>,
    depth: usize,
    /// The tokens of the nodes that have an anchor, with the aliases among them spelled out.
    tape: Vec<Token<'t>>,
    longest_tape: usize,
    /// The anchored nodes that have not ended: the anchor, the depth, and the start on the tape.
    recording: Vec<(usize, usize, usize)>,
    anchors: FxHashMap<usize, Range<usize>>,
    /// The rest of the alias in hand.
    replay: Range<usize>,
    replays_left: usize,
}

impl<'t> Nodes<'t> {
    pub(super) fn new(text: &'t str, memory: usize) -> Self {
        Self {
            text,
            parser: Parser::new_from_str(text),
            mark: (1, 0),
            ahead: None,
            depth: 0,
            tape: Vec::new(),
            // With the anchors' names and their table.
            longest_tape: memory / (4 * size_of::<Token<'_>>()),
            recording: Vec::new(),
            anchors: FxHashMap::default(),
            replay: 0..0,
            replays_left: ALIASED + text.len(),
        }
    }

    /// Where the node last begun starts.
    pub(super) fn mark(&self) -> Mark {
        self.mark
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> InputError {
        error_at(self.text, self.mark, cause)
    }

    /// Reads the one document, which is a mapping, as [`mapping`](Self::mapping) does.
    pub(super) fn document(
        &mut self,
        entry: impl FnMut(&mut Self, &str) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.mapping("the file", entry)?;
        match self.next()? {
            Token::End => Ok(()),
            _ => Err(self.error("a second document starts here").with_remedy("give each a file")),
        }
    }

    /// Calls `entry` with each key. It must read the value, or [`skip`](Self::skip) it.
    pub(super) fn mapping(
        &mut self,
        what: &str,
        mut entry: impl FnMut(&mut Self, &str) -> Result<(), InputError>,
    ) -> Result<Mark, InputError> {
        if self.next()? != Token::Mapping {
            return Err(self.error(format!("expected keys and values, for {what}")));
        }
        let start = self.mark;
        loop {
            match self.next()? {
                Token::End => return Ok(start),
                Token::Scalar(key) if !matches!(&*key, "<<" | "" | "~") => entry(self, &key)?,
                _ => return Err(self.error("expected a plain key")),
            }
        }
    }

    /// Calls `item`, which must read one, for each item. A null has none.
    pub(super) fn sequence(
        &mut self,
        what: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        match self.next()? {
            Token::Sequence => {}
            Token::Scalar(null) if matches!(&*null, "" | "~" | "null") => return Ok(()),
            _ => return Err(self.error(format!("expected a list of {what}"))),
        }
        loop {
            match self.next()? {
                Token::End => return Ok(()),
                start => self.ahead = Some(start),
            }
            item(self)?;
        }
    }

    /// Reads the value of `key` into its slot, unless an earlier key has filled it.
    pub(super) fn once<T>(
        &mut self,
        key: &str,
        slot: &mut Option<T>,
        read: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<(), InputError> {
        if slot.is_some() {
            return Err(self.error(format!("`{}` is given twice", abridge(key))));
        }
        *slot = Some(read(self)?);
        Ok(())
    }

    pub(super) fn number(&mut self) -> Result<u32, InputError> {
        match self.next()? {
            Token::Scalar(text) => text.parse().ok(),
            _ => None,
        }
        .ok_or_else(|| self.error("expected a whole number, from 0"))
    }

    /// Two numbers, as `[x, y]`, and where they start.
    pub(super) fn pair(&mut self) -> Result<([u32; 2], Mark), InputError> {
        let (opens, start) = (self.next()? == Token::Sequence, self.mark);
        if opens && let (pair, Token::End) = ([self.number()?, self.number()?], self.next()?) {
            return Ok((pair, start));
        }
        Err(self.error("expected two numbers, as `[x, y]`: only grids are read, not roadmaps"))
    }

    /// The error for a key that has slipped out of `parent`, whose value would be lost.
    pub(super) fn misplaced(&self, key: &str, parent: &str) -> InputError {
        self.error(format!("`{}` stands outside `{parent}`", abridge(key))).with_remedy("indent it")
    }

    pub(super) fn skip(&mut self) -> Result<(), InputError> {
        let depth = self.depth;
        self.next()?;
        while self.depth > depth {
            self.next()?;
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Token<'t>, InputError> {
        if let Some(token) = self.ahead.take() {
            return Ok(token);
        }
        let (token, anchor) = self.resolve()?;
        if anchor != 0 {
            self.recording.push((anchor, self.depth, self.tape.len()));
        }
        match token {
            Token::Scalar(_) => {}
            Token::Sequence | Token::Mapping if self.depth == DEEPEST => {
                return Err(self.error(format!("the nesting is deeper than {DEEPEST}")));
            }
            Token::Sequence | Token::Mapping => self.depth += 1,
            Token::End => self.depth = self.depth.saturating_sub(1),
        }
        if let Some(&(anchor, depth, start)) = self.recording.last() {
            if self.tape.len() >= self.longest_tape {
                return Err(InputError::too_large(self.mark.0, "the anchors"));
            }
            self.tape.push(token.clone());
            if depth == self.depth {
                self.recording.pop();
                self.anchors.insert(anchor, start..self.tape.len());
            }
        }
        Ok(token)
    }

    /// The next token of an alias or of the text, and its anchor or 0. The text's end is an `End`.
    fn resolve(&mut self) -> Result<(Token<'t>, usize), InputError> {
        loop {
            if let Some(index) = self.replay.next() {
                return Ok((self.tape[index].clone(), 0));
            }
            let Some(event) = self.parser.next() else { return Ok((Token::End, 0)) };
            let (event, span) = event.map_err(|error| {
                error_at(self.text, mark(error.marker()), format!("not YAML: {}", error.info()))
            })?;
            self.mark = mark(&span.start);
            match event {
                Event::Scalar { value, anchor_id, .. } => {
                    return Ok((Token::Scalar(value), anchor_id));
                }
                Event::SequenceStart { anchor_id, .. } => return Ok((Token::Sequence, anchor_id)),
                Event::MappingStart { anchor_id, .. } => return Ok((Token::Mapping, anchor_id)),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok((Token::End, 0)),
                Event::Alias { anchor_id, .. } => self.begin_alias(anchor_id)?,
                _ => {}
            }
        }
    }

    fn begin_alias(&mut self, anchor: usize) -> Result<(), InputError> {
        let Some(tokens) = self.anchors.get(&anchor).cloned() else {
            return Err(self.error("this alias stands inside its own anchor"));
        };
        // A scalar that had to be unescaped is copied each time.
        let weight = |token: &Token<'_>| match token {
            Token::Scalar(Cow::Owned(text)) => 1 + text.len() / 8,
            _ => 1,
        };
        let left =
            self.replays_left.checked_sub(self.tape[tokens.clone()].iter().map(weight).sum());
        self.replays_left =
            left.ok_or_else(|| self.error("the aliases stand for far more than the file holds"))?;
        self.replay = tokens;
        Ok(())
    }
}

fn mark(marker: &Marker) -> Mark {
    (marker.line(), marker.col())
}

pub(super) fn error_at(text: &str, (line, column): Mark, cause: impl Into<String>) -> InputError {
    let row = text.lines().nth(line.saturating_sub(1)).unwrap_or("");
    let (start, width) =
        row.char_indices().nth(column).map_or((row.len(), 0), |(at, c)| (at, c.len_utf8()));
    InputError::within(line, row, start..start + width, cause)
}
