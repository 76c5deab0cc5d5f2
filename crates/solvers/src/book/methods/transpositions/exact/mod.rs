//! The complete method: IDA* (Korf, 1985) over glued rings.
//!
//! It finishes every opening, and proves orders of up to some 30 items that no bound settles.

mod loose;
mod moves;
mod screen;

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use state_space::{Budget, Puzzle, Reservation, Stop, Verdict, ida_within};

use self::moves::MoveGenerator;
pub(crate) use self::screen::{QUICK, Screening};
use crate::book::methods::effort::Effort;
use crate::book::methods::table::{Entry, TranspositionTable, hold};
use crate::book::model::{Components, Cut, CycleGraph, Ring};
use crate::random::Random;

/// Up to this size, searching a ring without slack is quicker than looking it up or taking it
/// apart.
const PLAIN: usize = 13;
/// So little memory is kept between cases, and not charged to a budget.
const SMALL_BYTES: usize = 64 << 10;

/// The rings along the current line of moves, and their allocations.
#[derive(Debug, Default)]
pub(crate) struct Stack {
    nodes: Vec<RingNode>,
    bytes: usize,
    components: Components,
}

impl Stack {
    pub fn trim(&mut self) {
        if self.bytes > SMALL_BYTES {
            *self = Self::default();
        }
    }
}

#[derive(Debug, Default)]
struct RingNode {
    graph: CycleGraph,
    /// The cycle bound, which is known before the graph is analysed.
    bound: u32,
    /// Whether all cycles are known to be odd, with an Arf invariant of 0.
    even_parity: bool,
    moves: MoveGenerator,
    /// The memory that it held when it was last counted.
    bytes: usize,
}

/// How an attempt ended.
pub(crate) enum Ending {
    Sorted(Vec<Cut>),
    /// At least so many moves are needed.
    Needs(u32),
}

/// One thread's searches.
pub(crate) struct ExactSearch<'a, 'b> {
    pub effort: Effort<'a, 'b>,
    pub random: Random,
    table: &'a TranspositionTable,
    stack: &'a mut Stack,
    /// The nodes in use. A search of a part goes on above those of the whole.
    depth: usize,
    held: Option<Reservation>,
}

#[derive(Clone)]
pub(crate) enum RingStep {
    Move {
        breakpoints: [u32; 3],
        cost: u32,
        cut: Cut,
    },
    /// Sorts whole components by these 2-moves, and leaves this ring.
    Parts(Rc<(Vec<Cut>, Ring)>),
}

/// What is left to try at a node.
pub(crate) enum Branches {
    Moves,
    Only(Option<RingStep>),
}

impl<'a, 'b> ExactSearch<'a, 'b> {
    pub fn new(
        effort: Effort<'a, 'b>,
        table: &'a TranspositionTable,
        stack: &'a mut Stack,
        seed: u64,
    ) -> Self {
        Self { effort, random: Random::new(seed), table, stack, depth: 0, held: None }
    }

    /// Looks for the fewest moves among `lengths`, whose start is a proved bound, in at most
    /// `work` steps.
    pub fn attempt(&mut self, graph: &CycleGraph, lengths: Range<u32>, work: u64) -> Ending {
        self.effort.allow(work);
        self.deepen(graph, lengths).0
    }

    /// The fewest moves, however long it takes to find them.
    pub fn distance(&mut self, graph: &CycleGraph) -> Result<u32, Stop> {
        match self.deepen(graph, 0..u32::MAX) {
            (Ending::Sorted(cuts), _) => Ok(cuts.len() as u32),
            (Ending::Needs(moves), stop) => stop.map(|()| moves),
        }
    }

    /// Also tells of the limit, if one ended the search.
    fn deepen(&mut self, graph: &CycleGraph, lengths: Range<u32>) -> (Ending, Result<(), Stop>) {
        let root = self.push();
        root.graph.ring.copy_from(&graph.ring);
        (root.bound, root.even_parity) = (graph.cycles.bound(), false);
        // The limits are kept by `Effort`, which also sees the work of searches within this one.
        let mut tree = Tree { search: self, stop: Ok(()), pruned: false };
        let costs = lengths.start.into()..lengths.end.into();
        let outcome = ida_within(&mut tree, costs, &Budget::unlimited());
        self.depth -= 1;
        self.effort.counters += outcome.counters();
        match outcome.into_verdict() {
            Verdict::Optimal(plan) => {
                let mut cuts = Vec::with_capacity(plan.cost() as usize);
                for step in plan.moves() {
                    match step {
                        RingStep::Move { cut, .. } => cuts.push(*cut),
                        RingStep::Parts(parts) => cuts.extend(&parts.0),
                    }
                }
                (Ending::Sorted(cuts), Ok(()))
            }
            Verdict::Unsolvable(_) => (Ending::Needs(lengths.end), Ok(())),
            Verdict::Stopped { stop, lower_bound, .. } => {
                (Ending::Needs(lower_bound as u32), Err(stop))
            }
        }
    }

    /// The next node. The one below it is complete by now, so its memory is counted.
    fn push(&mut self) -> &mut RingNode {
        let Stack { nodes, bytes, .. } = &mut *self.stack;
        if let Some(below) = nodes[..self.depth].last_mut() {
            let now = size_of::<RingNode>() + below.graph.bytes() + below.moves.bytes();
            *bytes = *bytes + now - mem::replace(&mut below.bytes, now);
        }
        if self.depth == nodes.len() {
            nodes.push(RingNode::default());
        }
        self.depth += 1;
        &mut nodes[self.depth - 1]
    }

    /// Holds the memory of the stack, and some more for the newest node.
    fn charge(&mut self) -> Result<(), Stop> {
        if self.stack.bytes <= self.held.as_ref().map_or(SMALL_BYTES, Reservation::bytes) {
            return Ok(());
        }
        hold(&mut self.held, self.stack.bytes + SMALL_BYTES, self.effort.budget())
    }

    /// Gives back the memory of a deep search.
    pub fn release(&mut self) {
        self.stack.trim();
        self.held = None;
    }

    fn top(&self) -> &RingNode {
        &self.stack.nodes[self.depth - 1]
    }

    /// What to try at the newest node; `None` if a bound rules it out.
    fn expand(&mut self, slack: u32) -> Result<Option<Branches>, Stop> {
        self.charge()?;
        let node = &mut self.stack.nodes[self.depth - 1];
        let size = node.graph.len();
        self.effort.spend_on_ring(size)?;
        if is_tabled(size, slack)
            && matches!(self.table.get(&node.graph.ring.links), Some(Entry::Slack(more)) if more > slack)
        {
            return Ok(None);
        }
        node.graph.analyse();
        node.moves.begin(slack, self.random.below(size) as u32);
        if size <= PLAIN {
            let passes =
                screen::passes(&node.graph, slack, &mut node.even_parity, &mut self.effort);
            return Ok(passes?.then_some(Branches::Moves));
        }
        let mut node = mem::take(node);
        let screening = self.screen(&node.graph, slack, &mut node.even_parity, usize::MAX);
        self.stack.nodes[self.depth - 1] = node;
        Ok(match screening? {
            Screening::Hopeless => None,
            Screening::Open => Some(Branches::Moves),
            Screening::Reduced(cuts, rest) => {
                Some(Branches::Only(Some(RingStep::Parts(Rc::new((cuts, rest))))))
            }
        })
    }
}

fn is_tabled(size: usize, slack: u32) -> bool {
    size > PLAIN || (slack > 0 && size > PLAIN / 2)
}

/// One search, as the engine sees it.
struct Tree<'s, 'a, 'b> {
    search: &'s mut ExactSearch<'a, 'b>,
    stop: Result<(), Stop>,
    /// Whether a bound has just ruled out the newest node, which is then not worth a record.
    pruned: bool,
}

impl Puzzle for Tree<'_, '_, '_> {
    type Move = RingStep;
    type Moves = Branches;

    fn is_goal(&self) -> bool {
        self.search.top().bound == 0
    }

    fn bound(&self) -> u64 {
        self.search.top().bound.into()
    }

    fn moves(&mut self, _: Option<&RingStep>, allowance: u64) -> Branches {
        let expanded = self.search.expand(allowance as u32 - self.search.top().bound);
        let branches = expanded.inspect_err(|&stop| self.stop = Err(stop)).ok().flatten();
        self.pruned = branches.is_none();
        branches.unwrap_or(Branches::Only(None))
    }

    fn next_move(&mut self, branches: &mut Branches) -> Option<RingStep> {
        if let Branches::Only(step) = branches {
            return step.take();
        }
        let ExactSearch { stack, depth, effort, .. } = &mut *self.search;
        let RingNode { graph, moves, .. } = &mut stack.nodes[*depth - 1];
        let next = moves.next(graph, effort).inspect_err(|&stop| self.stop = Err(stop)).ok()??;
        Some(RingStep::Move {
            breakpoints: next.breakpoints,
            cost: next.cost,
            cut: graph.ring.cut_at(next.breakpoints),
        })
    }

    fn apply(&mut self, step: &RingStep) -> u64 {
        let search = &mut *self.search;
        search.push();
        let (below, above) = search.stack.nodes.split_at_mut(search.depth - 1);
        let (parent, child) = (&below[below.len() - 1], &mut above[0]);
        let (length, cost) = match step {
            RingStep::Move { breakpoints, cost, .. } => {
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
        self.search.depth -= 1;
    }

    fn finish(&mut self, allowance: u64) -> Result<u64, Stop> {
        self.stop?;
        let RingNode { graph, bound, .. } = self.search.top();
        let slack = allowance as u32 - bound;
        if !mem::take(&mut self.pruned) && is_tabled(graph.len(), slack) {
            let budget = self.search.effort.budget();
            self.search.table.record(&graph.ring.links, &Entry::Slack(slack + 1), budget);
        }
        Ok(allowance + 1)
    }
}
