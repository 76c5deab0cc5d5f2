//! GenBank flat files: each [`record`] is a genome, whose features make [`loci`], whose names in a
//! mitochondrion are those of [`mitos`].

mod loci;
pub(super) mod mitos;
mod record;
#[cfg(test)]
mod tests;
mod trna;

use loci::Locus;
use record::Record;
pub(super) use record::starts_a_record;

use super::blame::list;
use super::orders::GeneOrders;
use super::plain::is_gap;
use crate::input::{InputError, Lines};

/// Reads the records of a file, and gathers what should be said of them.
#[derive(Default)]
pub(super) struct GenBankReader {
    /// The genomes with a leucine or serine tRNA that could be either of two.
    ambiguous: Vec<String>,
    pseudogenes: usize,
    nameless: usize,
}

impl GenBankReader {
    /// Reads the record that starts at the current line, and moves past it; `false` at the end.
    pub(super) fn read(
        &mut self,
        lines: &mut Lines<'_>,
        room: usize,
        orders: &mut GeneOrders,
    ) -> Result<bool, InputError> {
        let (record, more) = Record::read(lines, room)?;
        let mut genes = Vec::new();
        for locus in loci::find(&record)? {
            match name(&locus, &record) {
                _ if locus.is_pseudogene() => self.pseudogenes += 1,
                Some(name) => genes.push((orders.first_spelling(name), locus)),
                None => self.nameless += 1,
            }
        }
        let is_ambiguous = |name: &str| record.is_mitochondrial && trna::AMBIGUOUS.contains(&name);
        if let [(name, first), .., (last_name, last)] = &genes[..]
            && name == last_name
            && !is_ambiguous(name)
            && last.runs_on_into(first, record.length)
        {
            genes.pop();
        }
        orders.start(record.label(), record.line);
        orders.last().circular = Some(record.circular);
        for (name, locus) in &genes {
            orders.push(name, locus.is_minus(), lines)?;
            if is_ambiguous(name) && genes.iter().filter(|(other, _)| other == name).count() == 1 {
                let gene = orders.number(name);
                orders.last().ambiguous.push(gene);
            }
        }
        if genes.iter().any(|(name, _)| is_ambiguous(name)) {
            self.ambiguous.push(record.label());
        }
        orders.end().map_err(|error| error.with_remedy("give the record with its annotation"))?;
        Ok(more)
    }

    pub(super) fn finish(self, orders: &mut GeneOrders) {
        if !self.ambiguous.is_empty() {
            orders.note(format!(
                "with no anticodon or codon to tell which, trnL or trnS counts as repeated in {}",
                list(self.ambiguous.iter()),
            ));
        }
        for (count, kind) in
            [(self.pseudogenes, "pseudogenes"), (self.nameless, "genes with no name")]
        {
            if count > 0 {
                orders.note(format!("{kind} are left out: {count}"));
            }
        }
    }
}

/// What a gene is called, as one word of the plain format.
fn name(locus: &Locus<'_>, record: &Record) -> Option<String> {
    let known = match record.is_mitochondrial {
        true => mitos::name(locus, record),
        false => trna::with_anticodon(locus),
    };
    known.or_else(|| {
        let says_nothing = |text: &&str| {
            ["hypothetical", "unknown", "uncharacteri"]
                .iter()
                .any(|word| text.to_lowercase().starts_with(word))
        };
        let keys = ["gene", "standard_name", "product", "label", "locus_tag"];
        keys.into_iter()
            .flat_map(|key| locus.values(key))
            .filter(|text| !says_nothing(text))
            .find_map(as_one_word)
    })
}

fn as_one_word(text: &str) -> Option<String> {
    const LONGEST: usize = 200;
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let word = words.join("_");
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_sound = !word.is_empty() && !word.contains(char::REPLACEMENT_CHARACTER);
    is_sound.then(|| word[..word.floor_char_boundary(LONGEST)].to_owned())
}
