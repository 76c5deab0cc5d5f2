//! Words for the genes that keep genomes from being compared.

use std::collections::BTreeMap;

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
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (_, name) in genes.iter().enumerate().filter(|&(gene, _)| is_missing(gene)) {
        let plain = || name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        groups.entry(mitos::likely_name(name).unwrap_or_else(plain)).or_default().push(name);
    }
    let (mut by_case, mut synonyms) = (Vec::new(), Vec::new());
    for names in groups.into_values().filter(|names| names.len() > 1) {
        let alike = |name: &&str| name.to_lowercase() == names[0].to_lowercase();
        // `trnL1` and `trnL2` are two genes, though `trnL` may be either.
        let numbered =
            |name: &&str| name.len() == 5 && name.starts_with("trn") && name.ends_with(['1', '2']);
        if names.iter().all(alike) {
            by_case.push(names.join("/"));
        } else if !names.iter().all(numbered) {
            synonyms.push(names.join("/"));
        }
    }
    let lines = [("differ only by case", by_case), ("look like synonyms", synonyms)];
    let lines = lines.into_iter().filter(|(_, groups)| !groups.is_empty());
    lines.map(|(how, groups)| format!("\nthese names {how}: {}", list(groups.iter()))).collect()
}
