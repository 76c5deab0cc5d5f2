//! Makes genomes comparable: one shape, the same genes, the same strands.

use rustc_hash::FxHashSet;

use super::syntax::{File, Gene};
use super::{GenomeOptions, Genomes};
use crate::InputError;

pub(super) fn reconcile(mut file: File, options: GenomeOptions) -> Result<Genomes, InputError> {
    let circular = settle_shape(&mut file, options.circular)?;
    keep_shared_genes(&mut file, options.shared_genes)?;
    align_strands(&mut file, options.ignore_strand)?;
    note_repeated_names(&mut file);
    let File { genomes, genes, notes, .. } = file;
    let (names, orders) = genomes
        .into_iter()
        .map(|genome| (genome.name, genome.genes.iter().map(|gene| gene.number).collect()))
        .unzip();
    Ok(Genomes { names, orders, genes, circular, notes })
}

/// Whether the chromosomes are circular.
fn settle_shape(file: &mut File, asked: Option<bool>) -> Result<bool, InputError> {
    let shape = |circular| if circular { "circular" } else { "linear" };
    if let Some(circular) = asked {
        if file.genomes.iter().any(|genome| genome.circular == Some(!circular)) {
            let (marked, taken) = (shape(!circular), shape(circular));
            file.notes.push(format!("chromosomes marked as {marked} are taken as {taken}"));
        }
        return Ok(circular);
    }
    let first = &file.genomes[0];
    for genome in &file.genomes {
        let cause = match genome.circular {
            None => format!("`{}` has no end mark: `$` for linear, `)` for circular", genome.name),
            Some(circular) if genome.circular != first.circular => {
                let (this, that) = (shape(circular), shape(!circular));
                format!("`{}` is {this}, but `{}` is {that}", genome.name, first.name)
            }
            Some(_) => continue,
        };
        return Err(file
            .error(&genome.header, cause)
            .with_remedy("give `--circular` or `--linear`"));
    }
    Ok(first.circular == Some(true))
}

fn keep_shared_genes(file: &mut File, may_drop: bool) -> Result<(), InputError> {
    let mut holders = vec![0; file.genes.len()];
    let mut last_holder = vec![None; file.genes.len()];
    let mut repeated = vec![false; file.genes.len()];
    for (index, genome) in file.genomes.iter().enumerate() {
        for gene in genome.genes.iter().map(|gene| gene.number as usize) {
            match last_holder[gene].replace(index) {
                Some(last) if last == index => repeated[gene] = true,
                _ => holders[gene] += 1,
            }
        }
    }
    let missing: Vec<bool> = holders.iter().map(|&count| count < file.genomes.len()).collect();
    let is_unshared = |gene: &Gene| repeated[gene.number as usize] || missing[gene.number as usize];
    let Some(first) = file.genomes.iter().flat_map(|genome| &genome.genes).find(|g| is_unshared(g))
    else {
        return Ok(());
    };
    let kinds = [("repeated", &repeated), ("not in every genome", &missing)];
    let kinds = kinds.iter().filter(|(_, genes)| genes.contains(&true));
    let kinds: Vec<_> =
        kinds.map(|(kind, genes)| format!("{kind}: {}", list(file, genes))).collect();
    let kinds = kinds.join("; ");
    if file.genomes[0].genes.iter().all(is_unshared) {
        return Err(file.error(&first.place, format!("no gene is once in every genome ({kinds})")));
    }
    if !may_drop {
        return Err(file
            .error(&first.place, format!("some genes are not once in every genome ({kinds})"))
            .with_remedy("`--shared-genes` drops them"));
    }
    file.notes.push(format!("some genes are dropped ({kinds})"));
    file.genomes.iter_mut().for_each(|genome| genome.genes.retain(|gene| !is_unshared(gene)));
    Ok(())
}

/// Compares each genome's strands with the first's.
fn align_strands(file: &mut File, may_differ: bool) -> Result<(), InputError> {
    let mut minus = vec![false; file.genes.len()];
    for gene in &file.genomes[0].genes {
        minus[gene.number as usize] = gene.minus;
    }
    let is_flipped = |gene: &Gene| gene.minus != minus[gene.number as usize];
    let mut flipped = vec![false; file.genes.len()];
    let mut first_flip = None;
    for genome in &mut file.genomes {
        let flips = genome.genes.iter().filter(|gene| is_flipped(gene)).count();
        if flips == genome.genes.len() {
            genome.genes.reverse();
            let name = &genome.name;
            file.notes
                .push(format!("`{name}` was read from the other strand, and is turned round"));
            continue;
        }
        if 2 * flips > genome.genes.len() {
            let name = &genome.name;
            file.notes.push(format!(
                "`{name}` is not turned round: most of its genes differ in strand, but not all"
            ));
        }
        for gene in genome.genes.iter().filter(|gene| is_flipped(gene)) {
            flipped[gene.number as usize] = true;
            first_flip.get_or_insert_with(|| gene.place.clone());
        }
    }
    let Some(place) = first_flip else { return Ok(()) };
    let genes = list(file, &flipped);
    if !may_differ {
        return Err(file
            .error(&place, format!("no move flips a gene, but some differ in strand ({genes})"))
            .with_remedy("`--ignore-strand` compares their order alone"));
    }
    file.notes.push(format!("differences of strand are ignored ({genes})"));
    Ok(())
}

fn note_repeated_names(file: &mut File) {
    let mut seen = FxHashSet::default();
    for genome in file.genomes.iter().filter(|genome| !seen.insert(&genome.name)) {
        let (name, line) = (&genome.name, genome.header.0 + 1);
        file.notes.push(format!("`{name}`, on line {line}, has the name of an earlier genome"));
    }
}

/// The names of the chosen genes.
fn list(file: &File, chosen: &[bool]) -> String {
    let names = file.genes.iter().zip(chosen).filter(|(_, chosen)| **chosen);
    names.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}
