//! Makes genomes comparable: one shape, no gene twice, and one way round.

use rustc_hash::FxHashSet;

use super::blame::{self, list};
use super::orders::{Gene, Genome};
use super::{Change, GeneOrders, GenomeOptions, Genomes, SharedGenes, copies};
use crate::input::{Hint, InputError, abridge};

impl GeneOrders {
    /// The genomes as `options` have them compared. [`Genomes::check`] tells whether each pair
    /// can be.
    pub fn compare(mut self, options: GenomeOptions) -> Result<Genomes, InputError> {
        if self.genomes.is_empty() {
            return Err(InputError::at(1, 1, "no genome has been read"));
        }
        if options.ignore_strand && options.moves.has_reversals() {
            return Err(self.error(0, "reversals are counted only where strands are"));
        }
        let circular = self.settle_shape(options.circular)?;
        let census = Census::new(&self);
        let lookalikes = blame::lookalikes(&self.genes, |gene| census.is_missing(gene));
        let mut changes = self.drop_genes(&census, options.shared_genes, &lookalikes)?;
        let flipped = self.turn_round(&mut changes);
        if options.ignore_strand {
            self.drop_strands(&flipped);
        }
        self.note_repeated_names();
        // A gene that the first genome lacks may still differ between two others.
        let by_pair = options.shared_genes == Some(SharedGenes::Pair);
        let strands_differ = !options.ignore_strand && (by_pair || flipped.contains(&true));
        let originals = copies::originals(&self.genomes, circular, !options.ignore_strand);
        Ok(Genomes {
            orders: self,
            changes,
            options,
            circular,
            strands_differ,
            lookalikes,
            originals,
        })
    }

    /// Whether the chromosomes are circular.
    fn settle_shape(&mut self, asked: Option<bool>) -> Result<bool, InputError> {
        let shape = |circular| if circular { "circular" } else { "linear" };
        if let Some(circular) = asked {
            if self.genomes.iter().any(|genome| genome.circular == Some(!circular)) {
                let (marked, taken) = (shape(!circular), shape(circular));
                self.notes.push(format!("chromosomes marked as {marked} are taken as {taken}"));
            }
            return Ok(circular);
        }
        let first = self.genomes[0].circular;
        let is_odd = |genome: &Genome| genome.circular.is_none() || genome.circular != first;
        let Some(odd) = self.genomes.iter().position(is_odd) else {
            return Ok(first == Some(true));
        };
        let (name, first_name) = (abridge(&self.names[odd]), abridge(&self.names[0]));
        let cause = match self.genomes[odd].circular {
            None => format!("`{name}` has no end mark: `$` for linear, `)` for circular"),
            Some(this) => {
                format!("`{name}` is {}, but `{first_name}` is {}", shape(this), shape(!this))
            }
        };
        Err(self.error(odd, cause).with_hint(Hint::Shape))
    }

    fn drop_genes(
        &mut self,
        census: &Census,
        shared: Option<SharedGenes>,
        lookalikes: &str,
    ) -> Result<Vec<Change>, InputError> {
        let kind = |kind: &str, is_of_kind: &dyn Fn(usize) -> bool| {
            let genes = list(
                (0..self.genes.len())
                    .filter(|&gene| is_of_kind(gene))
                    .map(|gene| &self.genes[gene]),
            );
            (!genes.is_empty()).then(|| format!("{kind}: {genes}"))
        };
        let repeated = kind("repeated", &|gene| census.is_repeated(gene));
        let missing = kind("not in every genome", &|gene| census.is_missing(gene));
        let kinds = [repeated, missing].into_iter().flatten().collect::<Vec<_>>().join("; ");
        let common = (0..self.genes.len()).filter(|&gene| census.is_common(gene)).count();
        let mut changes = Vec::with_capacity(self.genomes.len());
        let mut copies = vec![0; self.genes.len()];
        for genome in &mut self.genomes {
            let written = genome.genes.len();
            genome.genes = single_genes(genome, &mut copies);
            let held = genome.genes.iter().filter(|gene| census.is_common(gene.number())).count();
            changes.push(Change { written, lacking: common - held, turned: false });
            if shared == Some(SharedGenes::All) {
                genome.genes.retain(|gene| census.is_shared(gene.number()));
            }
        }
        match shared {
            _ if kinds.is_empty() => {}
            Some(SharedGenes::All) => {
                self.notes.push(format!("some genes are dropped ({kinds}){lookalikes}"))
            }
            Some(SharedGenes::Pair) => {
                self.notes
                    .push(format!("some genes are dropped from some pairs ({kinds}){lookalikes}"));
            }
            None => {
                let worst = (0..changes.len()).rev().max_by_key(|&genome| changes[genome].lacking);
                let cause =
                    format!("some genes are not once in every genome ({kinds}){lookalikes}");
                return Err(self.error(worst.unwrap_or(0), cause).with_hint(Hint::SharedGenes));
            }
        }
        Ok(changes)
    }

    /// Turns the genomes whose every strand is opposite to the first's, and tells which genes
    /// differ from the first's after that. No distance changes by it: only the lists that the
    /// moves index, as saved answers have them.
    fn turn_round(&mut self, changes: &mut [Change]) -> Vec<bool> {
        let mut first = vec![None; self.genes.len()];
        self.genomes[0].genes.iter().for_each(|&gene| first[gene.number()] = Some(gene));
        let is_flipped = |gene: &Gene| first[gene.number()].map(|first| first != *gene);
        let mut flipped = vec![false; self.genes.len()];
        for (genome, change) in self.genomes.iter_mut().zip(&mut *changes) {
            change.turned = genome.genes.iter().filter_map(is_flipped).min() == Some(true);
            if change.turned {
                genome.genes.reverse();
                genome.genes.iter_mut().for_each(|gene| *gene = gene.flipped_if(true));
            }
            // Of the two sides, the smaller is named.
            let votes = |flipped| {
                genome.genes.iter().filter(|gene| is_flipped(gene) == Some(flipped)).count()
            };
            let minority = votes(true) <= votes(false);
            for gene in &genome.genes {
                flipped[gene.number()] |= is_flipped(gene) == Some(minority);
            }
        }
        let turned = self.names.iter().zip(changes).filter(|(_, change)| change.turned);
        let turned = list(turned.map(|(name, _)| name));
        if !turned.is_empty() {
            self.notes
                .push(format!("genomes read from the other strand are turned round ({turned})"));
        }
        flipped
    }

    fn drop_strands(&mut self, flipped: &[bool]) {
        let genes = list(
            self.genes.iter().zip(flipped).filter(|(_, flipped)| **flipped).map(|(name, _)| name),
        );
        if !genes.is_empty() {
            self.notes.push(format!("differences of strand are ignored ({genes})"));
        }
        for gene in self.genomes.iter_mut().flat_map(|genome| &mut genome.genes) {
            *gene = gene.flipped_if(gene.is_minus());
        }
    }

    fn note_repeated_names(&mut self) {
        let mut seen = FxHashSet::default();
        let names = list(self.names.iter().filter(|&name| !seen.insert(name)));
        if !names.is_empty() {
            self.notes.push(format!("some genomes have the name of an earlier one ({names})"));
        }
    }
}

/// For each gene, how many genomes have it.
struct Census {
    genomes: usize,
    at_all: Vec<usize>,
    once: Vec<usize>,
}

impl Census {
    fn new(orders: &GeneOrders) -> Self {
        let count = orders.genes.len();
        let (mut at_all, mut once, mut copies) = (vec![0; count], vec![0; count], vec![0; count]);
        let mut last_holder = vec![None; count];
        for (index, genome) in orders.genomes.iter().enumerate() {
            for gene in genome.genes.iter().map(|gene| gene.number()) {
                at_all[gene] += usize::from(last_holder[gene].replace(index) != Some(index));
            }
            single_genes(genome, &mut copies).iter().for_each(|gene| once[gene.number()] += 1);
        }
        Self { genomes: orders.genomes.len(), at_all, once }
    }

    fn is_missing(&self, gene: usize) -> bool {
        self.at_all[gene] < self.genomes
    }

    fn is_repeated(&self, gene: usize) -> bool {
        self.once[gene] < self.at_all[gene]
    }

    fn is_shared(&self, gene: usize) -> bool {
        self.once[gene] == self.genomes
    }

    /// Whether a genome that lacks the gene is the exception.
    fn is_common(&self, gene: usize) -> bool {
        2 * self.once[gene] >= self.genomes
    }
}

/// The genes that a genome has exactly once. `copies` is scratch space, all zero before and after.
fn single_genes(genome: &Genome, copies: &mut [u32]) -> Vec<Gene> {
    let numbers =
        || genome.genes.iter().map(|gene| gene.number()).chain(genome.ambiguous.iter().copied());
    numbers().for_each(|gene| copies[gene] += 1);
    let mut single = genome.genes.clone();
    single.retain(|gene| copies[gene.number()] == 1);
    numbers().for_each(|gene| copies[gene] = 0);
    single
}
