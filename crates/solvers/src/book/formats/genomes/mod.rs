//! Gene orders: from the files that hold them to a case for each pair of genomes.
//!
//! [`GeneOrders`] is what the files say, in the [`plain`] format or as [`genbank`] records.
//! [`compare`] makes [`Genomes`] of it, whose pairs are [`Instance`]s.

mod blame;
mod check;
mod compare;
mod copies;
mod genbank;
mod orders;
mod plain;

use std::io::BufRead;

use orders::Gene;
pub use orders::GeneOrders;

use crate::InputError;
use crate::book::{Instance, Moves};

/// How to compare gene orders. By default, nothing is assumed and nothing is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenomeOptions {
    /// Whether the chromosomes are circular, whatever their files say.
    pub circular: Option<bool>,
    /// Which genes are kept, if some may be dropped.
    pub shared_genes: Option<SharedGenes>,
    /// The fewest genes on which a pair may be compared; by default half of its smaller genome.
    pub min_genes: Option<usize>,
    /// Compares the order alone, in the better of the two reading directions. Not with reversals.
    pub ignore_strand: bool,
    /// The moves that are counted.
    pub moves: Moves,
}

/// The genes on which a pair is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedGenes {
    /// Those that every genome has exactly once.
    All,
    /// Those that both genomes of the pair have exactly once.
    Pair,
}

/// Genomes of one chromosome each, ready to be compared.
///
/// ```
/// use solvers::book::{GenomeOptions, Genomes};
///
/// let file = ">one\na b c d $\n>two\nc d a b $\n";
/// let genomes = Genomes::read(file.as_bytes(), GenomeOptions::default())?;
/// assert_eq!(genomes.names(), ["one", "two"]);
/// assert_eq!(genomes.pair(0, 1).ranks(), [2, 3, 0, 1]);
/// # Ok::<(), solvers::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genomes {
    /// Each genome holds no gene twice, and only genes that may be compared.
    orders: GeneOrders,
    changes: Vec<Change>,
    options: GenomeOptions,
    circular: bool,
    /// Whether some gene lies on different strands in two genomes.
    strands_differ: bool,
    /// What is said of names that look like those of one gene.
    lookalikes: String,
    /// For each genome, the first with an equal order.
    originals: Vec<usize>,
}

/// How a genome differs from what its file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Change {
    /// How many genes it had.
    written: usize,
    /// How many genes it lacks or repeats, of those that most genomes have once.
    lacking: usize,
    turned: bool,
}

impl Genomes {
    /// Reads one file in UTF-8, and sees that all its pairs can be compared. [`GeneOrders`] takes
    /// several files.
    pub fn read(source: impl BufRead, options: GenomeOptions) -> Result<Self, InputError> {
        let mut orders = GeneOrders::default();
        orders.read("", source)?;
        let genomes = orders.compare(options)?;
        genomes.check(genomes.pairs())?;
        Ok(genomes)
    }

    /// The names of the genomes, in the files' order. There is at least one.
    pub fn names(&self) -> &[String] {
        &self.orders.names
    }

    /// Notes on what was skipped, dropped or turned round.
    pub fn notes(&self) -> &[String] {
        self.orders.notes()
    }

    /// Every pair of genomes once, as above the diagonal of a matrix, row by row.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let count = self.names().len();
        (0..count).flat_map(move |from| (from + 1..count).map(move |to| (from, to)))
    }

    /// The case of turning genome `from` into genome `to`.
    ///
    /// # Panics
    ///
    /// If either is not an index into [`names`](Self::names), or if they have no gene in common,
    /// which [`check`](Self::check) refuses.
    pub fn pair(&self, from: usize, to: usize) -> Instance {
        self.case(from, to, |ranks, target| {
            let names = target.iter().map(|gene| self.orders.genes[gene.number()].clone());
            Instance::named(ranks, names.collect(), false)
        })
    }

    /// As [`pair`](Self::pair), with numbers for the genes' names, which take longer to copy than
    /// a close pair takes to solve.
    pub fn unnamed_pair(&self, from: usize, to: usize) -> Instance {
        self.case(from, to, |ranks, _| Instance::from_ranks(ranks))
    }

    /// `list` makes an instance of the ranks and the target.
    fn case(
        &self,
        from: usize,
        to: usize,
        list: impl FnOnce(Vec<u32>, &[Gene]) -> Instance,
    ) -> Instance {
        let [order, target] = self.common_genes(from, to);
        assert!(!order.is_empty(), "the genomes have a gene in common");
        let mut rank_of = vec![0; self.orders.genes.len()];
        for (rank, gene) in (0..).zip(&target) {
            rank_of[gene.number()] = rank;
        }
        let ranks = order.iter().map(|gene| rank_of[gene.number()]).collect();
        let mut instance = list(ranks, &target).with_moves(self.options.moves);
        if self.circular {
            instance = instance.circular();
        }
        if self.changes[from].turned || self.changes[from].written != order.len() {
            instance = instance.rewritten();
        }
        if self.options.ignore_strand {
            return instance.either_direction();
        }
        if order.iter().chain(&target).any(|gene| gene.is_minus()) {
            let [order, target] =
                [order, target].map(|genes| genes.into_iter().map(Gene::is_minus));
            instance = instance.with_strands(order, target);
        }
        instance.either_strand()
    }

    /// Each of two genomes, on the genes that both have.
    fn common_genes(&self, from: usize, to: usize) -> [Vec<Gene>; 2] {
        let both = [from, to].map(|genome| &self.orders.genomes[genome].genes);
        if self.options.shared_genes != Some(SharedGenes::Pair) {
            return both.map(Vec::clone);
        }
        let mut holders = vec![0_u8; self.orders.genes.len()];
        both.into_iter().flatten().for_each(|gene| holders[gene.number()] += 1);
        both.map(|genes| genes.iter().copied().filter(|gene| holders[gene.number()] == 2).collect())
    }
}
