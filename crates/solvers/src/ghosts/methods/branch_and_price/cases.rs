//! The tree of cases with the best tolls of each, which a certificate is cut from.

use rustc_hash::FxHashMap;
use state_space::{Budget, BudgetedVec, Reservation, Result};

use super::master::Master;
use super::pricing::PricingPass;
use super::row::{Decision, OVERHEAD, Question, Row, UNIT};
use super::tube::Tube;
use crate::ghosts::Instance;
use crate::ghosts::certificate::{self, Argument, Case, Stay};
use crate::ghosts::model::Claim;

pub(super) struct CaseTree {
    budget: Budget,
    /// The root, and then the two sides of each split in turn, no before yes.
    nodes: BudgetedVec<Node>,
    /// Each row that has had a toll, with its number.
    numbers: FxHashMap<Row, u32>,
    rows: Vec<Row>,
    memory: Reservation,
}

#[derive(Default)]
struct Node {
    /// What its own tolls show, in [`UNIT`]s.
    bound: u64,
    tolls: Vec<(u32, u32)>,
    prices: Vec<(usize, u64)>,
    /// Either side of its split, and the number of its first child.
    split: Option<(Decision, usize)>,
}

impl Node {
    fn bytes(&self) -> usize {
        size_of_val(&*self.tolls) + size_of_val(&*self.prices)
    }
}

impl CaseTree {
    pub fn new(budget: Budget) -> Result<Self> {
        let (nodes, memory) =
            (BudgetedVec::collect(&budget, [Node::default()])?, budget.reserve(0)?);
        Ok(Self { budget, nodes, numbers: FxHashMap::default(), rows: Vec::new(), memory })
    }

    /// Keeps the prices of `master` for a node, if `pass` has shown them to be its best.
    pub fn improve(&mut self, node: usize, master: &Master, pass: PricingPass) -> Result {
        let node = &mut self.nodes[node];
        if pass.dual.bound() <= node.bound {
            return Ok(());
        }
        let mut bytes = self.memory.bytes() - node.bytes();
        let mut tolls = Vec::with_capacity(pass.dual.rows);
        for (row, toll) in master.prices() {
            let number = self.numbers.get(row).copied().unwrap_or_else(|| {
                bytes += 4 * size_of::<Row>() + OVERHEAD;
                self.numbers.insert(row.clone(), self.rows.len() as u32);
                self.rows.push(row.clone());
                self.rows.len() as u32 - 1
            });
            tolls.push((number, toll));
        }
        *node = Node { bound: pass.dual.bound(), tolls, prices: pass.prices, split: None };
        self.memory.resize(bytes + node.bytes())
    }

    /// The two new nodes take the next numbers, no before yes.
    pub fn split(&mut self, node: usize, side: Decision) -> Result {
        let first = self.nodes.len();
        self.nodes[node].split = Some((side, first));
        self.nodes.extend([Node::default(), Node::default()])
    }

    /// The least tree that shows `bound`, with the memory that it holds. Bounds only rise, so the
    /// tolls of a node that falls short are dropped.
    pub fn argument(&mut self, instance: &Instance, bound: u64) -> Result<(Argument, Reservation)> {
        let mut memory = self.budget.reserve(0)?;
        let (mut rows, mut cases) = (Vec::new(), Vec::new());
        let mut numbers = BudgetedVec::filled(&self.budget, self.rows.len(), None)?;
        let mut open = vec![0];
        while let Some(node) = open.pop() {
            let node = &mut self.nodes[node];
            let mut bytes = 2 * size_of::<Case>();
            if let Some((side, first)) = node.split.filter(|_| node.bound.div_ceil(UNIT) < bound) {
                self.memory.resize(self.memory.bytes() - node.bytes())?;
                *node = Node { split: node.split, ..Node::default() };
                cases.push(question(instance, side));
                open.extend([first + 1, first]);
            } else {
                let mut tolls = node.tolls.clone();
                for (number, _) in &mut tolls {
                    let row = &self.rows[*number as usize];
                    *number = *numbers[*number as usize].get_or_insert_with(|| {
                        let row = written(instance, row);
                        bytes += 2 * size_of_val(&row) + 2 * OVERHEAD;
                        if let certificate::Row::Tubes { stays, .. } = &row {
                            bytes += (stays[0].len() + stays[1].len()) * size_of::<Stay>();
                        }
                        rows.push(row);
                        rows.len() as u32 - 1
                    });
                }
                bytes += node.bytes();
                cases.push(Case::Leaf { tolls, prices: node.prices.clone() });
            }
            memory.resize(memory.bytes() + bytes)?;
        }
        Ok((Argument::Tolls { bound, rows, cases }, memory))
    }
}

fn question(instance: &Instance, Decision { agent, question, .. }: Decision) -> Case {
    match question {
        Question::ArrivesBy(time) => Case::ArrivesBy(agent, time as u32),
        Question::IsOn { time, cell } => Case::IsOn(agent, time as u32, instance.square(cell)),
    }
}

fn written(instance: &Instance, row: &Row) -> certificate::Row {
    use certificate::Row::{Cell, Edge, Goal, Tubes};
    let square = |cell| instance.square(cell);
    match *row {
        Row::Claim { time, claim: Claim::Cell(cell) } => Cell(time as u32, square(cell)),
        Row::Claim { time, claim: Claim::Edge([a, b]) } => Edge(time as u32, square(a), square(b)),
        Row::Goal { owner, passer, time } => Goal { owner, passer, time: time as u32 },
        Row::Tubes(ref cut) => Tubes {
            agents: cut.tubes.each_ref().map(|tube| tube.agent),
            stays: cut.tubes.each_ref().map(|tube| stays(instance, tube)),
        },
    }
}

/// The nodes of a tube, with each run of times on one cell as one. The checker finds the exits
/// again. It can only find more in what is left of the tubes, and that makes no path cheaper.
fn stays(instance: &Instance, tube: &Tube) -> Vec<Stay> {
    let layer = |time| tube.layer(time).iter().map(move |node| (node.cell(), time as u32));
    let mut nodes: Vec<_> = (tube.start..tube.end()).flat_map(layer).collect();
    nodes.sort_unstable();
    let runs = nodes.chunk_by(|one, next| (one.0, one.1 + 1) == *next);
    let stays = runs.map(|run| (instance.square(run[0].0), run[0].1, run[run.len() - 1].1));
    stays.collect::<Box<[_]>>().into()
}
