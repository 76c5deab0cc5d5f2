//! Words for the genes that keep genomes from being compared.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::genbank::mitos;
use crate::input::abridge;

/// Names with commas between, cut to a length that fits in a message.
pub(super) fn list(mut names: impl Iterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 40;
    let shown: Vec<_> = names.by_ref().take(MOST).map(|name| abridge(name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Lines on the names that seem to be one gene's, each with a line feed before it. Only genes that
/// some genome lacks are suspected.
pub(super) fn lookalikes(genes: &[String], is_missing: impl Fn(usize) -> bool) -> String {
    // Bacteria bring hundreds of thousands of locus tags, so only a hash is held of each key.
    let suspects = (0..genes.len()).filter(|&gene| is_missing(gene));
    let mut hashes: Vec<_> =
        suspects.map(|gene| (FxBuildHasher.hash_one(key(&genes[gene])), gene)).collect();
    hashes.sort_unstable();
    let runs = hashes.chunk_by(|left, right| left.0 == right.0).filter(|run| run.len() > 1);
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for &(_, gene) in runs.flatten() {
        groups.entry(key(&genes[gene])).or_default().push(&genes[gene]);
    }
    let (mut by_case, mut synonyms) = (Vec::new(), Vec::new());
    for names in groups.into_values().filter(|names| names.len() > 1) {
        let alike = |name: &&str| name.to_lowercase() == names[0].to_lowercase();
        if names.iter().all(alike) {
            by_case.push(names.join("/"));
        } else if !names.iter().copied().all(is_numbered)
            && !names.iter().copied().all(has_anticodon)
        {
            synonyms.push(names.join("/"));
        }
    }
    let lines = [("differ only by case", by_case), ("look like synonyms", synonyms)];
    let lines = lines.into_iter().filter(|(_, groups)| !groups.is_empty());
    lines.map(|(how, groups)| format!("\nthese names {how}: {}", list(groups.iter()))).collect()
}

/// What the spellings of one gene have in common.
fn key(name: &str) -> String {
    let plain = || name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    mitos::likely_name(name).unwrap_or_else(plain)
}

/// `trnL1` and `trnL2` are two genes, though `trnL` may be either.
fn is_numbered(name: &str) -> bool {
    matches!(name.as_bytes(), [b't', b'r', b'n', _, b'1' | b'2'])
}

/// So are a plastid's `trnL-CAA` and `trnL-UAG`.
fn has_anticodon(name: &str) -> bool {
    matches!(name.as_bytes(), [b't', b'r', b'n', _, b'-', bases @ ..]
        if bases.len() == 3 && bases.iter().all(|base| b"ACGU".contains(base)))
}
