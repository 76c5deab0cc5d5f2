//! Gene orders, as GRIMM, UniMoG, CREx and MITOS write them.

mod reconcile;
mod syntax;

use std::io::BufRead;

use crate::InputError;
use crate::book::Instance;

/// How to read gene orders. By default, nothing is assumed and nothing is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenomeOptions {
    /// Whether the chromosomes are circular, whatever their end marks say.
    pub circular: Option<bool>,
    /// Drops the genes that are repeated or not in every genome.
    pub shared_genes: bool,
    /// Goes on when genes differ in strand.
    pub ignore_strand: bool,
}

/// Genomes of one chromosome each, which hold the same genes.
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
    names: Vec<String>,
    /// For each genome, its genes as indices into `genes`.
    orders: Vec<Vec<u32>>,
    genes: Vec<String>,
    circular: bool,
    notes: Vec<String>,
}

impl Genomes {
    /// Reads a file of gene orders in UTF-8.
    pub fn read(source: impl BufRead, options: GenomeOptions) -> Result<Self, InputError> {
        reconcile::reconcile(syntax::read(source)?, options)
    }

    /// The names of the genomes, in the file's order. There is at least one.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Notes on what was skipped, dropped or turned round.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The case of turning genome `from` into genome `to`.
    ///
    /// # Panics
    ///
    /// If either is not an index into [`names`](Self::names).
    pub fn pair(&self, from: usize, to: usize) -> Instance {
        let mut rank_of = vec![0; self.genes.len()];
        for (rank, &gene) in (0..).zip(&self.orders[to]) {
            rank_of[gene as usize] = rank;
        }
        let ranks = self.orders[from].iter().map(|&gene| rank_of[gene as usize]).collect();
        let names = self.orders[to].iter().map(|&gene| self.genes[gene as usize].clone());
        Instance::named(ranks, names.collect(), self.circular)
    }
}
