//! A walk through a YAML document that builds no tree, so a million obstacles take no memory.
//! serde-saphyr, on the same parser, takes up to twice as long over orz900d's obstacles.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{Event, Marker, Parser, ScalarStyle, StrInput};
use rustc_hash::FxHashMap;

use crate::input::{InputError, Result, abridge};

/// Our files nest four deep.
const DEEPEST: usize = 32;
/// How many tokens the aliases may stand for, beyond one for each byte of the text.
const ALIASED: usize = 100_000;

/// Keys that only describe, and so may be skipped.
const LABELS: [&str; 7] = ["name", "id", "label", "color", "colour", "comment", "description"];

/// A line, from 1, and a column, from 0.
pub type Mark = (usize, usize);

/// Tags, such as `!!python/tuple`, say nothing that the place of a node does not.
#[derive(Clone, PartialEq)]
enum Token<'t> {
    Null,
    Scalar(Cow<'t, str>),
    Sequence,
    Mapping,
    End,
}

pub struct Nodes<'t> {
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
    pub fn new(text: &'t str, memory: usize) -> Self {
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
    pub(super) fn document(&mut self, entry: impl FnMut(&mut Self, &str) -> Result) -> Result {
        self.mapping("the file", entry)?;
        match self.next()? {
            Token::End => Ok(()),
            _ => Err(self.error("a second document starts here").with_remedy("give each a file")),
        }
    }

    /// Calls `item`, which must read one, for each document, or for each item of one that is a list.
    pub fn each_in_documents(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        loop {
            match self.peek()? {
                Token::End => return Ok(()),
                Token::Sequence | Token::Null => self.sequence("objects", &mut item)?,
                Token::Mapping | Token::Scalar(_) => item(self)?,
            }
        }
    }

    /// Calls `entry` with each key. It must read the value, or [`skip`](Self::skip) it.
    pub fn mapping(
        &mut self,
        what: &str,
        mut entry: impl FnMut(&mut Self, &str) -> Result,
    ) -> Result<Mark> {
        if self.next()? != Token::Mapping {
            return Err(self.error(format!("expected keys and values, for {what}")));
        }
        let start = self.mark;
        loop {
            match self.next()? {
                Token::End => return Ok(start),
                Token::Scalar(key) if !matches!(&*key, "<<" | "") => entry(self, &key)?,
                _ => return Err(self.error("expected a plain key")),
            }
        }
    }

    /// Calls `item`, which must read one, for each item. A null has none.
    pub(super) fn sequence(
        &mut self,
        what: &str,
        mut item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        match self.next()? {
            Token::Sequence => {}
            Token::Null => return Ok(()),
            _ => return Err(self.error(format!("expected a list of {what}"))),
        }
        while *self.peek()? != Token::End {
            item(self)?;
        }
        self.next().map(drop)
    }

    /// Reads the value of `key` into its slot, unless an earlier key has filled it.
    pub fn once<T>(
        &mut self,
        key: &str,
        slot: &mut Option<T>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result {
        if slot.is_some() {
            return Err(self.error(format!("`{}` is given twice", abridge(key))));
        }
        *slot = Some(read(self)?);
        Ok(())
    }

    pub(super) fn number(&mut self) -> Result<u32> {
        let number = self.scalar()?.and_then(|text| text.parse().ok());
        number.ok_or_else(|| self.error("expected a whole number, from 0"))
    }

    pub(super) fn real(&mut self) -> Result<f64> {
        let number: Option<f64> = self.scalar()?.and_then(|text| text.parse().ok());
        number.filter(|it| it.is_finite()).ok_or_else(|| self.error("expected a number"))
    }

    /// With the words of YAML 1.1, which libMultiRobotPlanning reads too.
    pub(super) fn boolean(&mut self) -> Result<bool> {
        match self.scalar()?.unwrap_or_default().to_ascii_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Ok(true),
            "false" | "no" | "n" | "off" => Ok(false),
            _ => Err(self.error("expected `true` or `false`")),
        }
    }

    /// The name of a vertex, and where it stands. It is text, even if it looks like a number.
    pub(super) fn name(&mut self) -> Result<(Cow<'t, str>, Mark)> {
        let error = |nodes: &Self| nodes.error("expected the name of a vertex");
        match self.next()? {
            Token::Scalar(name) if !name.is_empty() => Ok((name, self.mark)),
            Token::Null => Err(error(self).with_remedy("put a name such as `null` in quotes")),
            _ => Err(error(self).with_remedy("a name is one text, such as `dock` or `\"3,4\"`")),
        }
    }

    fn scalar(&mut self) -> Result<Option<Cow<'t, str>>> {
        Ok(if let Token::Scalar(text) = self.next()? { Some(text) } else { None })
    }

    pub(super) fn is_scalar(&mut self) -> Result<bool> {
        Ok(matches!(self.peek()?, Token::Scalar(_)))
    }

    pub(super) fn check_room(&self, what: &str, bytes: usize, room: usize) -> Result {
        if bytes <= room { Ok(()) } else { Err(InputError::too_large(self.mark.0, what)) }
    }

    /// A text, or a list of texts as the lines of one. A null is empty.
    pub fn lines(&mut self) -> Result<String> {
        let text = |nodes: &mut Self| match nodes.next()? {
            Token::Null => Ok(String::new()),
            Token::Scalar(text) => Ok(text.into_owned()),
            _ => Err(nodes.error("expected a text or a number")),
        };
        if *self.peek()? != Token::Sequence {
            return text(self);
        }
        let mut lines = String::new();
        self.sequence("lines", |nodes| text(nodes).map(|line| lines.extend([&line, "\n"])))?;
        Ok(lines)
    }

    /// Two numbers, as `[x, y]`, and where they start.
    pub(super) fn pair(&mut self) -> Result<([u32; 2], Mark)> {
        let (opens, start) = (self.next()? == Token::Sequence, self.mark);
        if opens && let (pair, Token::End) = ([self.number()?, self.number()?], self.next()?) {
            return Ok((pair, start));
        }
        Err(self.error("expected two numbers, as `[x, y]`"))
    }

    /// The error for a key that has slipped out of `parent`, whose value would be lost.
    pub(super) fn misplaced(&self, key: &str, parent: &str) -> InputError {
        self.error(format!("`{}` stands outside `{parent}`", abridge(key))).with_remedy("indent it")
    }

    /// Skips the value of a key that is a label, or that says nothing. Any other may be a
    /// constraint, without which the problem would be another.
    pub(super) fn unknown(&mut self, key: &str, known: &str) -> Result {
        if LABELS.contains(&key) {
            return self.skip();
        }
        let mark = self.mark;
        let is_empty = match self.next()? {
            Token::Scalar(text) => text.is_empty(),
            Token::Sequence | Token::Mapping => self.next()? == Token::End,
            Token::Null | Token::End => true,
        };
        if is_empty {
            return Ok(());
        }
        let cause = format!("`{}` is not understood, and may change the answer", abridge(key));
        let remedy = format!("delete it if it is no constraint; only {known} are read here");
        Err(error_at(self.text, mark, cause).with_remedy(remedy))
    }

    pub fn skip(&mut self) -> Result {
        let depth = self.depth;
        self.next()?;
        while self.depth > depth {
            self.next()?;
        }
        Ok(())
    }

    /// Whether the next node is null. It is still to be read.
    pub(super) fn is_null(&mut self) -> Result<bool> {
        Ok(*self.peek()? == Token::Null)
    }

    fn peek(&mut self) -> Result<&Token<'t>> {
        let token = self.next()?;
        Ok(self.ahead.insert(token))
    }

    fn next(&mut self) -> Result<Token<'t>> {
        if let Some(token) = self.ahead.take() {
            return Ok(token);
        }
        let (token, anchor) = self.resolve()?;
        if anchor != 0 {
            self.recording.push((anchor, self.depth, self.tape.len()));
        }
        match token {
            Token::Null | Token::Scalar(_) => {}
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
    fn resolve(&mut self) -> Result<(Token<'t>, usize)> {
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
                Event::Scalar { value, style, anchor_id, .. } => {
                    let is_null = matches!(style, ScalarStyle::Plain { .. })
                        && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                    let token = if is_null { Token::Null } else { Token::Scalar(value) };
                    return Ok((token, anchor_id));
                }
                Event::SequenceStart { anchor_id, .. } => return Ok((Token::Sequence, anchor_id)),
                Event::MappingStart { anchor_id, .. } => return Ok((Token::Mapping, anchor_id)),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok((Token::End, 0)),
                Event::Alias { anchor_id, .. } => self.begin_alias(anchor_id)?,
                _ => {}
            }
        }
    }

    fn begin_alias(&mut self, anchor: usize) -> Result {
        let Some(tokens) = self.anchors.get(&anchor).cloned() else {
            return Err(self.error("this alias stands inside its own anchor"));
        };
        // A scalar that had to be unescaped is copied each time.
        let weight = |token: &Token| match token {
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
