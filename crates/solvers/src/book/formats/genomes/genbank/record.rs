//! One record: finds its end, and hands its header and its features to gb-io.
//!
//! Three things are kept from that parser. It takes a `LOCUS` line that a tool wrote freely for
//! linear. It allocates whatever length that line claims, and refuses a record whose sequence was
//! cut away. And it gives no line numbers.

use gb_io::reader::SeqReader;
use gb_io::seq::{Feature, Seq};

use crate::input::{InputError, Lines, is_number};

pub(super) struct Record {
    /// The number of its `LOCUS` line.
    pub line: usize,
    pub circular: bool,
    pub is_mitochondrial: bool,
    pub length: i64,
    pub sequence: Vec<u8>,
    locus_name: String,
    parsed: Seq,
    feature_lines: Vec<usize>,
}

pub(in crate::book::formats::genomes) fn starts_a_record(line: &str) -> bool {
    line.strip_prefix("LOCUS").is_some_and(|rest| rest.starts_with([' ', '\t']))
}

impl Record {
    /// Reads from the current line to the end of the record, and tells whether a line follows.
    pub(super) fn read(lines: &mut Lines<'_>, room: usize) -> Result<(Self, bool), InputError> {
        let (line, locus) = (lines.number(), lines.text().to_owned());
        let mut text = Text::default();
        let more = loop {
            if !lines.advance()? {
                break text.end_early(lines).map(|()| false)?;
            }
            if starts_a_record(lines.text()) {
                break text.end_early(lines).map(|()| true)?;
            }
            if lines.text().trim() == "//" {
                break lines.advance()?;
            }
            text.add(lines)?;
            if text.bytes_to_parse() > room {
                return Err(InputError::too_large(line, "this record"));
            }
        };
        let parsed = text.parse(line)?;
        let words: Vec<_> = locus.split_whitespace().skip(1).take(20).collect();
        let length = words.windows(2).find(|pair| is_number(pair[0]) && pair[1] == "bp");
        let length =
            length.and_then(|pair| pair[0].parse().ok()).unwrap_or(text.sequence.len() as i64);
        let record = Self {
            line,
            circular: words.iter().any(|word| word.eq_ignore_ascii_case("circular")),
            is_mitochondrial: is_mitochondrial(&parsed, length),
            length,
            sequence: text.sequence,
            locus_name: words.first().unwrap_or(&"unnamed").to_string(),
            parsed,
            feature_lines: text.feature_lines,
        };
        Ok((record, more))
    }

    /// Each feature, with the number of its line.
    pub(super) fn features(&self) -> impl Iterator<Item = (&Feature, usize)> {
        self.parsed.features.iter().zip(self.feature_lines.iter().copied())
    }

    /// The organism and the accession.
    pub(super) fn label(&self) -> String {
        let is_given = |text: &&str| !["", ".", "unknown", "<unknown"].contains(text);
        let in_header =
            self.parsed.source.as_ref().and_then(|source| source.organism.as_ref()?.lines().next());
        let organism = values(&self.parsed, "organism").chain(in_header).find(is_given);
        let accessions = [&self.parsed.accession, &self.parsed.version].into_iter().flatten();
        let accession = accessions.filter_map(|text| text.split_whitespace().next()).find(is_given);
        let words = organism.into_iter().flat_map(str::split_whitespace);
        words.chain([accession.unwrap_or(&self.locus_name)]).collect::<Vec<_>>().join(" ")
    }
}

fn values<'a>(record: &'a Seq, key: &'a str) -> impl Iterator<Item = &'a str> {
    record.features.iter().flat_map(move |feature| feature.qualifier_values(key))
}

/// It matters: in a plastid, "NADH dehydrogenase subunit 1" is ndhA, and 16S is the small rRNA.
fn is_mitochondrial(record: &Seq, length: i64) -> bool {
    /// Annotation tools often name no organelle. No animal's mitochondrion is much longer.
    const LONGEST_UNSTATED: i64 = 50_000;
    let header =
        [record.source.as_ref().map(|source| source.source.as_str()), record.definition.as_deref()];
    let stated = values(record, "organelle").chain(header.into_iter().flatten()).find_map(|text| {
        let text = text.to_lowercase();
        let says = |word: &str| text.contains(word);
        (says("mitoch") || says("mitogen") || says("plastid") || says("chloroplast"))
            .then(|| says("mito"))
    });
    stated.unwrap_or(
        length <= LONGEST_UNSTATED && values(record, "transl_table").all(|table| table != "11"),
    )
}

#[derive(Default, PartialEq)]
enum Section {
    #[default]
    Header,
    Features,
    /// From the end of the features to the sequence.
    Trailer,
    Sequence,
}

/// The lines of a record, less blank ones and trailing spaces.
#[derive(Default)]
struct Text {
    section: Section,
    /// The header and the features.
    annotation: String,
    /// The number of each line of the annotation.
    numbers: Vec<usize>,
    feature_lines: Vec<usize>,
    /// How far the first feature is indented.
    indent: Option<usize>,
    /// The brackets that are open in the feature or the qualifier in hand.
    depth: usize,
    sequence: Vec<u8>,
}

impl Text {
    fn add(&mut self, lines: &Lines<'_>) -> Result<(), InputError> {
        let mut line = lines.text().trim_end();
        let starts = |keys: &[&str]| keys.iter().any(|key| lines.text().starts_with(key));
        match self.section {
            _ if line.is_empty() => return Ok(()),
            Section::Header if starts(&["FEATURES"]) => {
                self.section = Section::Features;
                line = "FEATURES Location/Qualifiers";
            }
            _ if starts(&["FEATURES", ">"]) => {
                let error = lines.line_error("another genome starts inside this record");
                return Err(
                    error.with_remedy("end each record with `//`, and start it with `LOCUS`")
                );
            }
            _ if starts(&["ORIGIN"]) => self.section = Section::Sequence,
            _ if starts(&["BASE COUNT", "CONTIG", "WGS"]) => self.section = Section::Trailer,
            Section::Features => self.add_feature_line(line, lines)?,
            Section::Sequence => self.sequence.extend(line.bytes().filter(u8::is_ascii_alphabetic)),
            Section::Header | Section::Trailer => {}
        }
        if matches!(self.section, Section::Header | Section::Features) {
            self.annotation.extend([line, "\n"]);
            self.numbers.push(lines.number());
        }
        Ok(())
    }

    fn add_feature_line(&mut self, line: &str, lines: &Lines<'_>) -> Result<(), InputError> {
        /// The parser recurses for each.
        const DEEPEST: usize = 100;
        let indent = line.len() - line.trim_start().len();
        if *self.indent.get_or_insert(indent) >= indent {
            self.feature_lines.push(lines.number());
            self.depth = 0;
        }
        for byte in line.bytes() {
            self.depth =
                (self.depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
            if self.depth > DEEPEST {
                return Err(lines.line_error("the brackets are nested too deeply"));
            }
        }
        Ok(())
    }

    /// A little above what was measured, from reading the text to numbering its genes. The
    /// annotation is held three times: here, in the parser's input, and in its result.
    fn bytes_to_parse(&self) -> usize {
        const FOR_A_FEATURE: usize = 600;
        const FOR_A_LINE: usize = 64;
        3 * self.annotation.len()
            + FOR_A_FEATURE * self.feature_lines.len()
            + FOR_A_LINE * self.numbers.len()
            + self.sequence.len()
    }

    /// Without `//`, the features are known to be whole only if something followed them.
    fn end_early(&self, lines: &Lines<'_>) -> Result<(), InputError> {
        match self.section {
            Section::Trailer | Section::Sequence => Ok(()),
            Section::Header | Section::Features => Err(lines
                .line_error("the record is cut short, and may have lost genes")
                .with_remedy("fetch it again, or if it is whole, end it with `//`")),
        }
    }

    /// `first` is the number of the `LOCUS` line.
    fn parse(&self, first: usize) -> Result<Seq, InputError> {
        if self.feature_lines.is_empty() {
            let error = InputError::at(first, 1, "the record has no features");
            return Err(error.with_remedy("give it with its annotation"));
        }
        let text = format!("LOCUS -\n{}//\n", self.annotation);
        let parsed = SeqReader::new(text.as_bytes()).next().and_then(|parsed| match parsed {
            Ok(parsed) => Some(Ok(parsed)),
            Err(error) => self.line_quoted_in(&error.to_string()).map(Err),
        });
        let line = match parsed {
            Some(Ok(parsed)) => {
                // A line that is indented wrongly is taken for a feature, or swallows one.
                let odd = parsed
                    .features
                    .iter()
                    .position(|feature| feature.kind.contains(['/', '\n', '"']));
                if odd.is_none() && parsed.features.len() == self.feature_lines.len() {
                    return Ok(parsed);
                }
                self.feature_lines
                    [odd.unwrap_or(1).saturating_sub(1).min(self.feature_lines.len() - 1)]
            }
            Some(Err(line)) => line,
            None => first,
        };
        Err(InputError::at(line, 1, "from this line on, the record is not in GenBank's layout")
            .with_remedy(
                "a feature is indented by 5 spaces, and its location and qualifiers by 21",
            ))
    }

    /// The parser's messages quote, in square brackets, the text at which it stopped.
    fn line_quoted_in(&self, message: &str) -> Option<usize> {
        let quoted = message.split_once('[')?.1.strip_suffix(']')?;
        let quoted = quoted.trim_end_matches(['/', '\n', char::REPLACEMENT_CHARACTER]);
        let before = &self.annotation[..self.annotation.find(quoted)?];
        self.numbers.get(before.matches('\n').count()).copied()
    }
}
