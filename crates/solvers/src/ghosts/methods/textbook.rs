//! The textbook search: breadth-first (Moore, 1959), over the cells of all ghosts at once.
//!
//! The open cells are numbered, so walls take no room, and a configuration is those numbers side by
//! side in one integer. The only pruning is to skip a configuration that was seen before: it was
//! then reached in no more steps, and the same moves lead on from it.

use std::iter;

use grid_core::Cell;
use smallvec::{SmallVec, smallvec};
use state_space::{Bfs, Budget, BudgetedVec, Counters, Result, Space, Verdict};

use super::polish;
use crate::Invalid;
use crate::ghosts::instance::Objective;
use crate::ghosts::model::{Distances, Graph, Lattice, Step, plan};
use crate::ghosts::witness::Witness;
use crate::ghosts::{Findings, Instance, Reason, Rules, Solution};

/// As in the statement. A ghost that a case lacks stays on a cell of its own, off the map.
const GHOSTS: usize = 3;
/// The most that a ghost can choose from: to wait, or a side.
const MOVES: usize = 5;
/// Configurations of up to so many bits are marked in a bit set, of 16 MiB at most, not hashed.
const DENSE_BITS: usize = 27;

struct Configurations {
    /// For each cell, where a ghost can be a step later: there, or on a neighbour.
    moves: BudgetedVec<SmallVec<[u32; MOVES]>>,
    rules: Rules,
    /// The bits of one ghost's cell.
    bits: usize,
}

fn pack([a, b, c]: [u32; GHOSTS], bits: usize) -> u64 {
    u64::from(a) | u64::from(b) << bits | u64::from(c) << (2 * bits)
}

impl Configurations {
    fn cell(&self, configuration: u64, ghost: usize) -> u32 {
        (configuration >> (ghost * self.bits) & ((1 << self.bits) - 1)) as u32
    }

    fn steps(&self, configuration: u64, ghost: usize) -> impl Iterator<Item = Step> + Clone {
        let from = self.cell(configuration, ghost);
        self.moves[from as usize].iter().map(move |&to| [from, to])
    }
}

impl Space for Configurations {
    type State = u64;

    fn successors(&self, &now: &u64, mut visit: impl FnMut(u64, u64)) {
        let (first, second, third) = (self.steps(now, 0), self.steps(now, 1), self.steps(now, 2));
        // The first two ghosts' steps are listed first: one long loop is faster than many short.
        let (rules, bits) = (self.rules, self.bits);
        let (mut pairs, mut count) = ([[Step::default(); 2]; MOVES * MOVES], 0);
        for a in first {
            for b in second.clone() {
                pairs[count] = [a, b];
                count += usize::from(!rules.conflict(a, b));
            }
        }
        for c in third {
            for &[a, b] in &pairs[..count] {
                if !rules.conflict(a, c) && !rules.conflict(b, c) {
                    visit(pack([a[1], b[1], c[1]], bits), 1);
                }
            }
        }
    }

    fn ranking(&self) -> Option<(usize, impl Fn(&u64) -> usize)> {
        let bits = GHOSTS * self.bits;
        (bits <= DENSE_BITS).then(|| (1 << bits, |&configuration: &u64| configuration as usize))
    }
}

pub fn solve(instance: &Instance, budget: &Budget) -> Result<Findings, Invalid> {
    if instance.objective() != Objective::Makespan || instance.rules().is_anonymous() {
        let cause = "the textbook search finds the makespan, with a goal for each agent";
        return Err(Invalid::new(cause));
    }
    if Lattice::of(instance).is_none() {
        return Err(Invalid::new(
            "the textbook search takes a grid, with agents that stay on their goals",
        ));
    }
    let bits = (instance.grid().cell_count() + GHOSTS).ilog2() as usize + 1;
    if instance.agent_count() > GHOSTS || GHOSTS * bits > u64::BITS as usize {
        return Err(Invalid::new("the textbook search takes at most 3 agents, on 2 million cells"));
    }
    let no_room = |stop| from_below(instance, 0, Err(stop), Counters::default());
    Ok(search(instance, bits, budget).unwrap_or_else(no_room))
}

fn from_below(
    instance: &Instance,
    least: u64,
    found: Result<Solution>,
    counters: Counters,
) -> Findings {
    let everyone = Vec::from_iter(0..instance.agent_count());
    let witness = Witness::of_search(instance, &everyone, least);
    let words = format!("breadth-first search found no plan with a makespan below {least}");
    Findings::from_below(least, witness.worded(words).into(), found, counters)
}

fn search(instance: &Instance, bits: usize, budget: &Budget) -> Result<Findings> {
    let (grid, ghosts) = (instance.grid(), instance.agent_count());
    let number = |cell: Cell| cell.index() as u32;
    let mut starts = [0, 1, 2].map(|ghost| grid.cell_count() as u32 + ghost);
    let mut goals = starts;
    let on_the_map = |cell| iter::once(cell).chain(grid.neighbours(cell)).map(number).collect();
    let moves = grid.cells().map(on_the_map).chain(starts.map(|apart| smallvec![apart]));
    let moves = BudgetedVec::collect(budget, moves)?;
    for (ghost, (start, goal)) in instance.cells().enumerate() {
        (starts[ghost], goals[ghost]) = (start, goal);
    }
    let space = &Configurations { moves, rules: instance.rules(), bits };
    let (start, goal) = (pack(starts, bits), pack(goals, bits));

    let outcome = Bfs::new().search(&space.with_goal(|&at| at == goal), [start], budget);
    let counters = outcome.counters();
    Ok(match outcome.verdict() {
        Verdict::Optimal(path) => {
            let path_of = |ghost| path.states().iter().map(|&at| space.cell(at, ghost)).collect();
            let paths: Vec<Vec<u32>> = (0..ghosts).map(path_of).collect();
            let graph = instance.wants_polish().then(|| Graph::of(instance, budget).ok()).flatten();
            let solution = match &graph {
                Some(graph) => polish::solution(&Distances::new(instance, graph), &paths, budget),
                None => plan::solution(instance, &paths),
            };
            from_below(instance, path.cost(), Ok(solution), counters)
        }
        Verdict::Unsolvable(_) => {
            Findings::unsolvable(Reason::exhausted(instance, &Vec::from_iter(0..ghosts)), counters)
        }
        &Verdict::Stopped { stop, lower_bound, .. } => {
            from_below(instance, lower_bound, Err(stop), counters)
        }
    })
}
