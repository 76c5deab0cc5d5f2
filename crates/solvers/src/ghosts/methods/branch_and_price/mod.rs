//! Branch-and-cut-and-price for the sum of costs (Lam et al., 2022).
//!
//! Agents may split themselves among paths, which makes a linear programme. Its rows are the cells
//! and edges that they contend for, and cuts that keep two halves from passing through each other.
//! Each row gets a price, and the agents' cheapest paths at those prices give a lower bound, in
//! which all conflicts add up at once. Where a gap is left, a tree splits the plans into cases.
//!
//! It proves the optimum for up to some hundreds of agents that have room to pass, and gives the
//! only bound above the distances for more. It is weak on puzzles that have hardly a free cell.

mod branching;
mod cases;
mod cuts;
mod dive;
mod master;
mod node;
mod pricing;
mod probing;
mod relaxation;
mod row;
mod support;
#[cfg(test)]
mod tests;
mod tree;
mod tube;

use std::sync::Arc;

use state_space::{Meter, Result};

use self::node::BranchNode;
use self::relaxation::{NodeSolver, Relaxation};
use self::row::UNIT;
pub(crate) use self::tree::Tree;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::{Method, Prospect, Technique};

/// A gap of more than one part in so many of the cost is a knot or a jam, where tolls seldom close it.
const TANGLED: u64 = 32;

/// The least by which a bound may leap in one round. See [`BranchAndPrice::enough`].
const LEAST_LEAP: u64 = 4;

/// Dives get one part in so many of the work.
const DIVING: u64 = 3;

impl Method for BranchAndPrice<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let end = meter.spent().saturating_add(work);
        while meter.spent() < end && !bounds.is_settled() {
            let before = meter.spent();
            let current = match self.current.take() {
                Some(current) => Ok(current),
                None => match self.tree.take(bounds.open().end)? {
                    Some(node) => Relaxation::new(self.crowd, node, meter),
                    None => return Ok(Prospect::Waiting),
                },
            };
            let next = current.and_then(|current| self.advance(current, bounds, meter));
            self.current = next.inspect_err(|_| self.tree.abandon())?;
            self.work += meter.spent() - before;
        }
        let open = bounds.open();
        let is_close = self.tree.leaves() > 1 || self.crowd.is_narrow(&open);
        Ok(if is_close && open.end - open.start <= open.end / TANGLED {
            Prospect::Good
        } else {
            Prospect::Fair
        })
    }
}

/// One thread's part in a best-first search, which goes down for as long as the bound stays the
/// least.
pub struct BranchAndPrice<'a> {
    crowd: &'a Crowd<'a>,
    tree: &'a Tree,
    solver: NodeSolver<'a>,
    current: Option<Relaxation<'a>>,
    distances: u64,
    /// All its work, and that of its dives.
    work: u64,
    dived: u64,
    /// The memory that must stay free for the tree to take another snapshot.
    spare: usize,
}

impl<'a> BranchAndPrice<'a> {
    pub fn new(crowd: &'a Crowd, tree: &'a Tree, meter: &Meter) -> Result<Self> {
        let solver = NodeSolver::new(crowd, meter)?;
        tree.plant(crowd, meter.budget())?;
        let distances = crowd.sum_of_journeys() as u64;
        let spare = meter.budget().memory_left() / 2;
        Ok(Self { crowd, tree, solver, current: None, distances, work: 0, dived: 0, spare })
    }

    /// Prices one agent and, after the last, ends the round. It gives what to go on with.
    fn advance(
        &mut self,
        mut current: Relaxation<'a>,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Option<Relaxation<'a>>> {
        let upper = bounds.open().end;
        let enough = upper.min(self.enough(&current));
        let Some(pass) = current.price(&mut self.solver, enough, meter)? else {
            return Ok(Some(current));
        };
        let rival = self.tree.report(self.crowd, &current, pass, bounds)?;
        let least = current.node.least_cost();
        if least >= upper {
            return self.tree.close(&current.node).map(|()| None);
        }
        if current.lacks_a_path(self.crowd) {
            return self.tree.put_back(current.node).map(|()| None);
        }
        let splits = current.tighten(&mut self.solver, bounds, meter)?;
        if least > rival {
            return self.tree.put_back(self.set_aside(current, meter)?).map(|()| None);
        }
        let Some(side) = current.choose(splits, &mut self.solver, meter)? else {
            return Ok(Some(current));
        };
        let node = self.set_aside(current, meter)?;
        let child = self.tree.split(&node, side, meter.budget())?;
        if DIVING * self.dived <= self.work && Technique::Dives.is_on() {
            let before = meter.spent();
            self.solver.dive(&node.snapshot, bounds, meter)?;
            self.dived += meter.spent() - before;
        }
        Relaxation::new(self.crowd, child, meter).map(Some)
    }

    /// The cost past which a round need not raise a node. If a decision has left an agent no path
    /// at all, the search for one would never end, so the node rises by leaps of growing length.
    fn enough(&self, current: &Relaxation) -> u64 {
        if current.node.decisions.is_empty() {
            return u64::MAX / (4 * UNIT);
        }
        let least = current.node.least_cost();
        least + LEAST_LEAP + least.saturating_sub(self.distances) / 4
    }

    /// The node, with its master problem if there is room. An ancestor's serves too, more slowly.
    fn set_aside(&self, relaxation: Relaxation, meter: &Meter) -> Result<BranchNode> {
        let Relaxation { mut node, master, .. } = relaxation;
        if node.decisions.is_empty() || meter.budget().memory_left() >= self.spare {
            node.snapshot = Arc::new(master.snapshot(meter.budget())?);
        }
        Ok(node)
    }
}
