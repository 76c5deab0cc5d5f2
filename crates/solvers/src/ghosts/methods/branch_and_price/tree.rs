//! The cases that are still open, which all threads share.

use parking_lot::Mutex;
use smallvec::SmallVec;
use state_space::{Budget, BudgetedHeap, Result, Stop};

use super::cases::CaseTree;
use super::node::BranchNode;
use super::pricing::{DualBound, PricingPass};
use super::relaxation::Relaxation;
use super::row::{Decision, UNIT};
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::witness::{self, Witness};

#[derive(Default)]
pub struct Tree(Mutex<State>);

#[derive(Default)]
enum State {
    #[default]
    Unplanted,
    Growing(Box<Frontier>),
    /// A thread has stopped with a node in hand, so the tree can never be closed.
    Abandoned,
}

/// The nodes that wait and those that are taken have every plan that is cheaper than the best.
struct Frontier {
    waiting: BudgetedHeap<BranchNode>,
    /// Their numbers and least costs.
    taken: SmallVec<[(usize, u64); 8]>,
    /// Open or not.
    leaves: usize,
    /// Kept only for a certificate.
    record: Option<CaseTree>,
}

impl Tree {
    /// Gives it a root, unless another thread has.
    pub(super) fn plant(&self, crowd: &Crowd, budget: &Budget) -> Result {
        let mut state = self.0.lock();
        if let State::Unplanted = *state {
            *state = State::Growing(Box::new(Frontier::new(crowd, budget)?));
        }
        Ok(())
    }

    /// The waiting node with the lowest bound, if that is under `upper`.
    pub(super) fn take(&self, upper: u64) -> Result<Option<BranchNode>> {
        self.with(|frontier| {
            let node = (frontier.rival() < upper).then(|| frontier.waiting.pop()).flatten();
            frontier.taken.extend(node.iter().map(|node| (node.number, node.least_cost())));
            Ok(node)
        })
    }

    /// Takes note of a pass over a taken node, and raises the lower bound if it can. It gives the
    /// least cost of the nodes that wait.
    pub(super) fn report(
        &self,
        crowd: &Crowd,
        Relaxation { node, master, .. }: &Relaxation,
        pass: PricingPass,
        bounds: &Bounds,
    ) -> Result<u64> {
        self.with(|frontier| {
            let dual = pass.dual;
            if let Some(record) = &mut frontier.record {
                record.improve(node.number, master, pass)?;
            }
            frontier.release(node);
            frontier.taken.push((node.number, node.least_cost()));
            let (open, rival) = (bounds.open(), frontier.rival());
            let lower =
                frontier.taken.iter().fold(rival.min(open.end), |least, it| least.min(it.1));
            if lower > open.start {
                let witness = frontier.witness(crowd, lower, dual)?;
                bounds.raise(lower, || witness.into());
            }
            Ok(rival)
        })
    }

    /// Drops a taken node that has no cheaper plan than the best.
    pub(super) fn close(&self, node: &BranchNode) -> Result {
        self.with(|frontier| {
            frontier.release(node);
            Ok(())
        })
    }

    pub(super) fn put_back(&self, node: BranchNode) -> Result {
        self.with(|frontier| {
            frontier.release(&node);
            frontier.waiting.push(node)
        })
    }

    /// Splits a taken node. The side that is given is taken in its place, and the other waits.
    pub(super) fn split(
        &self,
        node: &BranchNode,
        side: Decision,
        budget: &Budget,
    ) -> Result<BranchNode> {
        self.with(|frontier| {
            let first = 2 * frontier.leaves - 1;
            let child = |side: Decision| node.child(first + usize::from(side.answer), side, budget);
            let (taken, other) = (child(side)?, child(Decision { answer: !side.answer, ..side })?);
            if let Some(record) = &mut frontier.record {
                record.split(node.number, side)?;
            }
            frontier.leaves += 1;
            frontier.waiting.push(other)?;
            frontier.release(node);
            frontier.taken.push((taken.number, taken.least_cost()));
            Ok(taken)
        })
    }

    /// Ends the search for all threads, and gives back the memory. Any other limit has stopped
    /// them anyway.
    pub(super) fn abandon(&self) {
        *self.0.lock() = State::Abandoned;
    }

    /// An abandoned tree has none.
    pub(super) fn leaves(&self) -> usize {
        self.with(|frontier| Ok(frontier.leaves)).unwrap_or(0)
    }

    /// A change that fails may have lost a node, so nobody sees what it has left. The others
    /// then stop as that thread did, for want of memory.
    fn with<T>(&self, change: impl FnOnce(&mut Frontier) -> Result<T>) -> Result<T> {
        let mut state = self.0.lock();
        let State::Growing(frontier) = &mut *state else { return Err(Stop::Memory) };
        change(frontier).inspect_err(|_| *state = State::Abandoned)
    }
}

impl Frontier {
    fn new(crowd: &Crowd, budget: &Budget) -> Result<Self> {
        let mut waiting = BudgetedHeap::new(budget);
        waiting.push(BranchNode::root(budget)?)?;
        let record = witness::budget_for_long_argument(crowd.instance, budget);
        let record = record.map(CaseTree::new).transpose()?;
        Ok(Self { waiting, taken: SmallVec::new(), leaves: 1, record })
    }

    fn rival(&self) -> u64 {
        self.waiting.peek().map_or(u64::MAX, BranchNode::least_cost)
    }

    fn release(&mut self, node: &BranchNode) {
        self.taken.retain(|taken| taken.0 != node.number);
    }

    fn witness(&mut self, crowd: &Crowd, lower: u64, dual: DualBound) -> Result<Witness> {
        let instance = crowd.instance;
        let (argument, memory) =
            self.record.as_mut().map(|it| it.argument(instance, lower)).transpose()?.unzip();
        let unrecorded = Argument::Tolls { bound: lower, rows: Vec::new(), cases: Vec::new() };
        let witness = Witness::of_bound(instance, lower, |_| argument.unwrap_or(unrecorded));
        let exits = instance.exit_cost(crowd.len());
        let dual = DualBound { paths: dual.paths.saturating_sub(exits * UNIT), ..dual };
        let words =
            self.words(crowd.sum_of_journeys() as u64 - exits, lower.saturating_sub(exits), dual);
        Ok(witness.worded(words).holding(memory))
    }

    fn words(&self, distances: u64, lower: u64, dual: DualBound) -> String {
        let (DualBound { paths, all_tolls, rows }, cases) = (dual, self.leaves);
        let delay = lower.saturating_sub(distances);
        let start = format!(
            "the agents' distances add up to {distances}, and their conflicts add at least {delay}"
        );
        if cases > 1 {
            format!("{start}: tolls show it in each of {cases} cases, which cover all plans")
        } else {
            // With four decimals, one `UNIT` still shows.
            let [paths, all_tolls] = [paths, all_tolls].map(|it| it as f64 / UNIT as f64);
            format!(
                "{start}: with tolls on {rows} cells, edges and cuts the cheapest paths cost \
                 {paths:.4} in all, and a plan pays at most {all_tolls:.4} in tolls"
            )
        }
    }
}
