//! The [beam](crate::book::search::beam) for reversals with transpositions.
//!
//! Orders with few reversals among many transpositions need it: the transpositions have to bring
//! the items of each strand together, and there are few chances. A move can be made on the list, or
//! undone on the target, so the beam works from both ends of the solution.
//!
//! A state with one reversal left meets far stricter bounds than one with two, so their scores say
//! nothing of each other. Each number of reversals has a lane of the beam to itself.

mod proposals;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use state_space::Result;

use self::proposals::{LANES, Proposer, Step};
use super::descent::transpose;
use super::exact::count_hurdles;
use crate::book::bounds::{locked_cycles, strand_slack};
use crate::book::model::{BreakpointGraph, SignedCut, SignedRing};
use crate::book::search::{Beam, Context, Guide, LastMove, Trail};

/// A state with room for just three reversals takes so many places. They seldom decide the case.
const PLACES_OF_THREE: usize = 3;

/// The most breakpoints on which a beam of width 1 takes about so much work.
pub fn largest_for(work: u64) -> usize {
    (2 * work).isqrt() as usize
}

/// The width of a beam that takes about so much work.
pub fn width_for(work: u64, root: &BreakpointGraph) -> usize {
    (2 * work / (root.len() as u64 + 16).pow(2)).max(1) as usize
}

/// Which of the two orders a move changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    List,
    /// The ring is the inverse, and its moves are undone at the end of the solution.
    Target,
}

struct SignedState {
    /// As seen from each side.
    rings: [SignedRing; 2],
    /// The same for all ways to one state, from whichever side.
    key: u64,
    last_move: LastMove,
    /// The slack that it is known to need.
    slack: u32,
}

/// Looks for fewer than `to_beat` moves.
pub fn beam(
    context: &mut Context,
    root: &BreakpointGraph,
    width: usize,
    to_beat: u32,
) -> Result<Option<Vec<SignedCut>>> {
    if root.len() == 0 {
        return Ok((to_beat > 0).then(Vec::new));
    }
    let budget = context.meter.budget();
    let bytes = size_of::<SignedState>() + 4 * size_of_val(&root.ring.mates[..]);
    let mut beam = Beam::new(width, bytes, budget)?;
    let slack = needed_slack(root, u32::MAX, context)?;
    let rings = [root.ring.clone(), root.ring.inverse()];
    let mut level = vec![SignedState { rings, key: 0, last_move: LastMove::default(), slack }];
    let (graph, proposer) = (BreakpointGraph::default(), Proposer::new(root.len()));
    let mut guide =
        BothMoves { left: to_beat, best: None, trail: Trail::new(budget), graph, proposer };
    while guide.left > 0 {
        guide.left -= 1;
        if beam.step(&mut level, &mut guide, context)?.is_none() {
            break;
        }
    }
    Ok(guide.best)
}

/// The slack that the bounds ask for. The slower ones are skipped once it is more than `most`.
fn needed_slack(graph: &BreakpointGraph, most: u32, context: &mut Context) -> Result<u32> {
    let slack = strand_slack(graph).max(locked_cycles(graph).div_ceil(2) as u32);
    Ok(if slack > most {
        slack
    } else {
        slack.max(count_hurdles(graph, context)?.div_ceil(2) as u32)
    })
}

/// What a move changes in a state's key: a hash of each gap that it opens or closes. Gaps of the
/// list and of the target count alike, so a glued one drops out.
fn key_of(ring: &SignedRing, cut: SignedCut) -> u64 {
    let gap = |ends: [u32; 2]| {
        let [one, other] = ends.map(|end| ring.names[end as usize]);
        FxBuildHasher.hash_one(FxBuildHasher.hash_one([one.min(other), one.max(other)]))
    };
    let opened = cut.gaps().iter().map(|&at| [2 * at, 2 * at + 1]);
    opened.chain(cut.joined()).fold(0, |key, ends| key ^ gap(ends))
}

struct BothMoves {
    /// A state of the next level has to be sorted in fewer moves than this.
    left: u32,
    best: Option<Vec<SignedCut>>,
    trail: Trail<(Side, SignedCut)>,
    /// These two are kept for their allocations.
    graph: BreakpointGraph,
    proposer: Proposer,
}

impl Guide for BothMoves {
    type State = SignedState;
    type Proposal = (Step, Side);

    const LANES: usize = LANES;

    fn propose(
        &mut self,
        state: &SignedState,
        beam: &mut Beam<Self>,
        context: &mut Context,
    ) -> Result {
        for (ring, side) in state.rings.iter().zip([Side::List, Side::Target]) {
            self.graph.ring.copy_from(ring);
            self.graph.analyse();
            let Some(spare) = self.left.checked_sub(self.graph.cycles.bound()) else { break };
            for &step in self.proposer.steps(&self.graph, state.slack..=spare, context)? {
                beam.offer_in(step.lane(), (step, side));
            }
        }
        Ok(())
    }

    /// The bounds are slow, so only the best proposals are held against them.
    fn take(
        &mut self,
        parent: &SignedState,
        (step, side): (Step, Side),
        next: &mut Vec<SignedState>,
        beam: &mut Beam<Self>,
        context: &mut Context,
    ) -> Result<usize> {
        let ring = &parent.rings[side as usize];
        let key = parent.key ^ key_of(ring, step.cut);
        if !beam.is_new((key, step.slack))? {
            return Ok(0);
        }
        context.meter.spend_on_ring(3 * ring.len())?;
        self.graph.ring.set_to_child(ring, step.cut);
        self.graph.analyse();
        let Some(spare) = self.left.checked_sub(self.graph.cycles.bound() + 1) else {
            return Ok(0);
        };
        let slack = step.slack.max(needed_slack(&self.graph, spare, context)?);
        if slack > spare {
            return Ok(0);
        } else if slack > step.slack {
            let score = step.score + self.proposer.penalty(slack - step.slack);
            beam.offer_in(step.lane(), (Step { score, slack, ..step }, side));
            return Ok(0);
        }
        let cut = match side {
            Side::List => ring.cut_at(step.cut),
            Side::Target => ring.undoing(step.cut),
        };
        let mut last_move = parent.last_move;
        self.trail.extend([(side, cut)], &mut last_move)?;
        if self.graph.ring.has_twist() {
            let mut rings = [self.graph.ring.clone(), self.graph.ring.inverse()];
            rings.rotate_left(side as usize);
            next.push(SignedState { rings, key, last_move, slack });
        } else {
            self.finish(side, last_move, context);
        }
        Ok(if step.room == 3 { PLACES_OF_THREE } else { 1 })
    }
}

impl BothMoves {
    /// Sorts the newest child, which has no twisted edge, by transpositions.
    fn finish(&mut self, side: Side, last_move: LastMove, context: &mut Context) {
        let mut middle = transpose(&self.graph.ring, context);
        context.meter.allow(u64::MAX);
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
