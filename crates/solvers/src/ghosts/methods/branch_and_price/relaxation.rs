//! The linear relaxation of one node, improved in rounds: price the agents, move the flows, cut.

use state_space::{BudgetedVec, Meter, Stop};

use super::branching::{Brancher, Split};
use super::cuts::Separator;
use super::master::Master;
use super::node::BranchNode;
use super::pricing::{Pricer, PricingPass, Valuation};
use super::row::UNIT;
use super::support::{Route, Support};
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::plan::Plan;

/// The stiffness of the prices at first, its growth in a round, and its limit. While the agents
/// know few paths, prices that rise fast overshoot, and on a crowded map take seconds to recover.
const FIRST_STIFFNESS: f64 = 0.05;
const STIFFENING: f64 = 1.1;
const FULL_STIFFNESS: f64 = 0.3;

/// For the same reason, the most stiffness that one agent's share of a round's new rows may have.
const NEW_STIFFNESS: f64 = 0.7;

/// A node has stalled if it gains less than this many steps in so many rounds.
const LEAST_GAIN: f64 = 0.1;
const ROOT_PATIENCE: usize = 6;
const PATIENCE: usize = 2;

/// The steps by which the bound may lag behind the master problem once the prices have settled.
const SETTLED: f64 = 0.5;

/// What the relaxations of all nodes work with.
pub(super) struct Tools<'a> {
    crowd: &'a Crowd<'a>,
    pricer: Pricer<'a>,
    separator: Separator,
    brancher: Brancher,
    /// Room for a number for each cell.
    marks: BudgetedVec<u32>,
    stiffness: f64,
}

impl<'a> Tools<'a> {
    pub(super) fn new(crowd: &'a Crowd<'a>, meter: &Meter) -> Result<Self, Stop> {
        Ok(Self {
            crowd,
            pricer: Pricer::new(crowd, meter)?,
            separator: Separator::new(meter.budget()),
            brancher: Brancher::new(crowd.len(), meter.budget())?,
            marks: BudgetedVec::filled(meter.budget(), crowd.graph.cell_count(), 0)?,
            stiffness: FIRST_STIFFNESS,
        })
    }
}

pub(super) struct Relaxation<'a> {
    pub(super) node: BranchNode,
    master: Master<'a>,
    pass: Option<PricingPass>,
    /// The node's bound after each round.
    history: Vec<u64>,
}

impl<'a> Relaxation<'a> {
    pub(super) fn new(
        crowd: &'a Crowd<'a>,
        node: BranchNode,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let master = Master::restore(crowd, &node.snapshot, &node.decisions, meter)?;
        Ok(Self { node, master, pass: None, history: Vec::new() })
    }

    /// Prices one more agent. After the last it raises the node's bound, and gives the figures.
    /// Unless the node then costs at least `enough`, each agent has a path.
    pub(super) fn price(
        &mut self,
        tools: &mut Tools,
        enough: u64,
        meter: &mut Meter,
    ) -> Result<Option<Valuation>, Stop> {
        let mut pass = match self.pass.take() {
            Some(pass) => pass,
            None => tools.pricer.begin(&self.master, &self.node.decisions, meter)?,
        };
        let enough = enough.saturating_sub(1) * UNIT + 1;
        if pass.valuation.bound() < enough
            && tools.pricer.advance(&mut pass, &mut self.master, enough, meter)?
        {
            self.pass = Some(pass);
            return Ok(None);
        }
        self.node.bound = self.node.bound.max(pass.valuation.bound());
        self.history.push(self.node.bound);
        Ok(Some(pass.valuation))
    }

    /// Whether a decision has left an agent with no path that is cheap enough to find yet.
    pub(super) fn lacks_a_path(&self, crowd: &Crowd) -> bool {
        (0..crowd.len()).any(|agent| self.master.columns(agent).is_empty())
    }

    /// Moves the flows to the new paths, offers them if they make a plan, and adds the rows that
    /// they overload. Once that no longer pays, it gives a question to branch on.
    pub(super) fn tighten(
        &mut self,
        tools: &mut Tools,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Option<Split>, Stop> {
        let crowd = tools.crowd;
        tools.stiffness = FULL_STIFFNESS.min(tools.stiffness * STIFFENING);
        let estimate = self.master.optimise(tools.stiffness, meter)?;
        let routes = (0..crowd.len()).flat_map(|agent| {
            let columns = self.master.columns(agent).iter();
            columns.map(move |column| Route { agent, path: &column.path, flow: column.flow })
        });
        let support = Support::new(crowd, routes, &mut tools.marks, meter)?;
        offer_heaviest(&support, bounds, meter)?;
        let split = self.has_stalled(estimate).then(|| tools.brancher.choose(&support)).flatten();
        let rows = tools.separator.overloaded(&support, |row| self.master.has(row), meter)?;
        if !rows.is_empty() {
            let rows_each = rows.len() as f64 / crowd.len() as f64;
            tools.stiffness = tools.stiffness.min(NEW_STIFFNESS / rows_each);
            self.master.add_rows(&rows, meter)?;
            self.master.optimise(tools.stiffness, meter)?;
        }
        self.master.age()?;
        Ok(split)
    }

    /// Ends the work on this node for now, and takes note of what its last decision has gained.
    pub(super) fn leave(self, tools: &mut Tools) -> (BranchNode, Master<'a>) {
        let Self { mut node, master, .. } = self;
        if let (Some(&decision), Some((moved, before))) =
            (node.decisions.last(), node.origin.take())
        {
            tools.brancher.learn(decision, moved, (node.bound - before) as f64 / UNIT as f64);
        }
        (node, master)
    }

    /// Whether the bound has all but stopped rising. While it is far below the master problem's
    /// `estimate`, the prices are still unsettled, and it gets longer.
    fn has_stalled(&self, estimate: f64) -> bool {
        let steps = |bound: u64| bound as f64 / UNIT as f64;
        let mut patience = if self.node.decisions.is_empty() { ROOT_PATIENCE } else { PATIENCE };
        if estimate - steps(self.node.bound) > SETTLED {
            patience *= 8;
        }
        let earlier = self.history.iter().nth_back(patience);
        earlier.is_some_and(|earlier| steps(self.node.bound - earlier) < LEAST_GAIN)
    }
}

/// Offers the plan in which each agent takes its heaviest route, if it is one.
fn offer_heaviest(support: &Support, bounds: &Bounds, meter: &Meter) -> Result<(), Stop> {
    if support.heaviest_clashes().next().is_none() {
        let paths = (0..support.crowd.len()).map(|agent| support.of(agent)[0].path);
        let steps = paths.clone().map(|path| path.len() - 1).max().unwrap_or(0);
        support.crowd.offer(Plan::new(paths.map(<[u32]>::to_vec), steps, meter.budget())?, bounds);
    }
    Ok(())
}
