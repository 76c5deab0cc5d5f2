//! An instance as the methods see it: cells by number, the moves between them, and the agents' ends.
//!
//! Agents that disappear get an *exit* each: one more cell, with a one-way edge from the goal and
//! none out. To end there a step after the goal is to be out of everybody's way. So the methods and
//! their proofs need no such rule, and only count [a step more](Instance::exit_cost).

use state_space::{Budget, BudgetedVec, Meter, Result};

use super::Adjacency;
use crate::ghosts::instance::Floor;
use crate::ghosts::{Instance, Rules};

/// The part of a cell that is closed.
pub const NO_PART: u32 = 0;

/// Code that follows edges asks for [successors](Self::successors) or
/// [predecessors](Self::predecessors). A bound may ask for [neighbours](Self::neighbours) instead:
/// to let every edge be taken both ways only adds plans.
pub struct Graph {
    forward: Adjacency,
    /// If some edge is one-way: the edges backwards, and both ways.
    one_way: Option<Box<[Adjacency; 2]>>,
    /// If there are exits: the graph without them, with an agent at rest on each goal.
    floor: Option<Box<Graph>>,
    pub rules: Rules,
    /// Where each agent starts, and where it must end.
    pub starts: Vec<u32>,
    pub goals: Vec<u32>,
}

impl Graph {
    pub fn of(instance: &Instance, budget: &Budget) -> Result<Self> {
        let (floor, rules) = (instance.floor(), instance.rules());
        let (count, (starts, goals)) = (floor.cell_count(), instance.cells().unzip());
        let longest = match floor {
            Floor::Grid(_) => 4,
            Floor::Roadmap(roadmap) => {
                (0..count as u32).map(|it| roadmap.leaving(it).len()).fold(0, usize::max)
            }
        };
        let fill =
            |cell, list: &mut Vec<u32>| floor.for_each_successor(cell, |next| list.push(next));
        let forward = Adjacency::new(count, longest, fill, budget)?;
        let one_way = (!floor.is_two_way()).then(|| other_ways(&forward, budget)).transpose()?;
        let graph = Self { forward, one_way, floor: None, rules, starts, goals };
        if rules.disappears_at_goal() { graph.with_exits(budget) } else { Ok(graph) }
    }

    fn with_exits(mut self, budget: &Budget) -> Result<Self> {
        let count = self.cell_count() + self.agent_count();
        let exits = Vec::from_iter(self.cell_count() as u32..count as u32);
        let last_steps = self.goals.iter().zip(&exits).map(|(&goal, &exit)| [goal, exit]);
        let forward = Adjacency::of_pairs(count, edges(&self.forward).chain(last_steps), budget)?;
        let one_way = Some(other_ways(&forward, budget)?);
        self.goals.sort_unstable();
        self.goals.dedup();
        let (rules, starts) = (self.rules, std::mem::replace(&mut self.starts, self.goals.clone()));
        Ok(Self { forward, one_way, floor: Some(Box::new(self)), rules, starts, goals: exits })
    }

    pub fn cell_count(&self) -> usize {
        self.forward.count()
    }

    pub fn agent_count(&self) -> usize {
        self.starts.len()
    }

    pub fn has_exits(&self) -> bool {
        self.floor.is_some()
    }

    pub fn without_exits(&self) -> &Self {
        self.floor.as_deref().unwrap_or(self)
    }

    /// The cell before the exit of `agent`, if there are exits.
    pub fn station(&self, agent: usize) -> Option<u32> {
        self.has_exits().then(|| self.predecessors(self.goals[agent])[0])
    }

    /// Whether every step can be undone.
    pub fn is_two_way(&self) -> bool {
        self.one_way.is_none()
    }

    /// Whether every move is as on a grid: one of five at most, and it can be undone.
    pub fn is_gridlike(&self) -> bool {
        self.is_two_way() && self.forward.longest <= 4
    }

    #[inline(always)]
    pub fn forward(&self) -> &Adjacency {
        &self.forward
    }

    #[inline(always)]
    pub fn backward(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.forward, |others| &others[0])
    }

    #[inline(always)]
    pub fn either_way(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.forward, |others| &others[1])
    }

    /// The cells to which an edge leads from `cell`, in rising order.
    #[inline(always)]
    pub fn successors(&self, cell: u32) -> &[u32] {
        self.forward.of(cell)
    }

    /// The cells from which an edge leads to `cell`, in rising order.
    #[inline(always)]
    pub fn predecessors(&self, cell: u32) -> &[u32] {
        self.backward().of(cell)
    }

    /// Where an agent on `cell` can be a step later. Waiting comes last.
    pub fn moves(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        self.successors(cell).iter().copied().chain([cell])
    }

    /// Where an agent on `cell` can have been a step earlier. Waiting comes last.
    pub fn origins(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        self.predecessors(cell).iter().copied().chain([cell])
    }

    /// The cells that share an edge with `cell`, in rising order.
    #[inline(always)]
    pub fn neighbours(&self, cell: u32) -> &[u32] {
        self.either_way().of(cell)
    }

    /// The successors of `cell`, made up to four with the cell itself. No cell may have more.
    #[inline(always)]
    pub fn sides(&self, cell: u32) -> &[u32; 4] {
        self.forward.sides(cell)
    }

    /// Whether at least three cells in four lie in passages one cell wide.
    pub fn is_mostly_passages(&self) -> bool {
        let junctions = (0..self.cell_count() as u32).filter(|&it| self.neighbours(it).len() > 2);
        4 * junctions.count() <= self.cell_count()
    }

    /// For each cell, the number of its connected part of the graph without the `closed` cells,
    /// whichever way the edges lead.
    pub fn parts(&self, closed: &[u32], meter: &mut Meter) -> Result<BudgetedVec<u32>> {
        const UNSEEN: u32 = u32::MAX;
        let mut parts = BudgetedVec::filled(meter.budget(), self.cell_count(), UNSEEN)?;
        let mut stack = BudgetedVec::new(meter.budget());
        closed.iter().for_each(|&cell| parts[cell as usize] = NO_PART);
        for first in 0..self.cell_count() as u32 {
            if parts[first as usize] == UNSEEN {
                parts[first as usize] = first + 1;
                stack.push(first)?;
            }
            while let Some(cell) = stack.pop() {
                meter.spend(1)?;
                for &next in self.neighbours(cell) {
                    if parts[next as usize] == UNSEEN {
                        parts[next as usize] = first + 1;
                        stack.push(next)?;
                    }
                }
            }
        }
        Ok(parts)
    }
}

fn edges(lists: &Adjacency) -> impl Iterator<Item = [u32; 2]> {
    (0..lists.count() as u32).flat_map(|from| lists.of(from).iter().map(move |&to| [from, to]))
}

fn other_ways(forward: &Adjacency, budget: &Budget) -> Result<Box<[Adjacency; 2]>> {
    let reversed = || edges(forward).map(|[from, to]| [to, from]);
    let backward = Adjacency::of_pairs(forward.count(), reversed(), budget)?;
    let either_way =
        Adjacency::of_pairs(forward.count(), reversed().chain(edges(forward)), budget)?;
    Ok(Box::new([backward, either_way]))
}
