//! Beam search, for orders on which most two-gain moves lead nowhere.
//!
//! It goes a move at a time, and keeps only the rings with the best scores. It proves nothing.

mod proposals;
mod score;

use std::hash::BuildHasher;
use std::mem;

use rustc_hash::{FxBuildHasher, FxHashSet};
use state_space::Stop;

use self::proposals::{Proposal, propose_costly, propose_two_gain};
use self::score::{Scorer, score};
use super::exact::{QUICK, Screening, Search};
use crate::book::model::{BYTES_PER_GAP, Cut, Graph};

const NO_MOVE: u32 = u32::MAX;
/// Beyond this, new starts do more good than a wider beam.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Default)]
struct State {
    graph: Graph,
    even_parity: bool,
    /// The latest move, in the trail.
    last_move: u32,
    score: i64,
}

/// The memory of a beam, for each unit of its width.
fn bytes_per_state(graph: &Graph) -> usize {
    2 * graph.len() * BYTES_PER_GAP + 32 * graph.cycles.bound() as usize + 1024
}

/// The width of a beam that takes about so much work.
pub(crate) fn width_for(work: u64, root: &Graph) -> usize {
    (work / (root.len() as u64 + 16).pow(2) * 4) as usize
}

/// Looks for fewer than `to_beat` moves, the first `slack` of which are costly. Wherever the beam
/// dies out, it makes one costly move more.
pub(crate) fn beam(
    search: &mut Search<'_>,
    root: &Graph,
    width: usize,
    mut slack: u32,
    to_beat: u32,
) -> Result<Option<Vec<Cut>>, Stop> {
    if root.ring.is_sorted() {
        return Ok(Some(Vec::new()));
    }
    let budget = search.effort.purse.budget;
    let affordable = MOST_BYTES.min(budget.memory_left() / 2) / bytes_per_state(root);
    let width = width.min(affordable).max(1);
    let _held = budget.reserve(width * bytes_per_state(root))?;
    let mut length = root.cycles.bound() + slack;
    let mut level = vec![State { graph: root.clone(), last_move: NO_MOVE, ..State::default() }];
    let mut beam = Beam { search, width, trail: Vec::new(), spare: Vec::new() };
    while length < to_beat {
        let proposals = beam.propose(&level, slack)?;
        let next = beam.select(&level, &proposals, slack.saturating_sub(1))?;
        match next.last() {
            None => (slack, length) = (slack + 1, length + 1),
            Some(last) if last.graph.ring.is_sorted() => return Ok(Some(beam.moves_to(last))),
            Some(_) => {
                beam.spare.append(&mut mem::replace(&mut level, next));
                slack = slack.saturating_sub(1);
            }
        }
    }
    Ok(None)
}

struct Beam<'s, 'a> {
    search: &'s mut Search<'a>,
    width: usize,
    /// Each move made, after the index of the one before it.
    trail: Vec<(u32, Cut)>,
    /// States that are kept for their allocations.
    spare: Vec<State>,
}

impl Beam<'_, '_> {
    /// A few moves from each state, the best first. They are costly while there is slack.
    fn propose(&mut self, level: &[State], slack: u32) -> Result<Vec<Proposal>, Stop> {
        let share = (4 * (self.width + 4)).div_ceil(level.len());
        let mut proposals = Vec::new();
        for (parent, State { graph, score, .. }) in (0..).zip(level) {
            let start = proposals.len();
            let mut scorer = Scorer::new(graph, self.search.random.bits());
            let offer = |gaps| {
                proposals.push(Proposal { score: score + scorer.change(gaps), parent, gaps });
            };
            if slack > 0 {
                propose_costly(self.search, graph, slack, share, offer)?;
            } else {
                propose_two_gain(self.search, graph, share, offer)?;
            }
            let own = &mut proposals[start..];
            self.search.effort.spend_on_scan(8 * own.len())?;
            if own.len() > share {
                own.select_nth_unstable_by_key(share, |proposal| proposal.score);
                proposals.truncate(start + share);
            }
        }
        proposals.sort_unstable_by_key(|proposal| proposal.score);
        Ok(proposals)
    }

    /// The next level. If a ring is sorted, it comes last.
    fn select(
        &mut self,
        level: &[State],
        proposals: &[Proposal],
        slack: u32,
    ) -> Result<Vec<State>, Stop> {
        let mut next = Vec::new();
        let mut seen = FxHashSet::default();
        for &Proposal { parent, gaps, .. } in proposals {
            let parent = &level[parent as usize];
            let mut child = self.spare.pop().unwrap_or_default();
            self.search.effort.spend_on_ring(parent.graph.len())?;
            child.graph.ring.set_to_child(&parent.graph.ring, gaps);
            child.even_parity = parent.even_parity && parent.graph.cycles.cost(gaps) == 0;
            child.last_move = parent.last_move;
            let kept = self.trail.len();
            self.extend_trail(&mut child, [parent.graph.ring.cut_at(gaps)]);
            if seen.insert(FxBuildHasher.hash_one(&child.graph.ring.links))
                && self.survives(&mut child, slack)?
            {
                let sorted = child.graph.ring.is_sorted();
                next.push(child);
                if sorted || next.len() == self.width {
                    break;
                }
            } else {
                self.trail.truncate(kept);
                self.spare.push(child);
            }
        }
        Ok(next)
    }

    /// Sorts the parts that are easy, and scores the rest unless a bound rules it out.
    fn survives(&mut self, state: &mut State, slack: u32) -> Result<bool, Stop> {
        while !state.graph.ring.is_sorted() {
            if slack == 0 && state.graph.len() <= QUICK {
                let Some(cuts) = self.search.finish_off(&state.graph.ring)? else {
                    return Ok(false);
                };
                self.extend_trail(state, cuts);
                state.graph = Graph::default();
                break;
            }
            state.graph.analyse();
            match self.search.screen(&state.graph, slack, &mut state.even_parity, 0)? {
                Screening::Hopeless => return Ok(false),
                Screening::Open => {
                    state.score = score(&state.graph);
                    break;
                }
                Screening::Reduced(cuts, rest) => {
                    self.extend_trail(state, cuts);
                    state.graph.ring = rest;
                }
            }
        }
        Ok(true)
    }

    fn extend_trail(&mut self, state: &mut State, cuts: impl IntoIterator<Item = Cut>) {
        for cut in cuts {
            self.trail.push((state.last_move, cut));
            state.last_move = self.trail.len() as u32 - 1;
        }
    }

    fn moves_to(&self, state: &State) -> Vec<Cut> {
        let entry = |index: u32| self.trail.get(index as usize);
        let backwards =
            std::iter::successors(entry(state.last_move), |&&(before, _)| entry(before));
        let mut moves: Vec<Cut> = backwards.map(|&(_, cut)| cut).collect();
        moves.reverse();
        moves
    }
}
