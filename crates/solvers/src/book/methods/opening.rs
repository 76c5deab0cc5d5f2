//! The first bounds, which settle most orders: greedy moves, and a short search of what they leave.

use super::exact::{Ending, Search};
use super::greedy::{Line, approximate, descend, unwind_runs};
use crate::book::model::{Cut, Graph, Ring};

/// How many gaps the descent leaves to the search, try after try.
const RESTS: [usize; 6] = [14, 20, 28, 40, 56, 80];
/// A descent that leaves more gaps than this is stuck, and not tried again.
const LARGEST_REST: usize = 100;

/// The descent after any long reversed runs have been unwound, and unless that meets the bound, the
/// descent of the order as it is.
pub(crate) fn first_bounds(
    items: &[u32],
    root: &Graph,
    search: &mut Search<'_>,
) -> (u32, Vec<Cut>) {
    let Some(unwound) = unwind_and_descend(items, root, search) else {
        return descend_and_search(items, root, search);
    };
    if unwound.len() == quick_bound(root) as usize {
        return (unwound.len() as u32, unwound);
    }
    let (lower, plain) = descend_and_search(items, root, search);
    (lower, if unwound.len() < plain.len() { unwound } else { plain })
}

fn quick_bound(graph: &Graph) -> u32 {
    graph.cycles.bound().max(graph.descent_bound())
}

/// Moves that sort, if there is a run to unwind.
fn unwind_and_descend(items: &[u32], root: &Graph, search: &mut Search<'_>) -> Option<Vec<Cut>> {
    let mut moves = unwind_runs(root);
    if moves.is_empty() {
        return None;
    }
    let mut line = Line::new(items);
    for &cut in &moves {
        line.apply(cut);
    }
    let items = line.items();
    moves.extend(descend_and_search(&items, &Graph::of(Ring::of(&items)), search).1);
    Some(moves)
}

/// A lower bound, and moves within 1.5 times it. On random orders, they nearly always meet.
fn descend_and_search(items: &[u32], root: &Graph, search: &mut Search<'_>) -> (u32, Vec<Cut>) {
    let mut lower = quick_bound(root);
    let (mut moves, mut descended) = (Vec::new(), None);
    for size in RESTS {
        let whole = root.len() <= size;
        (moves, descended) = if whole {
            (Vec::new(), None)
        } else {
            let (moves, ring) = descend(items, size, &mut search.random);
            (moves, Some(Graph::of(ring)))
        };
        let rest = descended.as_ref().unwrap_or(root);
        if rest.len() > LARGEST_REST {
            break;
        }
        // Two-gain moves on odd cycles keep the parity, so the rest tells that of the whole.
        if !whole && root.cycles.all_odd() && rest.has_odd_parity() {
            lower = lower.max(root.cycles.bound() + 1);
        }
        let wanted = lower - moves.len() as u32;
        let lengths = wanted..wanted + if whole { 3 } else { 1 };
        match search.attempt(rest, lengths, 2 * (size * size) as u64) {
            Ending::Sorted(last) => {
                moves.extend(last);
                return (moves.len() as u32, moves);
            }
            Ending::Needs(more) if whole => {
                lower = more;
                break;
            }
            Ending::Needs(_) => {}
        }
    }
    moves.extend(approximate(descended.as_ref().unwrap_or(root)));
    (lower, moves)
}
