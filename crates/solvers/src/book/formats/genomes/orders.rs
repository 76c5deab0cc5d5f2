//! Gene orders as their files give them.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::{genbank, plain};
use crate::book::formats::names::identity;
use crate::book::instance::MOST_ITEMS;
use crate::input::{InputError, Lines, abridge};

/// The genomes of one or more files, each a name and one chromosome.
///
/// ```
/// use solvers::book::{GeneOrders, GenomeOptions};
///
/// let mut orders = GeneOrders::default();
/// orders.read("one.txt", ">one\na, -b, c |\n".as_bytes())?;
/// orders.read("two.txt", ">two\nc a -b $\n".as_bytes())?;
/// assert_eq!(orders.listing(None).next().unwrap(), ">one\na -b c $\n");
/// let genomes = orders.compare(GenomeOptions::default())?;
/// genomes.check(genomes.pairs())?;
/// # Ok::<(), solvers::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneOrders {
    pub(super) names: Vec<String>,
    pub(super) genomes: Vec<Genome>,
    /// The name of each gene, in the order of first mention.
    pub(super) genes: Vec<String>,
    pub(super) notes: Vec<String>,
    numbers: FxHashMap<Box<str>, u32>,
    /// The first spelling of each name in a GenBank record, under its lower case.
    spellings: FxHashMap<String, String>,
    files: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Genome {
    file: usize,
    line: usize,
    pub genes: Vec<Gene>,
    /// What the file says, if it does.
    pub circular: Option<bool>,
    /// Genes that it has once, under a name that two genes go by. They count as repeated.
    pub ambiguous: Vec<usize>,
}

/// A gene on a strand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Gene(u32);

impl Gene {
    /// An index into [`GeneOrders::genes`].
    pub(super) fn number(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub(super) fn is_minus(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u32::from(flip))
    }
}

impl GeneOrders {
    /// Adds the genomes of a file in UTF-8, plain or GenBank. Notes and errors call it `file`.
    /// After an error, some of it may have been added.
    pub fn read(&mut self, file: &str, source: impl BufRead) -> Result<(), InputError> {
        self.read_within(file, source, usize::MAX)
    }

    /// As [`read`](Self::read), but refuses a GenBank record that would take more than `room`
    /// bytes to parse. Only one is held at a time.
    pub fn read_within(
        &mut self,
        file: &str,
        source: impl BufRead,
        room: usize,
    ) -> Result<(), InputError> {
        self.files.push(file.to_owned());
        self.read_lines(&mut Lines::new(source), room).map_err(|error| error.in_file(file))
    }

    /// Notes on what was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Each genome as it was understood, in the plain format. `circular` overrules the files.
    pub fn listing(&self, circular: Option<bool>) -> impl Iterator<Item = String> {
        (self.names.iter().zip(&self.genomes))
            .map(move |(name, genome)| plain::write(name, genome, &self.genes, circular))
    }

    fn read_lines(&mut self, lines: &mut Lines<'_>, room: usize) -> Result<(), InputError> {
        let before = self.genomes.len();
        let (mut plain, mut records) =
            (plain::PlainReader::default(), genbank::GenBankReader::default());
        let mut more = lines.advance()?;
        if !more {
            return Err(lines.line_error("the input is empty"));
        }
        while more {
            if genbank::starts_a_record(lines.text()) {
                plain.end_genome(self)?;
                more = records.read(lines, room, self)?;
            } else {
                plain.read_line(lines, self)?;
                more = lines.advance()?;
            }
        }
        if self.genomes.len() == before {
            let error = lines.line_error("the input holds no genome");
            return Err(error.with_remedy("give GenBank records, or put `>name` above each genome"));
        }
        records.finish(self);
        plain.finish(self)
    }

    /// Starts a genome, to which [`push`](Self::push) adds.
    pub(super) fn start(&mut self, name: String, line: usize) {
        self.names.push(name);
        self.genomes.push(Genome { file: self.files.len() - 1, line, ..Genome::default() });
    }

    pub(super) fn last(&mut self) -> &mut Genome {
        self.genomes.last_mut().expect("a genome was started")
    }

    pub(super) fn last_name(&self) -> String {
        abridge(self.names.last().expect("a genome was started"))
    }

    /// Adds a gene to the last genome, unless it is full.
    pub(super) fn push(
        &mut self,
        name: &str,
        minus: bool,
        lines: &Lines<'_>,
    ) -> Result<(), InputError> {
        if self.last().genes.len() == MOST_ITEMS {
            let cause = format!("`{}` has more than {MOST_ITEMS} genes", self.last_name());
            let error = lines.line_error(cause);
            return Err(error.with_remedy("join genes that are neighbours in every genome"));
        }
        let gene = Gene(2 * self.number(name) as u32).flipped_if(minus);
        self.last().genes.push(gene);
        Ok(())
    }

    /// Ends the last genome.
    pub(super) fn end(&mut self) -> Result<(), InputError> {
        self.last().genes.shrink_to_fit();
        match self.last().genes.is_empty() {
            true => {
                Err(self
                    .error(self.genomes.len() - 1, format!("`{}` has no genes", self.last_name())))
            }
            false => Ok(()),
        }
    }

    /// The number of the gene of this name, which is new if there is none.
    pub(super) fn number(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.numbers.insert(identity(name).into(), self.genes.len() as u32);
            self.genes.push(name.to_owned());
            self.genes.len() - 1
        })
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(identity(name)).map(|&number| number as usize)
    }

    /// How the first GenBank record with this gene spelled it, in whatever case.
    pub(super) fn first_spelling(&mut self, name: String) -> String {
        self.spellings.entry(name.to_lowercase()).or_insert(name).clone()
    }

    /// Adds a note on the file in hand.
    pub(super) fn note(&mut self, note: String) {
        self.notes.push(match self.files.last().filter(|file| !file.is_empty()) {
            Some(file) => format!("{file}: {note}"),
            None => note,
        });
    }

    /// An error at the first line of a genome.
    pub(super) fn error(&self, genome: usize, cause: impl Into<String>) -> InputError {
        let Genome { file, line, .. } = self.genomes[genome];
        InputError::at(line, 1, cause).in_file(&self.files[file])
    }
}
