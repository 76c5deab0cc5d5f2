//! The few moves that the beam looks at, and how promising they are.

use std::ops::RangeInclusive;

use state_space::Result;

use crate::book::methods::mixed::moves::{MoveScan, Outlook, Tallies};
use crate::book::model::{BreakpointGraph, SignedCut};
use crate::book::search::Context;

/// For room for one reversal or none, for two, and for more.
pub(super) const LANES: usize = 3;

// Each switch of strand takes about two fifths from the ways to draw a ring's chords, and each
// further cycle two thirds. The weights are the logarithms of that.
const SWITCH: i32 = 100;
const CYCLE: i32 = 190;
// These were tuned on orders of 37 to 1,000 genes.
const MOVE: i32 = 6400;
const NOISE: usize = 300;

/// The most moves of a ring in a lane. With more, a few rings fill the beam with their like.
const KEPT: usize = 3;
/// The same, for a single reversal: most of those fail the bounds once they are made.
const KEPT_OF_ONE: usize = 32;
/// About the most moves that are looked at on a long ring.
const LOOKS: u32 = 2048;
const FEWEST_STARTS: u32 = 8;

/// A move with its score. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub score: i32,
    pub cut: SignedCut,
    /// The slack that the score includes.
    pub slack: u32,
    /// The most reversals that there is room for after it.
    pub room: u32,
}

impl Step {
    pub fn lane(&self) -> usize {
        self.room.clamp(1, LANES as u32) as usize - 1
    }
}

/// Its space is kept from ring to ring.
pub(super) struct Proposer {
    /// What room for one more reversal is worth.
    reversal: i32,
    lanes: [Vec<Step>; LANES],
    tallies: Tallies,
}

impl Proposer {
    /// For rings of up to so many breakpoints. The switches that the best reversal mends grow with
    /// the root of that.
    pub fn new(size: usize) -> Self {
        let reversal = (64 * size.isqrt()).clamp(600, 2000) as i32;
        Self { reversal, lanes: Default::default(), tallies: Tallies::default() }
    }

    /// What it adds to a score that a ring needs so much slack, which brings room for reversals.
    pub fn penalty(&self, slack: u32) -> i32 {
        (MOVE - 2 * self.reversal) * slack as i32
    }

    /// The best reversals, and transpositions that glue a breakpoint, on a ring that needs the least
    /// of this `slack` and may use the most.
    pub fn steps(
        &mut self,
        graph: &BreakpointGraph,
        slack: RangeInclusive<u32>,
        context: &mut Context,
    ) -> Result<impl Iterator<Item = &Step> + use<'_>> {
        let ((needed, spare), size) = (slack.into_inner(), graph.len() as u32);
        let penalties = [needed, needed.saturating_sub(1), needed.saturating_sub(2)]
            .map(|slack| self.penalty(slack));
        let Self { reversal, ref mut lanes, ref mut tallies } = *self;
        let mut moves = MoveScan::new(graph, spare, 0, tallies);
        lanes.iter_mut().for_each(Vec::clear);
        let first = context.random.below(graph.len()) as u32;
        let mut starts = (LOOKS / size).max(FEWEST_STARTS);
        for x in (first..size).chain(0..first) {
            context.meter.spend_on_scan(3 * graph.len())?;
            let mut keeps_bound = false;
            let mut keep = |Outlook { cut, cost, room, switches, cycles }| {
                keeps_bound |= cost <= needed;
                let even = room - 2 * (spare - cost);
                let score = MOVE * (graph.cycles.bound() + cost) as i32 + penalties[cost as usize]
                    - reversal * even as i32
                    + SWITCH * switches as i32
                    + CYCLE * cycles as i32;
                let mut step = Step { score, cut, slack: needed.saturating_sub(cost), room };
                let rivals = &mut lanes[step.lane()];
                let most = if step.room > 1 { KEPT } else { KEPT_OF_ONE };
                if rivals.len() < most || step.score < rivals[most - 1].score {
                    step.score += context.random.below(NOISE) as i32;
                    rivals.insert(rivals.partition_point(|rival| rival.score <= step.score), step);
                    rivals.truncate(most);
                }
            };
            moves.transpositions(x, 1, &mut keep);
            moves.reversals(x, &mut keep);
            starts -= u32::from(keeps_bound);
            if starts == 0 {
                break;
            }
        }
        Ok(lanes.iter().flatten())
    }
}
