//! Refuses the pairs whose distance would mislead, or would not exist.

use std::cmp::Reverse;

use super::blame::list;
use super::orders::Gene;
use super::{Genomes, SharedGenes};
use crate::input::{Hint, InputError, abridge};

impl Genomes {
    /// Sees that each of these pairs shares enough genes, and that the moves can mend its strands.
    pub fn check(&self, pairs: impl Iterator<Item = (usize, usize)>) -> Result<(), InputError> {
        let by_pair = self.options.shared_genes == Some(SharedGenes::Pair);
        let strands_matter = self.strands_differ && !self.options.moves.has_reversals();
        let mut first_short = None;
        let mut is_suspect = vec![!by_pair; self.names().len()];
        for (from, to) in pairs {
            let mut shared = self.orders.genomes[from].genes.len();
            if by_pair || strands_matter {
                let [order, target] = self.common_genes(from, to);
                shared = order.len();
                if strands_matter && first_short.is_none() && shared >= self.floor(from, to) {
                    self.check_strands((from, to), &order, &target)?;
                }
            }
            if shared < self.floor(from, to) {
                first_short.get_or_insert((from, to, shared));
                (is_suspect[from], is_suspect[to]) = (true, true);
            }
        }
        first_short
            .map_or(Ok(()), |(from, to, shared)| Err(self.too_few((from, to), shared, &is_suspect)))
    }

    /// With few genes left, different genomes look equal.
    fn floor(&self, from: usize, to: usize) -> usize {
        let smaller = self.changes[from].written.min(self.changes[to].written);
        self.options.min_genes.unwrap_or(smaller.div_ceil(2)).max(1)
    }

    /// Transpositions flip no gene, so all must agree, or all differ.
    fn check_strands(
        &self,
        (from, to): (usize, usize),
        order: &[Gene],
        target: &[Gene],
    ) -> Result<(), InputError> {
        let mut minus = vec![false; self.orders.genes.len()];
        order.iter().for_each(|gene| minus[gene.number()] = gene.is_minus());
        let differs = |gene: &&Gene| gene.is_minus() != minus[gene.number()];
        let differing = target.iter().filter(differs).count();
        if differing == 0 || differing == target.len() {
            return Ok(());
        }
        let fewer = target.iter().filter(|gene| differs(gene) == (2 * differing <= target.len()));
        let genes = list(fewer.map(|gene| &self.orders.genes[gene.number()]));
        let cause = format!(
            "no transposition flips a gene, but {} differ in strand ({genes})",
            self.both(from, to)
        );
        Err(self.orders.error(to, cause).with_hint(Hint::Strands))
    }

    fn too_few(
        &self,
        (from, to): (usize, usize),
        shared: usize,
        is_suspect: &[bool],
    ) -> InputError {
        const MOST_BLAMED: usize = 8;
        let lacking = |genome: usize| self.changes[genome].lacking;
        let mut blamed: Vec<_> = (0..is_suspect.len())
            .filter(|&genome| is_suspect[genome] && lacking(genome) > 0)
            .collect();
        blamed.sort_by_key(|&genome| Reverse(lacking(genome)));
        let smaller = self.changes[from].written.min(self.changes[to].written);
        let mut cause = format!(
            "{} would be compared on {shared} of {smaller} genes, and {} are needed",
            self.both(from, to),
            self.floor(from, to),
        );
        for (index, &genome) in blamed.iter().take(MOST_BLAMED).enumerate() {
            let lead = if index == 0 { "\nthese lack or repeat the most genes:" } else { "," };
            cause += &format!("{lead} `{}` ({})", abridge(&self.names()[genome]), lacking(genome));
        }
        cause += &self.lookalikes;
        let hint = match self.options.shared_genes {
            Some(SharedGenes::All) => Hint::SharedByPair,
            Some(SharedGenes::Pair) | None => Hint::MinGenes,
        };
        self.orders.error(blamed.first().copied().unwrap_or(to), cause).with_hint(hint)
    }

    fn both(&self, from: usize, to: usize) -> String {
        format!("`{}` and `{}`", abridge(&self.names()[from]), abridge(&self.names()[to]))
    }
}
