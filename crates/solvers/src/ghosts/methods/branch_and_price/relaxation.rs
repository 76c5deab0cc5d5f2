//! The linear relaxation of one node, improved in rounds: price the agents, move the fractions, cut.

use state_space::{BudgetedVec, Meter, Result};

use super::branching::{self, Split};
use super::cuts::{self, Lifter};
use super::master::Master;
use super::node::BranchNode;
use super::pricing::{Pricer, PricingPass};
use super::probing::Pseudocosts;
use super::row::{Decision, Row, UNIT};
use super::support::{Conflict, Support};
use crate::ghosts::Technique;
use crate::ghosts::model::{Bounds, Crowd, step_at};

/// The penalty of the prices at first, its growth in a round, and its limit. While the agents
/// know few paths, prices that rise fast overshoot, and on a crowded map take seconds to recover.
const FIRST_PENALTY: f64 = 0.05;
const PENALTY_GROWTH: f64 = 1.1;
pub(super) const FULL_PENALTY: f64 = 0.5;

/// For the same reason, the most penalty that one agent's share of a round's new rows may have.
const NEW_PENALTY: f64 = 0.15;

/// A node has stalled if it gains less than this many steps in so many rounds.
const LEAST_GAIN: f64 = 0.1;
const ROOT_ROUNDS: usize = 6;
const NODE_ROUNDS: usize = 2;

/// After so many rounds of that, it is split even if its fractions are whole. So once there is a
/// plan, every node ends: its bound cannot go on rising below that plan, and cheaper ones leave
/// finitely many questions.
const LAST_PATIENCE: usize = 64;

/// The steps by which the bound may lag behind the master problem once the prices have settled.
const SETTLED: f64 = 0.5;

/// What the relaxations of all nodes work with.
pub(super) struct NodeSolver<'a> {
    pub crowd: &'a Crowd<'a>,
    pub pricer: Pricer<'a>,
    pub lifter: Lifter<'a>,
    /// Room for a number for each cell.
    pub marks: BudgetedVec<u32>,
    pseudocosts: Pseudocosts,
    penalty: f64,
    pub last_patience: usize,
}

impl<'a> NodeSolver<'a> {
    pub fn new(crowd: &'a Crowd<'a>, meter: &Meter) -> Result<Self> {
        Ok(Self {
            crowd,
            pricer: Pricer::new(crowd, meter)?,
            lifter: Lifter::new(crowd, meter.budget())?,
            marks: BudgetedVec::filled(meter.budget(), crowd.graph.cell_count(), 0)?,
            pseudocosts: Pseudocosts::default(),
            penalty: FIRST_PENALTY,
            last_patience: LAST_PATIENCE,
        })
    }
}

pub(super) struct Relaxation<'a> {
    pub node: BranchNode,
    pub master: Master<'a>,
    pass: Option<PricingPass>,
    /// The node's bound after each round.
    history: Vec<u64>,
}

impl<'a> Relaxation<'a> {
    pub fn new(crowd: &'a Crowd<'a>, node: BranchNode, meter: &mut Meter) -> Result<Self> {
        let master = Master::restore(crowd, &node.snapshot, &node.decisions, meter)?;
        Ok(Self { node, master, pass: None, history: Vec::new() })
    }

    /// Prices one more agent. After the last it raises the node's bound, and gives the pass.
    /// Unless the node then costs at least `enough`, each agent has a path.
    pub fn price(
        &mut self,
        solver: &mut NodeSolver,
        enough: u64,
        meter: &mut Meter,
    ) -> Result<Option<PricingPass>> {
        let mut pass = match self.pass.take() {
            Some(pass) => pass,
            None => solver.pricer.begin(&self.master, &self.node.decisions, meter)?,
        };
        let enough = enough.saturating_sub(1) * UNIT + 1;
        if pass.dual.bound() < enough
            && solver.pricer.advance(&mut pass, &mut self.master, enough, meter)?
        {
            self.pass = Some(pass);
            return Ok(None);
        }
        self.node.bound = self.node.bound.max(pass.dual.bound());
        self.history.push(self.node.bound);
        Ok(Some(pass))
    }

    /// Whether a decision has left an agent with no path that is cheap enough to find yet.
    pub fn lacks_a_path(&self, crowd: &Crowd) -> bool {
        (0..crowd.len()).any(|agent| self.master.columns(agent).is_empty())
    }

    /// Moves the fractions to the new paths, offers them if they make a plan, and adds the rows that
    /// they overload. Once that no longer pays, it gives questions to branch on.
    pub fn tighten(
        &mut self,
        solver: &mut NodeSolver,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Vec<Split>> {
        let crowd = solver.crowd;
        solver.penalty = FULL_PENALTY.min(solver.penalty * PENALTY_GROWTH);
        let estimate = self.master.optimise(solver.penalty, meter)?;
        let support = Support::new(crowd, self.master.routes(), &mut solver.marks, meter)?;
        support.offer(bounds, meter)?;
        let has_stalled = self.has_stalled_for(self.patience(estimate));
        let mut splits = if has_stalled { branching::candidates(&support) } else { Vec::new() };
        if splits.is_empty() && self.has_stalled_for(solver.last_patience) {
            splits.extend(branching::last_resort(&support, &self.node.decisions));
            if splits.is_empty() {
                // One plan is left, which needs no toll; or one conflict, whose toll counts in full.
                let toll = steps(self.node.bound + UNIT) - crowd.sum_of_journeys() as f64;
                let row =
                    support.heaviest_conflicts().next().and_then(|it| contested(&support, it));
                return self.master.price_only(row, toll, meter).map(|()| splits);
            }
        }
        let rows = cuts::overloaded(&support, &self.master, &mut solver.lifter, meter)?;
        if !rows.is_empty() {
            let rows_each = rows.len() as f64 / crowd.len() as f64;
            solver.penalty = solver.penalty.min(NEW_PENALTY / rows_each);
            self.master.add_rows(&rows, meter)?;
            self.master.optimise(solver.penalty, meter)?;
        }
        self.master.age()?;
        Ok(splits)
    }

    /// The side to take first of the best of `splits`, if there are any.
    pub fn choose(
        &mut self,
        splits: Vec<Split>,
        solver: &mut NodeSolver,
        meter: &mut Meter,
    ) -> Result<Option<Decision>> {
        if splits.len() < 2 || !Technique::StrongBranching.is_on() {
            return Ok(splits.first().map(Split::favourite));
        }
        solver.pseudocosts.strongest(splits, &mut self.master, solver.penalty, meter)
    }

    /// While the bound is far below the master problem's `estimate`, the prices are still
    /// unsettled, and it gets longer.
    fn patience(&self, estimate: f64) -> usize {
        let rounds = if self.node.decisions.is_empty() { ROOT_ROUNDS } else { NODE_ROUNDS };
        if estimate - steps(self.node.bound) > SETTLED { 8 * rounds } else { rounds }
    }

    fn has_stalled_for(&self, rounds: usize) -> bool {
        let earlier = self.history.iter().nth_back(rounds);
        earlier.is_some_and(|earlier| steps(self.node.bound - earlier) < LEAST_GAIN)
    }
}

fn steps(bound: u64) -> f64 {
    bound as f64 / UNIT as f64
}

/// A cell or an edge that both routes of a conflict claim.
fn contested(support: &Support, conflict: &Conflict) -> Option<Row> {
    let time = conflict.time as usize;
    let [one, other] = support.routes_of(conflict).map(|route| step_at(route.path, time));
    Some(Row::Claim { time, claim: support.crowd.graph.rules.shared_claim(one, other)? })
}
