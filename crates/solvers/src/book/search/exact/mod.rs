//! The complete search for transpositions: IDA* (Korf, 1985) over glued rings.
//!
//! It finishes every opening, and proves orders of up to some 30 items that no bound settles.

mod loose;
mod screen;

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use state_space::{Budget, Puzzle, Result, Stop, Verdict, ida_within};

#[cfg(test)]
pub(crate) use self::loose::loose_pockets;
pub(crate) use self::loose::{known_hurdles, loose_bound};
pub(crate) use self::screen::{QUICK, Screening, decide, finish_off, screen, with_components};
use crate::book::model::{Cut, CycleGraph, Ring};
use crate::book::search::moves::Candidate;
use crate::book::search::stack::RingNode;
use crate::book::search::{Context, Entry};

/// Up to this size, searching a ring without slack is quicker than looking it up or taking it
/// apart.
const PLAIN: usize = 13;

/// How an attempt ended.
pub enum Ending {
    Sorted(Vec<Cut>),
    /// At least so many moves are needed.
    Needs(u32),
}

#[derive(Clone)]
pub enum RingStep {
    Move(Candidate, Cut),
    /// Sorts whole components by these 2-moves, and leaves this ring.
    Parts(Rc<(Vec<Cut>, Ring)>),
}

/// What is left to try at a node.
pub enum Branches {
    Moves,
    Only(Option<RingStep>),
}

/// Looks for the fewest moves among `lengths`, whose start is a proved bound, in at most
/// `work` steps.
pub fn attempt(
    context: &mut Context,
    graph: &CycleGraph,
    lengths: Range<u32>,
    work: u64,
) -> Ending {
    context.meter.allow(work);
    deepen(context, graph, lengths).0
}

/// The fewest moves, however long it takes to find them.
pub fn distance(context: &mut Context, graph: &CycleGraph) -> Result<u32> {
    match deepen(context, graph, 0..u32::MAX) {
        (Ending::Sorted(cuts), _) => Ok(cuts.len() as u32),
        (Ending::Needs(moves), stop) => stop.map(|()| moves),
    }
}

/// Also tells of the limit, if one ended the search.
fn deepen(context: &mut Context, graph: &CycleGraph, lengths: Range<u32>) -> (Ending, Result) {
    let root = context.stack.push();
    root.graph.ring.copy_from(&graph.ring);
    (root.bound, root.even_parity) = (graph.cycles.bound(), false);
    // The limits are kept by the context, which also sees the work of searches within this one.
    let mut tree = Tree { context, stop: Ok(()), pruned: false };
    let costs = lengths.start.into()..lengths.end.into();
    let outcome = ida_within(&mut tree, costs, &Budget::unlimited());
    context.stack.depth -= 1;
    context.counters += outcome.counters();
    match outcome.into_verdict() {
        Verdict::Optimal(plan) => {
            let mut cuts = Vec::with_capacity(plan.cost() as usize);
            for step in plan.moves() {
                match step {
                    RingStep::Move(_, cut) => cuts.push(*cut),
                    RingStep::Parts(parts) => cuts.extend(&parts.0),
                }
            }
            (Ending::Sorted(cuts), Ok(()))
        }
        Verdict::Unsolvable(_) | Verdict::Stopped { stop: Stop::Cost, .. } => {
            (Ending::Needs(lengths.end), Ok(()))
        }
        Verdict::Stopped { stop, lower_bound, .. } => {
            (Ending::Needs(lower_bound as u32), Err(stop))
        }
    }
}

/// What to try at the newest node; `None` if a bound rules it out.
fn expand(context: &mut Context, slack: u32) -> Result<Option<Branches>> {
    context.stack.charge(context.meter.budget())?;
    let node = context.stack.top();
    let size = node.graph.len();
    context.meter.spend_on_ring(size)?;
    if is_tabled(size, slack)
        && matches!(context.tables.rings.get(&node.graph.ring.links), Some(Entry::Slack(more)) if more > slack)
    {
        return Ok(None);
    }
    node.graph.analyse();
    node.moves.begin(slack, context.random.below(size) as u32);
    if size <= PLAIN {
        let passes = screen::passes(&node.graph, slack, &mut node.even_parity, &mut context.meter);
        return Ok(passes?.then_some(Branches::Moves));
    }
    let mut node = mem::take(node);
    let screening = screen::screen(context, &node.graph, slack, &mut node.even_parity, usize::MAX);
    *context.stack.top() = node;
    Ok(match screening? {
        Screening::Hopeless => None,
        Screening::Open => Some(Branches::Moves),
        Screening::Reduced(cuts, rest) => {
            Some(Branches::Only(Some(RingStep::Parts(Rc::new((cuts, rest))))))
        }
    })
}

fn is_tabled(size: usize, slack: u32) -> bool {
    size > PLAIN || (slack > 0 && size > PLAIN / 2)
}

/// One search, as the engine sees it.
struct Tree<'s, 'a, 'b> {
    context: &'s mut Context<'a, 'b>,
    stop: Result,
    /// Whether a bound has just ruled out the newest node, which is then not worth a record.
    pruned: bool,
}

impl Puzzle for Tree<'_, '_, '_> {
    type Move = RingStep;
    type Moves = Branches;

    fn is_goal(&self) -> bool {
        self.bound() == 0
    }

    fn bound(&self) -> u64 {
        self.context.stack.nodes[self.context.stack.depth - 1].bound.into()
    }

    fn moves(&mut self, _: Option<&RingStep>, allowance: u64) -> Branches {
        let expanded = expand(self.context, allowance as u32 - self.bound() as u32);
        let branches = expanded.inspect_err(|&stop| self.stop = Err(stop)).ok().flatten();
        self.pruned = branches.is_none();
        branches.unwrap_or(Branches::Only(None))
    }

    fn next_move(&mut self, branches: &mut Branches) -> Option<RingStep> {
        if let Branches::Only(step) = branches {
            return step.take();
        }
        let Context { stack, meter, .. } = &mut *self.context;
        let RingNode { graph, moves, .. } = stack.top();
        let next = moves.next(graph, meter).inspect_err(|&stop| self.stop = Err(stop)).ok()??;
        Some(RingStep::Move(next, graph.ring.cut_at(next.breakpoints)))
    }

    fn apply(&mut self, step: &RingStep) -> u64 {
        let context = &mut *self.context;
        context.stack.push();
        let (below, above) = context.stack.nodes.split_at_mut(context.stack.depth - 1);
        let (parent, child) = (&below[below.len() - 1], &mut above[0]);
        let (length, cost) = match step {
            RingStep::Move(Candidate { breakpoints, cost, .. }, _) => {
                child.graph.ring.set_to_child(&parent.graph.ring, *breakpoints);
                (1, *cost)
            }
            RingStep::Parts(parts) => {
                child.graph.ring.copy_from(&parts.1);
                (parts.0.len() as u32, 0)
            }
        };
        child.bound = parent.bound + cost - length;
        // On odd cycles, a 2-move takes one product out of q and keeps its invariant.
        child.even_parity = parent.even_parity && cost == 0;
        length.into()
    }

    fn undo(&mut self, _: &RingStep) {
        self.context.stack.depth -= 1;
    }

    fn finish(&mut self, allowance: u64) -> Result<u64> {
        self.stop?;
        let RingNode { graph, bound, .. } = self.context.stack.top();
        let slack = allowance as u32 - *bound;
        if !mem::take(&mut self.pruned) && is_tabled(graph.len(), slack) {
            let budget = self.context.meter.budget();
            self.context.tables.rings.record(&graph.ring.links, &Entry::Slack(slack + 1), budget);
        }
        Ok(allowance + 1)
    }
}
