//! Hurdles, after Christie (1999): components that need a costly move of their own.

use crate::book::model::Cycles;

/// Those of the `loose` components that have all the others, and all even cycles, in one arc.
///
/// Such a hurdle and what it encloses form a stretch of whole odd cycles, which moves elsewhere
/// do not disturb. Two-gain moves cannot sort it, so some costly move must cut it; and a move
/// cuts at most two such stretches for each unit of its cost.
pub(crate) fn hurdles<'a>(loose: &[&'a [u32]], cycles: &Cycles) -> Vec<&'a [u32]> {
    let even = cycles.iter().filter(|gaps| gaps.len() % 2 == 0).map(|gaps| (loose.len(), gaps));
    let owners = loose.iter().copied().enumerate().chain(even);
    let mut marked: Vec<(u32, usize)> =
        owners.flat_map(|(owner, gaps)| gaps.iter().map(move |&gap| (gap, owner))).collect();
    marked.sort_unstable();
    let mut runs = vec![0; loose.len() + 1];
    for (&(_, owner), &(_, next)) in marked.iter().zip(marked.iter().cycle().skip(1)) {
        runs[owner] += usize::from(owner != next);
    }
    loose.iter().zip(runs).filter(|&(_, runs)| runs <= 1).map(|(&gaps, _)| gaps).collect()
}
