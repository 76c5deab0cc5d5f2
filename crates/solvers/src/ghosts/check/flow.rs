//! A cut through time. No two agents share a cell at one time, so each pair of the cut is met by at
//! most one agent. Any other agent goes round the cut, to a goal of its own. So the pairs, and the
//! goals in reach round them, must be as many as the agents.
//!
//! With one agent and no cut, this is the bound by its distance.

use std::cmp::Reverse;

use state_space::{BudgetedHeap, BudgetedMap, BudgetedVec, Meter};

use super::map::{Cell, Map};
use super::{Result, require};
use crate::ghosts::certificate::Square;

/// Later than any time in a certificate, and far from overflow.
const NEVER: u64 = 1 << 40;

pub fn check(
    map: &Map,
    deadline: Option<u32>,
    agents: &[usize],
    cut: &[(u32, Square)],
    meter: &mut Meter,
) -> Result {
    map.check_agents(agents.iter().copied())?;
    require!(cut.len() < agents.len(), "the cut has as many pairs as there are agents");
    let mut pairs = BudgetedVec::new(meter.budget());
    for &(time, square) in cut {
        pairs.push((map.cell(square)?, u64::from(time)))?;
    }
    pairs.sort_unstable();
    let deadline = deadline.map_or(NEVER - 1, u64::from);
    // An agent can wait, so it is enough to know the first time in each stretch between two pairs.
    let end_of_stretch = |cell: Cell, time: u64| {
        let next = pairs.get(pairs.partition_point(|&pair| pair < (cell, time)));
        next.filter(|pair| pair.0 == cell).map_or(NEVER, |pair| pair.1)
    };
    let mut reached = BudgetedMap::new(meter.budget());
    let mut open = BudgetedHeap::new(meter.budget());
    agents.iter().try_for_each(|&agent| open.push(Reverse((0, map.starts[agent]))))?;
    while let Some(Reverse((time, cell))) = open.pop() {
        let end = end_of_stretch(cell, time);
        if end == time || reached.insert((cell, end), ())?.is_some() {
            continue;
        }
        for &next in map.moves(cell).iter().filter(|&&next| next != cell) {
            let mut entry = time + 1;
            while entry <= end.min(deadline) {
                meter.spend(1)?;
                let until = end_of_stretch(next, entry);
                if reached.get(&(next, until)).is_none() {
                    open.push(Reverse((entry, next)))?;
                }
                entry = until + 1;
            }
        }
    }

    let own: Vec<Cell> = agents.iter().map(|&agent| map.goals[agent]).collect();
    let goals = if map.is_anonymous { &map.goals } else { &own };
    let is_in_reach = |&&goal: &&Cell| {
        let end = end_of_stretch(goal, deadline);
        end > deadline && reached.get(&(goal, end)).is_some()
    };
    let (goals, pairs) = (goals.iter().filter(is_in_reach).count(), cut.len());
    require!(
        goals + pairs < agents.len(),
        "its agents can reach {goals} of the goals round a cut of {pairs}, which is enough for them"
    );
    Ok(())
}
