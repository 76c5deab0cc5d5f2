//! The textbook search: breadth-first (Moore, 1959), over the cells of all ghosts at once.
//!
//! The open cells are numbered, so walls take no room, and a configuration is those numbers side by
//! side in one integer. The only pruning is to skip a configuration that was seen before: it was
//! then reached in no more steps, and the same moves lead on from it.

use std::iter;

use grid_core::Cell;
use smallvec::SmallVec;
use state_space::{Bfs, Budget, BudgetedVec, Counters, Outcome, Proof, Space, Stop, Verdict};

use crate::Invalid;
use crate::ghosts::instance::Objective;
use crate::ghosts::model::conflict::Step;
use crate::ghosts::{Instance, Reason, Rules, Solution};

/// A configuration has up to 5 to this power successors, all made between two looks at the clock.
const MOST_GHOSTS: usize = 8;
/// Configurations of up to so many bits are marked in a bit set, of 16 MiB at most, not hashed.
const DENSE_BITS: usize = 27;

struct Configurations {
    /// For each cell, where a ghost can be a step later: there, or on a neighbour.
    moves: BudgetedVec<SmallVec<[u32; 5]>>,
    rules: Rules,
    ghosts: usize,
    /// The bits of one ghost's cell.
    bits: usize,
}

impl Configurations {
    fn pack(&self, cells: impl Iterator<Item = Cell>) -> u64 {
        cells.enumerate().map(|(ghost, cell)| (cell.index() as u64) << (ghost * self.bits)).sum()
    }

    fn cell(&self, configuration: u64, ghost: usize) -> u32 {
        (configuration >> (ghost * self.bits) & ((1 << self.bits) - 1)) as u32
    }

    /// Tries each step of `ghost` that suits the `steps` of those before it, whose new cells are
    /// packed in `next`.
    fn move_ghost(
        &self,
        ghost: usize,
        [now, next]: [u64; 2],
        steps: &mut [Step; MOST_GHOSTS],
        visit: &mut impl FnMut(u64, u64),
    ) {
        let from = self.cell(now, ghost);
        for &to in &self.moves[from as usize] {
            if steps[..ghost].iter().any(|&earlier| self.rules.collide(earlier, [from, to])) {
                continue;
            }
            let next = next | u64::from(to) << (ghost * self.bits);
            if ghost + 1 == self.ghosts {
                visit(next, 1);
            } else {
                steps[ghost] = [from, to];
                self.move_ghost(ghost + 1, [now, next], steps, visit);
            }
        }
    }
}

impl Space for Configurations {
    type State = u64;

    fn successors(&self, &now: &u64, mut visit: impl FnMut(u64, u64)) {
        self.move_ghost(0, [now, 0], &mut Default::default(), &mut visit);
    }

    fn ranking(&self) -> Option<(usize, impl Fn(&u64) -> usize)> {
        let bits = self.ghosts * self.bits;
        (bits <= DENSE_BITS).then(|| (1 << bits, |&configuration: &u64| configuration as usize))
    }
}

pub(crate) fn solve(
    instance: &Instance,
    budget: &Budget,
) -> Result<Outcome<Solution, Reason>, Invalid> {
    if instance.objective() != Objective::Makespan || instance.rules().is_anonymous() {
        return Err(Invalid::new(
            "the textbook search finds the makespan, with a goal for each agent",
        ));
    }
    let bits = instance.grid().cell_count().ilog2() as usize + 1;
    let (ghosts, most) = (instance.agent_count(), MOST_GHOSTS.min(u64::BITS as usize / bits));
    if ghosts > most {
        return Err(Invalid::new(format!(
            "the textbook search takes at most {most} agents on this map, not {ghosts}"
        )));
    }
    let (verdict, counters) = search(instance, bits, budget).unwrap_or_else(|stop| {
        (Verdict::Stopped { stop, lower_bound: 0, best: None }, Counters::default())
    });
    let least = match &verdict {
        Verdict::Optimal(plan) => plan.makespan(),
        Verdict::Stopped { lower_bound, .. } => *lower_bound,
        Verdict::Unsolvable(_) => return Ok(Outcome::new(verdict, counters)),
    };
    let proof = format!("breadth-first search found no plan with a makespan below {least}");
    Ok(Outcome::new(verdict, counters).with_proof(Proof::new(proof)))
}

fn search(
    instance: &Instance,
    bits: usize,
    budget: &Budget,
) -> Result<(Verdict<Solution, Reason>, Counters), Stop> {
    let (grid, ghosts) = (instance.grid(), instance.agent_count());
    let moves_from =
        |cell| iter::once(cell).chain(grid.neighbours(cell)).map(|to| to.index() as u32).collect();
    let moves = BudgetedVec::collect(budget, grid.cells().map(moves_from))?;
    let space = &Configurations { moves, rules: instance.rules(), ghosts, bits };
    let start = space.pack(instance.cells().map(|(start, _)| start));
    let goal = space.pack(instance.cells().map(|(_, goal)| goal));

    let outcome = Bfs::new().search(&space.with_goal(|&at| at == goal), [start], budget);
    let verdict = match outcome.verdict() {
        Verdict::Optimal(path) => {
            let position = |cell: u32| grid.position(grid.nth_cell(cell as usize).expect("a cell"));
            let path_of =
                |ghost| path.states().iter().map(|&at| position(space.cell(at, ghost))).collect();
            Verdict::Optimal(Solution::new((0..ghosts).map(path_of).collect()))
        }
        Verdict::Unsolvable(_) => {
            Verdict::Unsolvable(Reason::exhausted(instance, &Vec::from_iter(0..ghosts)))
        }
        &Verdict::Stopped { stop, lower_bound, .. } => {
            Verdict::Stopped { stop, lower_bound, best: None }
        }
    };
    Ok((verdict, outcome.counters()))
}
