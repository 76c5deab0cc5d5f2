//! The depth-first search over configurations, from any one of them to the goals.

use std::sync::Arc;
use std::{iter, mem};

use state_space::{Budget, BudgetedMap, BudgetedVec, Meter, Reservation, Result};

use super::pibt::Pibt;
use super::priorities::Priorities;
use crate::Random;
use crate::ghosts::model::Crowd;
use crate::ghosts::{Technique, work};

/// What the allocator and the counts of references add to a node's two lists.
const LIST_HEADERS: usize = 48;

/// One return in this many goes back to the start, which gets the search out of a bad corner. The
/// odds are longer where that would undo more steps.
const RESTART_ODDS: usize = 1000;
const ODDS_PER_STEP: usize = 4;

struct Node {
    cells: Arc<[u32]>,
    order: Box<[u16]>,
    parent: usize,
    depth: usize,
    /// How many successors have been asked for.
    attempts: u64,
}

pub(super) enum Progress<'s> {
    Paused,
    /// The configurations from the first to the goals.
    Found(Vec<&'s [u32]>),
    Exhausted,
}

pub(super) struct Search<'a> {
    crowd: &'a Crowd<'a>,
    pibt: Pibt<'a>,
    priorities: Priorities<'a>,
    nodes: BudgetedVec<Node>,
    seen: BudgetedMap<Arc<[u32]>, usize>,
    stack: BudgetedVec<usize>,
    random: Random,
    lists: Reservation,
}

impl<'a> Search<'a> {
    pub fn new(
        crowd: &'a Crowd,
        first: &[u32],
        priorities: Priorities<'a>,
        random: Random,
        budget: &Budget,
    ) -> Result<Self> {
        let cells: Arc<[u32]> = first.into();
        let mut seen = BudgetedMap::new(budget);
        seen.insert(Arc::clone(&cells), 0)?;
        let root = Node { cells, order: priorities.first(first), parent: 0, depth: 0, attempts: 0 };
        Ok(Self {
            crowd,
            pibt: Pibt::new(crowd, budget)?,
            priorities,
            seen,
            nodes: BudgetedVec::collect(budget, [root])?,
            stack: BudgetedVec::filled(budget, 1, 0)?,
            random,
            lists: budget.reserve(0)?,
        })
    }

    /// The configurations that it has made.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<Progress<'_>> {
        let pause = meter.spent().saturating_add(work);
        while let Some(&top) = self.stack.last() {
            if *self.nodes[top].cells == *self.crowd.graph.goals {
                let parent = |&node: &usize| (node > 0).then(|| self.nodes[node].parent);
                let line = iter::successors(Some(top), parent).map(|node| &*self.nodes[node].cells);
                let mut line = Vec::from_iter(line);
                line.reverse();
                return Ok(Progress::Found(line));
            } else if meter.spent() >= pause {
                return Ok(Progress::Paused);
            }
            self.expand(top)?;
            meter.spend(self.crowd.len() as u64 + work::scans(mem::take(&mut self.pibt.looks)))?;
        }
        Ok(Progress::Exhausted)
    }

    /// Makes the next successor of the node on top, or pops it if it has no more.
    fn expand(&mut self, top: usize) -> Result {
        let Some(constraints) = self.constraints(&self.nodes[top]) else {
            self.stack.pop();
            return Ok(());
        };
        self.nodes[top].attempts += 1;
        let Node { ref cells, ref order, depth, .. } = self.nodes[top];
        let Some(next) =
            self.pibt.step(cells, order, &constraints, &self.priorities.guides, &mut self.random)
        else {
            return Ok(());
        };
        if let Some(&known) = self.seen.get(next) {
            // A node with nothing left is popped again at once, so this never loops.
            let odds = RESTART_ODDS.max(ODDS_PER_STEP * depth);
            let restarts = self.random.below(odds) == 0 && Technique::LacamRestarts.is_on();
            let resumed = if restarts { 0 } else { known };
            return self.stack.extend((resumed != top).then_some(resumed));
        }
        let cells = Arc::from(next);
        let order = self.priorities.after(order, next, &mut self.random);
        let bytes = size_of_val(&*cells) + size_of_val(&*order) + LIST_HEADERS;
        self.lists.resize(self.lists.bytes() + bytes)?;
        self.seen.insert(Arc::clone(&cells), self.nodes.len())?;
        self.stack.push(self.nodes.len())?;
        self.nodes.push(Node { cells, order, parent: top, depth: depth + 1, attempts: 0 })
    }

    /// Where the first agents in a node's order must go on its next attempt. The attempts count
    /// through the moves of no agent, then of one, then of two, and so on up to all.
    fn constraints(&self, node: &Node) -> Option<Vec<u32>> {
        let mut origins = node.order.iter().map(|&agent| node.cells[usize::from(agent)]);
        let choices = |cell| self.crowd.graph.successors(cell).len() as u64 + 1;
        let mut rank = node.attempts;
        let mut combinations = 1;
        let mut moves = Vec::new();
        while rank >= combinations {
            let cell = origins.next()?;
            rank -= combinations;
            combinations = choices(cell).saturating_mul(combinations);
            moves.push(cell);
        }
        for cell in moves.iter_mut().rev() {
            let choice = (rank % choices(*cell)) as usize;
            rank /= choices(*cell);
            *cell = *self.crowd.graph.successors(*cell).get(choice).unwrap_or(cell);
        }
        Some(moves)
    }
}
