//! Beam search (Lowerre, 1976) for reversals with transpositions. It proves nothing.
//!
//! Only a reversal untwists an edge, and it is a 2-move only on an even cycle, which it uses up. So
//! the beam keeps the rings with the fewest twisted edges in odd cycles, and the most even cycles
//! still in hand.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use state_space::{BudgetedHeap, BudgetedMap, Stop};

use super::descent::transpose;
use super::exact::hurdles;
use crate::book::methods::trail::{LastMove, Trail};
use crate::book::methods::transpositions::exact::ExactSearch;
use crate::book::model::{BreakpointGraph, SignedCut};
use crate::random::Random;

/// Beyond this, new starts do more good than a wider beam.
const MOST_BYTES: usize = 256 << 20;
/// How many 2-moves are drawn for each state.
const DRAWS: usize = 16;

// The weights were tuned on orders of 1,000 genes after random moves.
const MOVE: i32 = 64;
const TWIST: i32 = 4;
const EVEN_CYCLE: i32 = 8;

/// The most breakpoints on which a beam of width 1 takes about so much work.
pub(crate) fn largest_for(work: u64) -> usize {
    (work.isqrt() as usize).max(32)
}

/// The width of a beam that takes about so much work.
pub(crate) fn width_for(work: u64, root: &BreakpointGraph) -> usize {
    (work / (root.len() as u64 + 16).pow(2)).max(1) as usize
}

#[derive(Clone)]
struct State {
    graph: BreakpointGraph,
    last_move: LastMove,
    /// The slack that its hurdles need.
    slack: u32,
}

/// A move from a state, in the order of its score. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Proposal {
    score: i32,
    hash: u64,
    parent: u32,
    cut: SignedCut,
    /// The slack for hurdles that the score includes.
    slack: u32,
}

/// Looks for fewer than `to_beat` moves.
pub(crate) fn beam(
    search: &mut ExactSearch<'_, '_>,
    root: &BreakpointGraph,
    width: usize,
    mut to_beat: u32,
) -> Result<Option<Vec<SignedCut>>, Stop> {
    let (budget, bytes) = (search.effort.budget(), BreakpointGraph::bytes_for(root.len()));
    // Two levels of states may take half of the beam's memory. The trail grows into the rest.
    let width = width.min(MOST_BYTES.min(budget.memory_left() / 2) / 4 / bytes).max(1);
    let _states = budget.reserve((2 * width + 1) * bytes)?;
    let (mut trail, mut proposals, mut seen) =
        (Trail::new(budget), BudgetedHeap::new(budget), BudgetedMap::new(budget));
    let slack = hurdles(root, search)?.div_ceil(2) as u32;
    let mut level = vec![State { graph: root.clone(), last_move: LastMove::default(), slack }];
    let (mut best, mut child, mut cuts) = (None, BreakpointGraph::default(), Vec::new());
    let mut depth = 0;
    while !level.is_empty() && root.len() > 0 {
        depth += 1;
        proposals.clear();
        seen.clear();
        for (parent, state) in (0..).zip(&level) {
            let spare = to_beat.saturating_sub(depth + state.graph.cycles.bound());
            draw(state, spare > 0, &mut search.random, &mut cuts);
            for &cut in &cuts {
                search.effort.spend_on_ring(state.graph.len())?;
                child.ring.set_to_child(&state.graph.ring, cut);
                let hash = FxBuildHasher.hash_one(&child.ring.mates);
                if seen.insert(hash, ())?.is_none() {
                    child.analyse();
                    let slack = state.slack.saturating_sub(state.graph.cost(cut));
                    let score = score(&child) + MOVE * slack as i32;
                    proposals.push(Reverse(Proposal { score, hash, parent, cut, slack }))?;
                }
            }
        }
        let (mut next, mut taken) = (Vec::new(), 0);
        while taken < width
            && let Some(Reverse(proposal)) = proposals.pop()
        {
            let State { graph: ref parent, mut last_move, .. } = level[proposal.parent as usize];
            search.effort.spend_on_ring(2 * parent.len())?;
            child.ring.set_to_child(&parent.ring, proposal.cut);
            child.analyse();
            let slack = hurdles(&child, search)?.div_ceil(2) as u32;
            if depth + child.cycles.bound() + slack >= to_beat {
                continue;
            }
            if slack > proposal.slack {
                let score = proposal.score + MOVE * (slack - proposal.slack) as i32;
                proposals.push(Reverse(Proposal { score, slack, ..proposal }))?;
                continue;
            }
            trail.extend([parent.ring.cut_at(proposal.cut)], &mut last_move)?;
            taken += 1;
            if child.ring.has_twist() {
                next.push(State { graph: child.clone(), last_move, slack });
                continue;
            }
            let last = transpose(&child.ring, search);
            search.effort.allow(u64::MAX);
            if depth + (last.len() as u32) < to_beat {
                to_beat = depth + last.len() as u32;
                best = Some([trail.moves_to(last_move), last].concat());
            }
        }
        level = next;
    }
    Ok(best)
}

fn score(graph: &BreakpointGraph) -> i32 {
    let mut score = MOVE * graph.cycles.bound() as i32;
    for members in graph.cycles.iter() {
        let twisted = members.iter().filter(|&&at| graph.ring.is_twisted(at)).count() as i32;
        score += if members.len() % 2 == 1 { TWIST * twisted } else { -EVEN_CYCLE };
    }
    score
}

/// A few 2-moves at random, most of which glue a breakpoint, and if allowed a few costly ones.
fn draw(
    State { graph, slack, .. }: &State,
    may_cost: bool,
    random: &mut Random,
    cuts: &mut Vec<SignedCut>,
) {
    cuts.clear();
    let size = graph.len();
    let start = random.below(size);
    let draws = DRAWS;
    for x in (start..start + 2 * size).map(|x| (x % size) as u32) {
        let length = graph.cycles.length(x) as usize;
        let piece = if random.below(4) == 0 { 1 + 2 * random.below(length / 2) } else { 1 };
        let (mut chosen, mut count) = (None, 0);
        graph.two_moves(x, piece, |cut| {
            count += 1;
            if count == 1 || random.below(count) == 0 {
                chosen = Some(cut);
            }
        });
        cuts.extend(chosen);
        if cuts.len() == draws {
            break;
        }
    }
    if !may_cost {
        return;
    }
    let wanted = cuts.len() + if *slack > 0 || cuts.len() < draws / 2 { draws } else { 2 };
    for _ in 0..8 * draws {
        let x = random.below(size) as u32;
        let members = graph.cycles.around(x).0;
        let (y, z) = (members[random.below(members.len())], random.below(size) as u32);
        let cut = match random.below(3) {
            0 => SignedCut::Reversal([x, y]),
            1 => SignedCut::Reversal([x, z]),
            _ => SignedCut::Transposition([x, y, z]),
        };
        let cut = cut.ascending();
        if cuts.len() < wanted && cut.gaps().is_sorted_by(|a, b| a < b) && graph.cost(cut) == 1 {
            cuts.push(cut);
        }
    }
}
