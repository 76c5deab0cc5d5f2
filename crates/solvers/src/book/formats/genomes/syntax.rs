//! The text of a gene order file: names, genes, strands and end marks.

use std::io::BufRead;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::InputError;
use crate::book::formats::names::{identity, is_number, names_in_line, split_sign};
use crate::book::instance::MOST_ITEMS;
use crate::input::Tokens;

const LINEAR_MARKS: [char; 2] = ['$', '|'];

/// A file as it is written, before its genomes are compared.
#[derive(Default)]
pub(super) struct File {
    pub genomes: Vec<Genome>,
    /// The name of each gene, in the order of first mention.
    pub genes: Vec<String>,
    pub notes: Vec<String>,
    lines: Vec<String>,
    numbers: FxHashMap<String, u32>,
    /// Round brackets that wait for their match.
    open_brackets: usize,
}

pub(super) struct Genome {
    pub name: String,
    pub header: Place,
    pub genes: Vec<Gene>,
    /// What the end mark says, if there is one.
    pub circular: Option<bool>,
}

pub(super) struct Gene {
    /// An index into [`File::genes`].
    pub number: u32,
    pub minus: bool,
    pub place: Place,
}

/// The index of a line, and some of its bytes.
pub(super) type Place = (usize, Range<usize>);

pub(super) fn read(source: impl BufRead) -> Result<File, InputError> {
    let mut file = File::default();
    let mut tokens = Tokens::new(source);
    let mut ignored_from = None;
    while tokens.advance_line()? {
        let names = names_in_line(&mut tokens);
        let text = tokens.line().text();
        let line = file.lines.len();
        file.lines.push(text.to_owned());
        let text = text.split('#').next().unwrap_or(text);
        if let Some(name) = text.trim_start().strip_prefix('>') {
            file.note_ignored(ignored_from.take(), line);
            file.start_genome(name.trim(), (line, 0..text.len()))?;
        } else if ignored_from.is_some() || file.is_prose(text) {
            ignored_from.get_or_insert(line);
        } else {
            file.read_genes(line, text, names)?;
        }
    }
    file.note_ignored(ignored_from, file.lines.len());
    if file.genomes.is_empty() {
        let empty = file.lines.iter().all(|line| line.trim().is_empty());
        return Err(tokens
            .error(if empty { "the input is empty" } else { "the input holds no genome" })
            .with_remedy("start each genome with a line such as `>name`"));
    }
    match file.genomes.iter().find(|genome| genome.genes.is_empty()) {
        Some(genome) => Err(file.error(&genome.header, format!("`{}` has no genes", genome.name))),
        None => Ok(file),
    }
}

impl File {
    pub(super) fn error(&self, (line, span): &Place, cause: impl Into<String>) -> InputError {
        InputError::within(line + 1, &self.lines[*line], span.clone(), cause)
    }

    fn start_genome(&mut self, name: &str, header: Place) -> Result<(), InputError> {
        if name.is_empty() {
            return Err(self.error(&header, "the genome has no name"));
        }
        self.open_brackets = 0;
        let name = name.to_owned();
        self.genomes.push(Genome { name, header, genes: Vec::new(), circular: None });
        Ok(())
    }

    /// Whether a line is a title, or a remark after a chromosome. Where genes have names, words
    /// after an end mark could be a second chromosome, and are not passed over.
    fn is_prose(&self, text: &str) -> bool {
        let text = text.trim_end();
        let ends_a_chromosome = text.ends_with(LINEAR_MARKS)
            || text.ends_with(')') && text.matches(')').count() > text.matches('(').count();
        text.chars().any(|c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)
            && !ends_a_chromosome
            && self.genomes.last().is_none_or(|last| {
                last.circular.is_some() && self.genes.iter().all(|gene| is_number(gene))
            })
    }

    fn note_ignored(&mut self, first: Option<usize>, end: usize) {
        self.notes.extend(first.map(|first| match end - first {
            1 => format!("line {end} is skipped, as it belongs to no genome"),
            _ => format!("lines {} to {end} are skipped, as they belong to no genome", first + 1),
        }));
    }

    /// Reads a line whose comment is cut off. An end mark may touch a gene, as in `5$`.
    fn read_genes(
        &mut self,
        line: usize,
        text: &str,
        names: Vec<Range<usize>>,
    ) -> Result<(), InputError> {
        let mut done = 0;
        for name in names.into_iter().take_while(|name| name.start < text.len()) {
            self.read_brackets(&text[done..name.start]);
            done = name.start;
            for part in text[name.start..name.end.min(text.len())].split_inclusive(LINEAR_MARKS) {
                let gene = part.trim_end_matches(LINEAR_MARKS);
                match gene {
                    "" => {}
                    "@" => self.end_chromosome(true),
                    _ => self.add_gene(gene, (line, done..done + gene.len()))?,
                }
                if gene != part {
                    self.end_chromosome(false);
                }
                done += part.len();
            }
        }
        self.read_brackets(&text[done..]);
        Ok(())
    }

    fn read_brackets(&mut self, between_genes: &str) {
        for character in between_genes.chars() {
            match character {
                '(' | '（' => self.open_brackets += 1,
                ')' | '）' if self.open_brackets > 0 => self.open_brackets -= 1,
                ')' | '）' => self.end_chromosome(true),
                _ => {}
            }
        }
    }

    fn end_chromosome(&mut self, circular: bool) {
        if let Some(genome) = self.genomes.last_mut() {
            genome.circular.get_or_insert(circular);
        }
    }

    fn add_gene(&mut self, word: &str, place: Place) -> Result<(), InputError> {
        let (sign, name) = split_sign(word);
        let fault = match self.genomes.last() {
            None => Some(("these genes belong to no genome".into(), "put `>name` above them")),
            Some(genome) if genome.circular.is_some() => Some((
                format!("`{}` has a second chromosome", genome.name),
                "keep one: no move carries genes between chromosomes",
            )),
            Some(genome) if genome.genes.len() == MOST_ITEMS => Some((
                format!("`{}` has more than {MOST_ITEMS} genes", genome.name),
                "join genes that are neighbours in every genome",
            )),
            Some(_) if name.is_empty() || split_sign(name).0.is_some() => Some((
                format!("`{word}` is not a gene"),
                "write one sign, with no space before its gene",
            )),
            Some(_) if name.starts_with('>') => Some((
                format!("`{word}` starts a genome in the middle of a line"),
                "give it a line of its own",
            )),
            Some(_) => None,
        };
        if let Some((cause, remedy)) = fault {
            return Err(self.error(&place, cause).with_remedy(remedy));
        }
        let number = *self.numbers.entry(identity(name).to_owned()).or_insert_with(|| {
            self.genes.push(name.to_owned());
            self.genes.len() as u32 - 1
        });
        if let Some(genome) = self.genomes.last_mut() {
            genome.genes.push(Gene { number, minus: sign == Some(true), place });
        }
        Ok(())
    }
}
