//! The complete method: the depth-first passes of IDA* (Korf, 1985), over glued signed rings.
//!
//! It proves the distances of real genomes, which are often one or two above the cycle bound.

use state_space::{BudgetedVec, Reservation, Result};

use super::moves::{MoveScan, Outlook, Tallies};
use crate::book::model::{BreakpointGraph, SignedCut};
use crate::book::search::exact::{self, QUICK};
use crate::book::search::{Context, Entry, hold};
use crate::book::{Technique, bounds};

/// How many hurdles a ring is known to have. It needs half as much slack.
///
/// A 2-move on an odd cycle is a transposition, which untwists nothing. So a separable component
/// is loose if it has a twisted edge, and otherwise if it is loose for transpositions.
pub fn count_hurdles(graph: &BreakpointGraph, context: &mut Context) -> Result<usize> {
    exact::with_components(context, &graph.cycles, |context, components| {
        if components.count() == 1 && !graph.cycles.all_odd() {
            return Ok(0);
        }
        let mut loose = Vec::new();
        for members in components.separable(&graph.cycles) {
            let is_twisted = members.iter().any(|&breakpoint| graph.ring.is_twisted(breakpoint));
            let mut decide = || exact::decide(context, graph.ring.unsigned_part(members), QUICK);
            if is_twisted || members.len() > 3 && matches!(decide()?, Entry::Slack(1..)) {
                loose.push(members);
            }
        }
        Ok(if loose.len() < 2 { loose.len() } else { bounds::hurdles(&loose, &graph.cycles).len() })
    })
}

pub struct MixedSearch<'s, 'a, 'b> {
    context: &'s mut Context<'a, 'b>,
    /// Graphs that are kept for their allocations.
    spare: Vec<BreakpointGraph>,
    tallies: Tallies,
    held: Option<Reservation>,
}

/// Moves that sort a ring, the last one first.
type Found = Option<Vec<SignedCut>>;

impl<'s, 'a, 'b> MixedSearch<'s, 'a, 'b> {
    pub fn new(context: &'s mut Context<'a, 'b>) -> Self {
        Self { context, spare: Vec::new(), tallies: Tallies::default(), held: None }
    }

    /// Moves that sort `root` with at most so much slack, if there are any.
    pub fn sort(&mut self, root: &BreakpointGraph, slack: u32) -> Result<Found> {
        let depth = (root.cycles.bound() + slack) as usize + 1;
        let bytes = depth * BreakpointGraph::bytes_for(root.len());
        hold(&mut self.held, bytes, self.context.meter.budget())?;
        let found = self.visit(&mut root.clone(), slack, 0)?;
        Ok(found.map(|moves| moves.into_iter().rev().collect()))
    }

    /// The bounds on the way here have ruled out solutions with fewer `reversals`.
    fn visit(&mut self, graph: &mut BreakpointGraph, slack: u32, reversals: u32) -> Result<Found> {
        self.context.meter.spend_on_ring(graph.len())?;
        self.context.counters.generated += 1;
        if graph.len() == 0 {
            return Ok(Some(Vec::new()));
        }
        if slack == 0 && !graph.ring.has_twist() {
            let cuts = exact::finish_off(self.context, &graph.ring.unsigned())?;
            let cuts = cuts.map(|cuts| cuts.into_iter().rev());
            return Ok(cuts.map(|cuts| cuts.map(SignedCut::Transposition).collect()));
        }
        if matches!(self.context.tables.signed_rings.get(&graph.ring.mates), Some(Entry::Slack(more)) if more > slack)
        {
            return Ok(None);
        }
        graph.analyse();
        let Some(reversals) = self.screen(graph, slack, reversals)? else { return Ok(None) };
        self.context.counters.expanded += 1;
        let mut child = self.spare.pop().unwrap_or_default();
        let found = self.expand(graph, slack, reversals, &mut child)?;
        self.spare.push(child);
        if found.is_none() {
            let Context { tables, meter, .. } = &self.context;
            tables.signed_rings.record(&graph.ring.mates, &Entry::Slack(slack + 1), meter.budget());
        }
        Ok(found)
    }

    /// The fewest reversals that a solution can hold, unless a bound says that there is none.
    fn screen(&mut self, graph: &BreakpointGraph, slack: u32, known: u32) -> Result<Option<u32>> {
        let most = 2 * slack as usize;
        if Technique::LockedCycles.is_on() && bounds::locked_cycles(graph) > most {
            return Ok(None);
        }
        let reversals = match Technique::StrandsInSearch.is_on() {
            true => bounds::fewest_reversals(graph, slack, known),
            false => Some(0),
        };
        let is_blocked = reversals.is_some()
            && Technique::SignedHurdles.is_on()
            && count_hurdles(graph, self.context)? > most;
        Ok(reversals.filter(|_| !is_blocked))
    }

    /// Tries every move that the slack and the `reversals` allow: the cheapest first, and of
    /// those the ones that the beam would like best.
    fn expand(
        &mut self,
        graph: &BreakpointGraph,
        slack: u32,
        reversals: u32,
        child: &mut BreakpointGraph,
    ) -> Result<Found> {
        let size = graph.len() as u32;
        let mut moves = MoveScan::new(graph, slack, reversals, &mut self.tallies);
        // Those that may gain no cycle are too many to list, and are mostly costly.
        let listed = if moves.may_idle() { 0 } else { slack };
        let mut cuts = BudgetedVec::new(self.context.meter.budget());
        let mut stored = Ok(());
        let mut push = |Outlook { cut, cost, switches, cycles, .. }| {
            if cost <= listed {
                stored = stored.and_then(|()| cuts.push((cost, switches + 2 * cycles, cut)));
            }
        };
        for x in 0..size {
            let length = graph.cycles.length(x);
            self.context.meter.spend_on_scan((length * size) as usize / 2)?;
            (1..length).for_each(|piece| moves.transpositions(x, piece, &mut push));
            moves.reversals(x, &mut push);
        }
        stored?;
        cuts.sort_unstable();
        for &(cost, _, cut) in &cuts {
            if let Some(moves) = self.make(graph, cut, slack - cost, reversals, child)? {
                return Ok(Some(moves));
            }
        }
        for cost in listed + 1..=slack.min(2) {
            for [a, b] in (0..size).flat_map(|a| (a + 1..size).map(move |b| [a, b])) {
                self.context.meter.spend_on_scan(8 * (size - b) as usize)?;
                let transpositions = (b + 1..size).map(|c| SignedCut::Transposition([a, b, c]));
                for cut in [SignedCut::Reversal([a, b])].into_iter().chain(transpositions) {
                    if graph.cost(cut) == cost
                        && let Some(moves) =
                            self.make(graph, cut, slack - cost, reversals, child)?
                    {
                        return Ok(Some(moves));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Searches on from the move at these rising breakpoints, which leaves so much slack.
    fn make(
        &mut self,
        graph: &BreakpointGraph,
        cut: SignedCut,
        slack: u32,
        reversals: u32,
        child: &mut BreakpointGraph,
    ) -> Result<Found> {
        let reversals = reversals.saturating_sub(matches!(cut, SignedCut::Reversal(_)).into());
        child.ring.set_to_child(&graph.ring, cut);
        let mut found = self.visit(child, slack, reversals)?;
        found.iter_mut().for_each(|moves| moves.push(graph.ring.cut_at(cut)));
        Ok(found)
    }
}
