//! Beam search (Lowerre, 1976), for orders on which most 2-moves lead nowhere, as with reversed
//! segments.
//!
//! It goes a move at a time, and keeps only the rings with the best scores. It proves nothing.

mod proposals;
mod score;

use std::hash::BuildHasher;
use std::mem;

use rustc_hash::FxBuildHasher;
use state_space::{BudgetedMap, BudgetedVec, Reservation, Stop};

use self::proposals::{Proposal, propose_costly, propose_two_moves};
use self::score::{Scorer, score};
use super::exact::{ExactSearch, QUICK, Screening};
use crate::book::methods::trail::{LastMove, Trail};
use crate::book::model::{Cut, CycleGraph};

/// Beyond this, new starts do more good than a wider beam.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Default)]
struct State {
    graph: CycleGraph,
    even_parity: bool,
    last_move: LastMove,
    score: i64,
}

/// The most that a state holds. Rings only shrink, so none is larger than the root.
fn state_bytes(root: &CycleGraph) -> usize {
    size_of::<State>() + CycleGraph::bytes_for(root.len())
}

/// The width of a beam that takes about so much work.
pub(crate) fn width_for(work: u64, root: &CycleGraph) -> usize {
    (work / (root.len() as u64 + 16).pow(2) * 4) as usize
}

/// Looks for fewer than `to_beat` moves, the first `slack` of which are costly. Wherever the beam
/// dies out, it makes one costly move more.
pub(crate) fn beam(
    search: &mut ExactSearch<'_, '_>,
    root: &CycleGraph,
    width: usize,
    mut slack: u32,
    to_beat: u32,
) -> Result<Option<Vec<Cut>>, Stop> {
    if root.ring.is_sorted() {
        return Ok(Some(Vec::new()));
    }
    let budget = search.effort.budget();
    // Two levels of states may take half of the beam's memory. The trail grows into the rest.
    let width = width.min(MOST_BYTES.min(budget.memory_left() / 2) / 4 / state_bytes(root)).max(1);
    let mut length = root.cycles.bound() + slack;
    let mut level = vec![State { graph: root.clone(), ..State::default() }];
    let mut beam = Beam {
        search,
        width,
        trail: Trail::new(budget),
        seen: BudgetedMap::new(budget),
        spare: Vec::new(),
        _states: budget.reserve((2 * width + 1) * state_bytes(root))?,
    };
    let mut proposals = BudgetedVec::new(budget);
    while length < to_beat {
        beam.propose(&level, slack, &mut proposals)?;
        let next = beam.select(&level, &proposals, slack.saturating_sub(1))?;
        match next.last() {
            None => (slack, length) = (slack + 1, length + 1),
            Some(last) if last.graph.ring.is_sorted() => {
                return Ok(Some(beam.trail.moves_to(last.last_move)));
            }
            Some(_) => {
                beam.spare.append(&mut mem::replace(&mut level, next));
                slack = slack.saturating_sub(1);
            }
        }
    }
    Ok(None)
}

struct Beam<'s, 'a, 'b> {
    search: &'s mut ExactSearch<'a, 'b>,
    width: usize,
    trail: Trail<Cut>,
    /// The hashes of the rings of the next level.
    seen: BudgetedMap<u64, ()>,
    /// States that are kept for their allocations.
    spare: Vec<State>,
    _states: Reservation,
}

impl Beam<'_, '_, '_> {
    /// A few moves from each state, the best first. They are costly while there is slack.
    fn propose(
        &mut self,
        level: &[State],
        slack: u32,
        proposals: &mut BudgetedVec<Proposal>,
    ) -> Result<(), Stop> {
        let share = (4 * (self.width + 4)).div_ceil(level.len());
        proposals.clear();
        for (parent, State { graph, score, .. }) in (0..).zip(level) {
            let start = proposals.len();
            let mut scorer = Scorer::new(graph, self.search.random.bits());
            // Where memory is short, the beam makes do with the proposals that fit.
            let offer = |breakpoints| {
                let _ = proposals.push(Proposal {
                    score: score + scorer.change(breakpoints),
                    parent,
                    breakpoints,
                });
            };
            if slack > 0 {
                propose_costly(self.search, graph, slack, share, offer)?;
            } else {
                propose_two_moves(self.search, graph, share, offer)?;
            }
            let own = &mut proposals[start..];
            self.search.effort.spend_on_scan(8 * own.len())?;
            if own.len() > share {
                own.select_nth_unstable_by_key(share, |proposal| proposal.score);
                proposals.truncate(start + share);
            }
        }
        proposals.sort_unstable_by_key(|proposal| proposal.score);
        Ok(())
    }

    /// The next level. If a ring is sorted, it comes last.
    fn select(
        &mut self,
        level: &[State],
        proposals: &[Proposal],
        slack: u32,
    ) -> Result<Vec<State>, Stop> {
        let mut next = Vec::new();
        self.seen.clear();
        for &Proposal { parent, breakpoints, .. } in proposals {
            let parent = &level[parent as usize];
            let mut child = self.spare.pop().unwrap_or_default();
            self.search.effort.spend_on_ring(parent.graph.len())?;
            child.graph.ring.set_to_child(&parent.graph.ring, breakpoints);
            child.even_parity = parent.even_parity && parent.graph.cycles.cost(breakpoints) == 0;
            child.last_move = parent.last_move;
            let kept = self.trail.len();
            self.extend_trail(&mut child, [parent.graph.ring.cut_at(breakpoints)])?;
            if self.seen.insert(FxBuildHasher.hash_one(&child.graph.ring.links), ())?.is_none()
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
                self.extend_trail(state, cuts)?;
                state.graph = CycleGraph::default();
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
                    self.extend_trail(state, cuts)?;
                    state.graph.ring.copy_from(&rest);
                }
            }
        }
        Ok(true)
    }

    fn extend_trail(
        &mut self,
        state: &mut State,
        cuts: impl IntoIterator<Item = Cut>,
    ) -> Result<(), Stop> {
        self.trail.extend(cuts, &mut state.last_move)
    }
}
