//! An instance as the checker sees it: cells by number in reading order, moves, and floods.

use std::{iter, mem};

use bitvec::bitvec;
use grid_core::Position;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use state_space::{BudgetedVec, Meter};

use super::{Result, require};
use crate::ghosts::certificate::{EXITS, Square};
use crate::ghosts::{Instance, Objective};

pub type Cell = u32;

/// An agent's cell before a step and after it.
pub type Step = [Cell; 2];

/// The distance of a cell that is out of reach.
pub const FAR: u32 = u32::MAX;

/// For each cell, the fewest steps between it and some other.
pub struct Distances(BudgetedVec<u32>);

impl Distances {
    pub fn to(&self, cell: Cell) -> u32 {
        self.0[cell as usize]
    }
}

/// For each cell, some cells in rising order, and then the cell itself.
struct Lists {
    ends: BudgetedVec<u32>,
    cells: BudgetedVec<Cell>,
}

impl Lists {
    /// From `pairs` of a cell and a member of its list, in any order.
    fn sort(count: usize, pairs: impl Iterator<Item = Step>, meter: &mut Meter) -> Result<Self> {
        let mut pairs = BudgetedVec::collect(meter.budget(), pairs)?;
        pairs.sort_unstable();
        pairs.dedup();
        Self::new(count, pairs.iter().copied(), meter)
    }

    /// From such pairs in rising order.
    fn new(count: usize, pairs: impl Iterator<Item = Step>, meter: &mut Meter) -> Result<Self> {
        let mut ends = BudgetedVec::filled(meter.budget(), count + 1, 0)?;
        let mut cells = BudgetedVec::with_capacity(meter.budget(), 5 * count)?;
        let mut pairs = pairs.peekable();
        for cell in 0..count as Cell {
            meter.spend(1)?;
            let own = iter::from_fn(|| pairs.next_if(|pair| pair[0] == cell));
            cells.extend(own.map(|pair| pair[1]).chain([cell]))?;
            ends[cell as usize + 1] = cells.len() as u32;
        }
        Ok(Self { ends, cells })
    }

    fn of(&self, cell: Cell) -> &[Cell] {
        &self.cells[self.ends[cell as usize] as usize..self.ends[cell as usize + 1] as usize]
    }
}

/// Which way a flood takes the edges.
#[derive(Clone, Copy)]
pub enum Way {
    Forward,
    Backward,
    /// To let every edge be taken both ways only adds plans.
    Either,
}

/// An agent that disappears has an *exit*: one more cell, with an edge from its goal and none out.
/// That is its goal here. A plan stays one if each agent steps there when it would be gone.
pub struct Map<'a> {
    instance: &'a Instance,
    /// For each [`Way`], or one for all if no edge is one-way.
    lists: Vec<Lists>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// The agent of each goal.
    pub owners: FxHashMap<Cell, usize>,
    /// The least time from one agent's being on a cell to another's: 1, or 2 without following.
    pub headway: u32,
    pub is_anonymous: bool,
    /// Whether a plan costs the sum of its agents' times, and not the greatest.
    pub adds_costs: bool,
}

impl<'a> Map<'a> {
    pub fn new(instance: &'a Instance, meter: &mut Meter) -> Result<Self> {
        let floor = instance.floor();
        let (starts, mut goals): (Vec<Cell>, Vec<Cell>) = instance.cells().unzip();
        let mut exits = Vec::new();
        if instance.rules().disappears_at_goal() {
            let numbered = goals.iter_mut().zip(floor.cell_count() as Cell..);
            exits.extend(numbered.map(|(goal, exit)| [mem::replace(goal, exit), exit]));
        }
        let edges = (0..floor.cell_count() as Cell).flat_map(|from| {
            let mut edges = SmallVec::<[Step; 4]>::new();
            floor.for_each_successor(from, |to| edges.push([from, to]));
            edges
        });
        let count = floor.cell_count() + exits.len();
        let forward = edges.chain(exits.iter().copied());
        let backward = forward.clone().map(|[from, to]| [to, from]);
        let lists = match exits.is_empty() && floor.is_two_way() {
            true => vec![Lists::new(count, forward, meter)?],
            false => vec![
                Lists::sort(count, forward.clone(), meter)?,
                Lists::sort(count, backward.clone(), meter)?,
                Lists::sort(count, forward.chain(backward), meter)?,
            ],
        };
        Ok(Self {
            instance,
            lists,
            starts,
            owners: goals.iter().copied().zip(0..).collect(),
            goals,
            headway: if instance.rules().allows_following() { 1 } else { 2 },
            is_anonymous: instance.rules().is_anonymous(),
            adds_costs: instance.objective() == Objective::SumOfCosts,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.lists[0].ends.len() - 1
    }

    /// A certificate's deadline, with the step to an exit.
    pub fn deadline(&self, deadline: u32) -> Result<u32> {
        let step = u32::from(self.instance.rules().disappears_at_goal());
        require!(deadline <= u32::MAX - step, "the deadline leaves no time for an exit");
        Ok(deadline + step)
    }

    /// What the steps to their exits add to the cost of so many `agents`.
    pub fn exit_cost(&self, agents: usize) -> u64 {
        self.instance.exit_cost(agents)
    }

    /// The cell on a square that a certificate names.
    pub fn cell(&self, [x, y]: Square) -> Result<Cell> {
        let cell = match y == EXITS && self.instance.rules().disappears_at_goal() {
            true => self.goals.get(x as usize).copied(),
            false => self.instance.floor().cell(Position::new(x, y)),
        };
        require!(cell.is_some(), "({x}, {y}) is not an open cell");
        Ok(cell.unwrap_or(0))
    }

    /// What a message calls a cell that is no exit.
    pub fn place(&self, cell: Cell) -> String {
        self.instance.floor().place(self.instance.floor().position(cell))
    }

    /// Sees that a certificate names real agents, each once.
    pub fn check_agents(&self, agents: impl IntoIterator<Item = usize>) -> Result {
        let mut named = bitvec![0; self.starts.len()];
        for agent in agents {
            require!(agent < named.len(), "there is no agent {agent}");
            require!(!named.replace(agent, true), "agent {agent} is named twice");
        }
        Ok(())
    }

    fn lists(&self, way: Way) -> &Lists {
        self.lists.get(way as usize).unwrap_or(&self.lists[0])
    }

    /// Where an agent on `cell` can be a step later. Waiting comes last.
    pub fn moves(&self, cell: Cell) -> &[Cell] {
        self.lists(Way::Forward).of(cell)
    }

    /// Where an agent on `cell` can have been a step before. Waiting comes last.
    pub fn origins(&self, cell: Cell) -> &[Cell] {
        self.lists(Way::Backward).of(cell)
    }

    /// The cells that share an edge with `cell`, whichever way it leads.
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        self.lists(Way::Either).of(cell).split_last().map_or(&[], |(_, neighbours)| neighbours)
    }

    /// Whether two agents, on different cells, may not take these steps together.
    pub fn collide(&self, [a, b]: Step, [c, d]: Step) -> bool {
        b == d || if self.headway == 1 { b == c && d == a } else { b == c || d == a }
    }

    /// The distances from `source`, without entering the `closed` cells.
    pub fn flood(
        &self,
        way: Way,
        source: Cell,
        closed: &[Cell],
        meter: &mut Meter,
    ) -> Result<Distances> {
        let mut distances = BudgetedVec::filled(meter.budget(), self.cell_count(), FAR)?;
        let mut queue = BudgetedVec::with_capacity(meter.budget(), self.cell_count())?;
        closed.iter().chain([&source]).for_each(|&cell| distances[cell as usize] = 0);
        queue.push(source)?;
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            meter.spend(1)?;
            done += 1;
            for &next in self.lists(way).of(cell) {
                if distances[next as usize] == FAR {
                    distances[next as usize] = distances[cell as usize] + 1;
                    queue.push(next)?;
                }
            }
        }
        closed.iter().for_each(|&cell| distances[cell as usize] = FAR);
        Ok(Distances(distances))
    }

    /// The distances to the goal of `agent`.
    pub fn flood_goal(&self, agent: usize, meter: &mut Meter) -> Result<Distances> {
        self.flood(Way::Backward, self.goals[agent], &[], meter)
    }
}
