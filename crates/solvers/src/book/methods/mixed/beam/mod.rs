//! Beam search (Lowerre, 1976) for reversals with transpositions. It proves nothing.
//!
//! Orders with few reversals among many transpositions need it: each cycle has to be taken at a
//! moment when it is untwisted, and there are few chances. A move can be made on the list, or
//! undone on the target, where other cycles are untwisted. So the beam works from both ends of the
//! solution.

mod proposals;

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use state_space::{BudgetedHeap, BudgetedMap, Stop};

use self::proposals::{MOVE, draw_costly, draw_two_moves, score};
use super::descent::transpose;
use super::exact::hurdles;
use crate::book::bounds::locked_cycles;
use crate::book::methods::trail::{LastMove, Trail};
use crate::book::methods::transpositions::exact::ExactSearch;
use crate::book::model::{BreakpointGraph, SignedCut};

/// Beyond this, new starts do more good than a wider beam.
const MOST_BYTES: usize = 256 << 20;

/// The most breakpoints on which a beam of width 1 takes about so much work.
pub(crate) fn largest_for(work: u64) -> usize {
    (2 * work).isqrt() as usize
}

/// The width of a beam that takes about so much work.
pub(crate) fn width_for(work: u64, root: &BreakpointGraph) -> usize {
    (2 * work / (root.len() as u64 + 16).pow(2)).max(1) as usize
}

/// Which of the two orders a state's moves change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    List,
    /// The graph is of the inverse, and its moves are undone at the end of the solution.
    Target,
}

struct SignedState {
    graph: BreakpointGraph,
    side: Side,
    last_move: LastMove,
    /// The slack that its hurdles and locked cycles need.
    slack: u32,
}

impl SignedState {
    /// This state, and the same seen from the other side.
    fn both_sides(self) -> [Self; 2] {
        let side = if self.side == Side::List { Side::Target } else { Side::List };
        [Self { graph: BreakpointGraph::of(self.graph.ring.inverse()), side, ..self }, self]
    }
}

/// A move from a state, in the order of its score. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SignedProposal {
    score: i32,
    /// Breaks ties, so that a new start goes another way.
    chance: u32,
    parent: u32,
    cut: SignedCut,
    /// The slack that the score includes.
    slack: u32,
}

/// Looks for fewer than `to_beat` moves.
pub(crate) fn beam(
    search: &mut ExactSearch<'_, '_>,
    root: &BreakpointGraph,
    width: usize,
    to_beat: u32,
) -> Result<Option<Vec<SignedCut>>, Stop> {
    if root.len() == 0 {
        return Ok((to_beat > 0).then(Vec::new));
    }
    // Two levels of states, from both sides, may take half of the beam's memory.
    let (budget, bytes) = (search.effort.budget(), 4 * BreakpointGraph::bytes_for(root.len()));
    let width = width.min(MOST_BYTES.min(budget.memory_left() / 2) / 2 / bytes).max(1);
    let _states = budget.reserve(width * bytes)?;
    let slack = hurdles(root, search)?.div_ceil(2) as u32;
    let start = SignedState {
        graph: root.clone(),
        side: Side::List,
        last_move: LastMove::default(),
        slack,
    };
    let mut level = Vec::from(start.both_sides());
    let mut beam = SignedBeam {
        search,
        width,
        left: to_beat,
        best: None,
        trail: Trail::new(budget),
        proposals: BudgetedHeap::new(budget),
        seen: BudgetedMap::new(budget),
        child: BreakpointGraph::default(),
    };
    while !level.is_empty() && beam.left > 0 {
        beam.left -= 1;
        beam.propose(&level)?;
        level = beam.select(&level)?;
    }
    Ok(beam.best)
}

struct SignedBeam<'s, 'a, 'b> {
    search: &'s mut ExactSearch<'a, 'b>,
    width: usize,
    /// A state of the next level has to be sorted in fewer moves than this.
    left: u32,
    best: Option<Vec<SignedCut>>,
    trail: Trail<(Side, SignedCut)>,
    proposals: BudgetedHeap<Reverse<SignedProposal>>,
    /// The hashes of the proposals' rings.
    seen: BudgetedMap<u64, ()>,
    child: BreakpointGraph,
}

impl SignedBeam<'_, '_, '_> {
    /// Scores a few moves from each state.
    fn propose(&mut self, level: &[SignedState]) -> Result<(), Stop> {
        self.proposals.clear();
        self.seen.clear();
        let (mut cuts, mut ranks) = (Vec::new(), Vec::new());
        for (parent, state) in (0..).zip(level) {
            cuts.clear();
            draw_two_moves(&state.graph, &mut self.search.random, &mut cuts);
            if (state.slack > 0 || cuts.is_empty()) && state.graph.cycles.bound() < self.left {
                draw_costly(&state.graph, &mut self.search.random, &mut cuts);
            }
            for &cut in &cuts {
                self.search.effort.spend_on_ring(2 * state.graph.len())?;
                self.child.ring.set_to_child(&state.graph.ring, cut);
                let hash = FxBuildHasher.hash_one(&self.child.ring.mates);
                if self.seen.insert(hash, ())?.is_none() {
                    self.child.analyse();
                    let locked = locked_cycles(&self.child).div_ceil(2) as u32;
                    let slack = state.slack.saturating_sub(state.graph.cost(cut)).max(locked);
                    if self.child.cycles.bound() + slack >= self.left {
                        continue;
                    }
                    let score = score(&self.child, &mut ranks) + MOVE * slack as i32;
                    let chance = self.search.random.bits() as u32;
                    self.proposals.push(Reverse(SignedProposal {
                        score,
                        chance,
                        parent,
                        cut,
                        slack,
                    }))?;
                }
            }
        }
        Ok(())
    }

    /// The next level. Hurdles are slow to find, so only the best proposals are searched for them.
    fn select(&mut self, level: &[SignedState]) -> Result<Vec<SignedState>, Stop> {
        let (mut next, mut taken) = (Vec::new(), 0);
        while taken < self.width
            && let Some(Reverse(proposal)) = self.proposals.pop()
        {
            let SignedState { graph: ref parent, side, mut last_move, .. } =
                level[proposal.parent as usize];
            self.search.effort.spend_on_ring(4 * parent.len())?;
            self.child.ring.set_to_child(&parent.ring, proposal.cut);
            self.child.analyse();
            let slack = proposal.slack.max(hurdles(&self.child, self.search)?.div_ceil(2) as u32);
            if self.child.cycles.bound() + slack >= self.left {
                continue;
            }
            if slack > proposal.slack {
                let score = proposal.score + MOVE * (slack - proposal.slack) as i32;
                self.proposals.push(Reverse(SignedProposal { score, slack, ..proposal }))?;
                continue;
            }
            let cut = match side {
                Side::List => parent.ring.cut_at(proposal.cut),
                Side::Target => parent.ring.undoing(proposal.cut),
            };
            self.trail.extend([(side, cut)], &mut last_move)?;
            taken += 1;
            if self.child.ring.has_twist() {
                next.extend(
                    SignedState { graph: self.child.clone(), side, last_move, slack }.both_sides(),
                );
            } else {
                self.finish(side, last_move);
            }
        }
        Ok(next)
    }

    /// Sorts the newest child, which has no twisted edge, by transpositions.
    fn finish(&mut self, side: Side, last_move: LastMove) {
        let mut middle = transpose(&self.child.ring, self.search);
        self.search.effort.allow(u64::MAX);
        if middle.len() < self.left as usize {
            self.left = middle.len() as u32;
            // The same cuts undo a transposition.
            if side == Side::Target {
                middle.reverse();
            }
            let trail = self.trail.moves_to(last_move);
            let on = |side| trail.iter().filter(move |&&(own, _)| own == side).map(|&(_, cut)| cut);
            self.best = Some(on(Side::List).chain(middle).chain(on(Side::Target).rev()).collect());
        }
    }
}
