//! The complete method: IDA* over glued rings.

mod loose;
mod moves;
mod screen;
mod table;

use std::mem;
use std::ops::Range;
use std::rc::Rc;

use state_space::{Budget, Puzzle, Reservation, Stop, Verdict, ida_within};

use self::moves::Moves;
pub(crate) use self::screen::{QUICK, Screening};

pub(crate) use self::table::{Fact, Table};
use crate::book::effort::Effort;
use crate::book::model::{BYTES_PER_GAP, Components, Cut, Graph, Ring};
use crate::random::Random;

/// Up to this size, searching a ring without slack is quicker than looking it up or taking it
/// apart.
const PLAIN: usize = 13;
/// So little memory is kept between cases, and not charged to a budget.
const SMALL_BYTES: usize = 64 << 10;

/// The rings along the current line of moves, and their allocations.
#[derive(Debug, Default)]
pub(crate) struct Stack {
    nodes: Vec<Node>,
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
struct Node {
    graph: Graph,
    /// The cycle bound, which is known before the graph is analysed.
    bound: u32,
    /// Whether all cycles are known to be odd, with an Arf invariant of 0.
    even_parity: bool,
    moves: Moves,
    /// The largest ring that this node has held.
    capacity: usize,
}

/// How an attempt ended.
pub(crate) enum Ending {
    Sorted(Vec<Cut>),
    /// At least so many moves are needed.
    Needs(u32),
}

/// One thread's searches.
pub(crate) struct Search<'a> {
    pub effort: Effort<'a>,
    pub random: Random,
    table: &'a Table,
    stack: &'a mut Stack,
    /// The nodes in use. A search of a part goes on above those of the whole.
    depth: usize,
    held: Option<Reservation>,
}

#[derive(Clone)]
pub(crate) enum Step {
    Move {
        gaps: [u32; 3],
        cost: u32,
        cut: Cut,
    },
    /// Sorts whole components by these two-gain moves, and leaves this ring.
    Parts(Rc<(Vec<Cut>, Ring)>),
}

/// What is left to try at a node.
pub(crate) enum Branches {
    Moves,
    Only(Option<Step>),
}

impl<'a> Search<'a> {
    pub fn new(effort: Effort<'a>, table: &'a Table, stack: &'a mut Stack, seed: u64) -> Self {
        Self { effort, random: Random::new(seed), table, stack, depth: 0, held: None }
    }

    /// Looks for the fewest moves among `lengths`, whose start is a proved bound, in at most
    /// `work` steps.
    pub fn attempt(&mut self, graph: &Graph, lengths: Range<u32>, work: u64) -> Ending {
        self.effort.allow(work);
        self.deepen(graph, lengths).0
    }

    /// The fewest moves, however long it takes to find them.
    pub fn distance(&mut self, graph: &Graph) -> Result<u32, Stop> {
        match self.deepen(graph, 0..u32::MAX) {
            (Ending::Sorted(cuts), _) => Ok(cuts.len() as u32),
            (Ending::Needs(moves), stop) => stop.map(|()| moves),
        }
    }

    /// Also tells of the limit, if one ended the search.
    fn deepen(&mut self, graph: &Graph, lengths: Range<u32>) -> (Ending, Result<(), Stop>) {
        let root = self.push(graph.len());
        root.graph.ring.links.clone_from(&graph.ring.links);
        root.graph.ring.names.clone_from(&graph.ring.names);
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
                        Step::Move { cut, .. } => cuts.push(*cut),
                        Step::Parts(parts) => cuts.extend(&parts.0),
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

    /// The next node, with its capacity noted for `charge`.
    fn push(&mut self, gaps: usize) -> &mut Node {
        let Stack { nodes, bytes, .. } = &mut *self.stack;
        if self.depth == nodes.len() {
            nodes.push(Node::default());
        }
        let node = &mut nodes[self.depth];
        self.depth += 1;
        *bytes += gaps.saturating_sub(node.capacity) * BYTES_PER_GAP;
        node.capacity = node.capacity.max(gaps);
        node
    }

    /// Holds the memory of the stack, before the newest node's graph is built.
    fn charge(&mut self) -> Result<(), Stop> {
        if self.stack.bytes <= self.held.as_ref().map_or(SMALL_BYTES, Reservation::bytes) {
            return Ok(());
        }
        hold(&mut self.held, self.stack.bytes + SMALL_BYTES, self.effort.purse.budget)
    }

    /// Gives back the memory of a deep search.
    pub fn release(&mut self) {
        self.stack.trim();
        self.held = None;
    }

    fn top(&self) -> &Node {
        &self.stack.nodes[self.depth - 1]
    }

    /// What to try at the newest node; `None` if a bound rules it out.
    fn expand(&mut self, slack: u32) -> Result<Option<Branches>, Stop> {
        self.charge()?;
        let node = &mut self.stack.nodes[self.depth - 1];
        let size = node.graph.len();
        self.effort.spend_on_ring(size)?;
        if is_tabled(size, slack)
            && matches!(self.table.get(&node.graph.ring.links), Some(Fact::Slack(more)) if more > slack)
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
                Some(Branches::Only(Some(Step::Parts(Rc::new((cuts, rest))))))
            }
        })
    }
}

fn is_tabled(size: usize, slack: u32) -> bool {
    size > PLAIN || (slack > 0 && size > PLAIN / 2)
}

/// Makes `held` a reservation of `bytes`.
fn hold(held: &mut Option<Reservation>, bytes: usize, budget: &Budget) -> Result<(), Stop> {
    match held {
        Some(held) => held.resize(bytes),
        None => budget.reserve(bytes).map(|reservation| *held = Some(reservation)),
    }
}

/// One search, as the engine sees it.
struct Tree<'s, 'a> {
    search: &'s mut Search<'a>,
    stop: Result<(), Stop>,
    /// Whether a bound has just ruled out the newest node, which is then not worth a record.
    pruned: bool,
}

impl Puzzle for Tree<'_, '_> {
    type Move = Step;
    type Moves = Branches;

    fn is_goal(&self) -> bool {
        self.search.top().bound == 0
    }

    fn bound(&self) -> u64 {
        self.search.top().bound.into()
    }

    fn moves(&mut self, _: Option<&Step>, allowance: u64) -> Branches {
        let expanded = self.search.expand(allowance as u32 - self.search.top().bound);
        let branches = expanded.inspect_err(|&stop| self.stop = Err(stop)).ok().flatten();
        self.pruned = branches.is_none();
        branches.unwrap_or(Branches::Only(None))
    }

    fn next_move(&mut self, branches: &mut Branches) -> Option<Step> {
        if let Branches::Only(step) = branches {
            return step.take();
        }
        let Search { stack, depth, effort, .. } = &mut *self.search;
        let Node { graph, moves, .. } = &mut stack.nodes[*depth - 1];
        let next = moves.next(graph, effort).inspect_err(|&stop| self.stop = Err(stop)).ok()??;
        Some(Step::Move { gaps: next.gaps, cost: next.cost, cut: graph.ring.cut_at(next.gaps) })
    }

    fn apply(&mut self, step: &Step) -> u64 {
        let search = &mut *self.search;
        search.push(search.top().graph.len());
        let (below, above) = search.stack.nodes.split_at_mut(search.depth - 1);
        let (parent, child) = (&below[below.len() - 1], &mut above[0]);
        let (length, cost) = match step {
            Step::Move { gaps, cost, .. } => {
                child.graph.ring.set_to_child(&parent.graph.ring, *gaps);
                (1, *cost)
            }
            Step::Parts(parts) => {
                child.graph.ring = parts.1.clone();
                (parts.0.len() as u32, 0)
            }
        };
        child.bound = parent.bound + cost - length;
        // On odd cycles, a two-gain move takes one product out of q and keeps its invariant.
        child.even_parity = parent.even_parity && cost == 0;
        length.into()
    }

    fn undo(&mut self, _: &Step) {
        self.search.depth -= 1;
    }

    fn finish(&mut self, allowance: u64) -> Result<u64, Stop> {
        self.stop?;
        let Node { graph, bound, .. } = self.search.top();
        let slack = allowance as u32 - bound;
        if !mem::take(&mut self.pruned) && is_tabled(graph.len(), slack) {
            let budget = self.search.effort.purse.budget;
            self.search.table.record(&graph.ring.links, &Fact::Slack(slack + 1), budget);
        }
        Ok(allowance + 1)
    }
}
