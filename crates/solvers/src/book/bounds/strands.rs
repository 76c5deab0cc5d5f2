//! What the strands add to the cycle bound, by cases of how many reversals a solution holds.
//!
//! Let r be the breakpoints less the cycles. A reversal gains at most one cycle and a transposition
//! two, so d moves hold at most 2d − r reversals: at the cycle bound, one for each even cycle. Few
//! reversals have little choice of their runs, and the form of the inversions then counts the
//! transpositions.
//!
//! Real mitochondria need it: many transpositions apart, with a gene or two on the other strand.

use super::chords::has_chords;
use super::form::{Bits, Form};
use crate::book::Technique;
use crate::book::model::{Blocks, BreakpointGraph};

/// Beyond this size, the forms would take longer than the searches that ask for them.
const LARGEST: usize = 1024;

/// The least slack, up to 2, at which some number of reversals is not ruled out.
pub fn strand_slack(graph: &BreakpointGraph) -> u32 {
    (0..2).find(|&slack| fewest_reversals(graph, slack, 0).is_some()).unwrap_or(2)
}

/// A solution with at most so much slack has at least so many reversals. `None` if there is none.
/// Fewer than `known` have been ruled out already.
pub fn fewest_reversals(graph: &BreakpointGraph, slack: u32, known: u32) -> Option<u32> {
    match graph.len() {
        1..=64 => Strands::<1>::of(graph).fewest_reversals(slack, known),
        65..=256 => Strands::<4>::of(graph).fewest_reversals(slack, known),
        257..=LARGEST => Strands::<{ LARGEST / 64 }>::of(graph).fewest_reversals(slack, known),
        _ => Some(0),
    }
}

pub(super) struct Strands<'a, const WORDS: usize> {
    graph: &'a BreakpointGraph,
    blocks: Blocks,
}

impl<'a, const WORDS: usize> Strands<'a, WORDS> {
    pub fn of(graph: &'a BreakpointGraph) -> Self {
        Self { graph, blocks: Blocks::of(&graph.ring) }
    }

    /// With room for five reversals or more, the forms are not worth their time.
    fn fewest_reversals(&self, slack: u32, known: u32) -> Option<u32> {
        let room = self.graph.cycles.room_for_reversals(slack);
        if room > 4 && self.allows_many(slack) || known < 2 && self.allows_fewer(slack) {
            Some(0)
        } else if known < 3 && self.allows_two(slack) {
            Some(2)
        } else {
            self.allows_many(slack).then_some(3)
        }
    }

    /// Whether three reversals or more are not ruled out.
    pub fn allows_many(&self, slack: u32) -> bool {
        self.has_room_for(3, slack)
    }

    /// Two runs differ by just the minus items. Where those sum to 0, the pairs within the runs
    /// cancel, but for a sum of minus items. The fewer these are the more that says, so the ring is
    /// turned round where they are the majority.
    pub fn allows_two(&self, slack: u32) -> bool {
        if !self.has_room_for(2, slack) {
            return false;
        }
        let turned = self.blocks.turned_to_plus();
        let (mut form, minus) = Self::form(turned.as_ref().unwrap_or(&self.blocks));
        form.restrict(minus);
        2 + form.fewest_products(minus) <= self.graph.cycles.bound() + slack
    }

    /// No reversal turns no item, and a single one turns just the minus items. The transpositions
    /// before it bring those together, and those after it part them: each mends two switches at most.
    pub fn allows_fewer(&self, slack: u32) -> bool {
        let switches = self.blocks.switches(&self.graph.ring);
        let (reversals, length) = (u32::from(switches > 0), self.graph.cycles.bound() + slack);
        let fits_form =
            || reversals + Self::form(&self.blocks).0.fewest_products(Bits::EMPTY) <= length;
        switches <= 2 * length + 2
            && fits_form()
            && (reversals == 0 || slack > 0 || self.suits_the_cycles())
    }

    /// Whether there is room for so many reversals, of two or more.
    ///
    /// Without slack each takes an even cycle of its own. Until the first, no edge gets twisted, so
    /// its cycle has a twisted edge now. The same holds for the last, as seen from the target.
    fn has_room_for(&self, reversals: u32, slack: u32) -> bool {
        let has_switch = |cycle: &&[u32]| cycle.iter().any(|&at| self.blocks.is_switch(at));
        let has_last = |first: &[u32]| self.evens_but(first).any(|cycle| has_switch(&cycle));
        self.graph.cycles.room_for_reversals(slack) >= reversals
            && (slack > 0 || self.evens().filter(|cycle| self.is_twisted(cycle)).any(has_last))
    }

    /// What a single reversal asks of the cycles, where there is no slack. It takes an even one.
    fn suits_the_cycles(&self) -> bool {
        let fits = |cycle: &[u32]| {
            !Technique::Chords.is_on() || has_chords(self.graph, &self.blocks, cycle)
        };
        self.joins_are_even() && self.odds().all(fits) && self.evens().any(fits)
    }

    /// If the even cycles that the single reversal does not take lie on one strand, they can only be
    /// joined to each other. Every transposition then cuts three gaps of one direction. So its
    /// product, and with them all the form, is 0 at the blocks where the direction changes.
    fn joins_are_even(&self) -> bool {
        let Self { graph, ref blocks } = *self;
        let Some(own) = self.evens().find(|cycle| self.is_twisted(cycle)) else { return false };
        let mut strands = self.evens_but(own).flatten().flat_map(|&at| blocks.sides(at));
        // With no other even cycle, the count of products sees this.
        let Some(first) = strands.next() else { return true };
        let turns = (1..graph.len() as u32).filter(|&block| !graph.run_alike(block - 1, block));
        let turns = turns.map(|block| blocks.ranks[block as usize]);
        strands.any(|strand| strand != first) || !Self::form(blocks).0.at(turns.collect())
    }

    fn is_twisted(&self, cycle: &[u32]) -> bool {
        cycle.iter().any(|&at| self.graph.ring.is_twisted(at))
    }

    /// The inversions with the pairs of minus items, and those items.
    fn form(blocks: &Blocks) -> (Form<WORDS>, Bits<WORDS>) {
        let (mut form, minus) =
            (Form::of_inversions(&blocks.ranks), blocks.minus_ranks().collect());
        form.add_pairs(minus);
        (form, minus)
    }

    fn evens(&self) -> impl Iterator<Item = &[u32]> {
        self.graph.cycles.iter().filter(|cycle| cycle.len() % 2 == 0)
    }

    fn odds(&self) -> impl Iterator<Item = &[u32]> {
        self.graph.cycles.iter().filter(|cycle| cycle.len() % 2 == 1)
    }

    fn evens_but(&self, own: &[u32]) -> impl Iterator<Item = &[u32]> {
        self.evens().filter(move |cycle| cycle[0] != own[0])
    }
}
