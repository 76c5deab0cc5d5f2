//! Reversals with transpositions: a descent, and the turns of a beam and of a complete search.

pub(crate) mod beam;
pub(crate) mod descent;
pub(crate) mod exact;
mod moves;
#[cfg(test)]
mod tests;

use state_space::Result;

use self::descent::descend;
use self::exact::MixedSearch;
use crate::book::bounds::LowerBound;
use crate::book::model::BreakpointGraph;
use crate::book::search::{Context, NamedMoves, Subproblem};

/// On a larger ring, the complete search never gets past its first costly move.
const LARGEST_FOR_SEARCH: usize = 200;

/// Descends to the largest ring that a beam can sort in so much work, and runs it from there.
pub fn search_widely(
    subproblem: Subproblem,
    root: &BreakpointGraph,
    work: u64,
    context: &mut Context,
) -> Result {
    let (moves, rest) = descend(root, beam::largest_for(work), context)?;
    context.meter.spend(4 * moves.len() as u64)?;
    let width = beam::width_for(work, &rest);
    let to_beat = || subproblem.open().end.saturating_sub(moves.len() as u32);
    // The beam aims at one move less than the best, so each success calls for another.
    while subproblem.is_open(context.meter.budget())
        && let Some(last) = beam::beam(context, &rest, width, to_beat())?
    {
        subproblem.offer(NamedMoves::Signed([&moves[..], &last].concat()));
    }
    Ok(())
}

/// Rules out one length after another, until one is enough or the work is done.
pub fn search_exactly(
    subproblem: Subproblem,
    root: &BreakpointGraph,
    work: u64,
    context: &mut Context,
) -> Result {
    if root.len() > LARGEST_FOR_SEARCH {
        return Ok(());
    }
    // The smaller the ring and its longest cycle, the likelier it is that the search comes to an end.
    let longest = root.cycles.iter().map(<[u32]>::len).max().unwrap_or(1);
    let share = (256 * 256 / root.len().pow(2)).min(45_usize.pow(4) / longest.pow(4));
    let share = share.clamp(1, 128) as u64;
    context.meter.allow(work * share);
    let mut search = MixedSearch::new(context);
    while let Some(length) = subproblem.open().next() {
        match search.sort(root, length - root.cycles.bound())? {
            Some(moves) => subproblem.offer(NamedMoves::Signed(moves)),
            None => subproblem.raise(LowerBound::cycles(&root.cycles).searched_up_to(length + 1)),
        }
    }
    Ok(())
}
