//! Hurdles, after Christie (1999): components that need a costly move of their own.
//!
//! Orders made by many short moves need it, since their components lie far apart.

use crate::book::model::Cycles;

/// Those of the `loose` components that have all the others, and all even cycles, in one arc.
///
/// Such a hurdle and what it encloses form a stretch of whole odd cycles, which moves elsewhere
/// do not disturb. 2-moves cannot sort it, so some costly move must cut it; and a move
/// cuts at most two such stretches for each unit of its cost.
pub(crate) fn hurdles<'a>(loose: &[&'a [u32]], cycles: &Cycles) -> Vec<&'a [u32]> {
    let even = cycles
        .iter()
        .filter(|breakpoints| breakpoints.len() % 2 == 0)
        .map(|breakpoints| (loose.len(), breakpoints));
    let owners = loose.iter().copied().enumerate().chain(even);
    let mut marked: Vec<(u32, usize)> = owners
        .flat_map(|(owner, breakpoints)| {
            breakpoints.iter().map(move |&breakpoint| (breakpoint, owner))
        })
        .collect();
    marked.sort_unstable();
    let mut runs = vec![0; loose.len() + 1];
    for (&(_, owner), &(_, next)) in marked.iter().zip(marked.iter().cycle().skip(1)) {
        runs[owner] += usize::from(owner != next);
    }
    loose
        .iter()
        .zip(runs)
        .filter(|&(_, runs)| runs <= 1)
        .map(|(&breakpoints, _)| breakpoints)
        .collect()
}
