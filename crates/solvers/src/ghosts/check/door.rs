//! A door. Each of the agents is on one of its cells at some time, no sooner than it can get there,
//! and no later than lets it arrive. Two agents on one cell are a headway apart. So the cells must
//! have as many such turns as there are agents.

use state_space::{BudgetedVec, Meter};

use super::map::{Cell, FAR, Map, Way};
use super::{Result, require};
use crate::ghosts::certificate::Square;

pub fn check(
    map: &Map,
    deadline: u32,
    agents: &[usize],
    squares: &[Square],
    meter: &mut Meter,
) -> Result {
    map.check_agents(agents.iter().copied())?;
    require!(squares.len() <= map.cell_count(), "the door has more cells than the map");
    let door = squares.iter().map(|&square| map.cell(square)).collect::<Result<Vec<Cell>>>()?;
    let parts = parts(map, &door, meter)?;
    for &agent in agents {
        let [from, to] = [map.starts[agent], map.goals[agent]].map(|cell| parts[cell as usize]);
        require!(from != to || from == FAR, "agent {agent} need not pass the door");
    }
    let mut turns = 0;
    for &cell in &door {
        let inwards = map.flood(Way::Backward, cell, &[], meter)?;
        let onwards = map.flood(Way::Forward, cell, &[], meter)?;
        let window = |&agent: &usize| {
            let (before, after) = (inwards.to(map.starts[agent]), onwards.to(map.goals[agent]));
            let last = deadline.checked_sub(after).filter(|_| before != FAR && after != FAR)?;
            Some((u64::from(before), u64::from(last)))
        };
        let mut windows: Vec<_> = agents.iter().filter_map(window).collect();
        windows.sort_unstable();
        meter.spend(agents.len() as u64)?;
        // Taking each turn as early as can be gives the most.
        let (mut next, headway) = (0, u64::from(map.headway));
        for (first, last) in windows {
            let more = (last + headway).saturating_sub(next.max(first)) / headway;
            if more > 0 {
                turns += more;
                next = next.max(first) + more * headway;
            }
        }
    }
    require!(turns < agents.len() as u64, "the door has {turns} turns for {} agents", agents.len());
    Ok(())
}

/// For each cell, one cell of its part of the map without the door; for the door's own, [`FAR`].
fn parts(map: &Map, door: &[Cell], meter: &mut Meter) -> Result<BudgetedVec<Cell>> {
    const UNSEEN: Cell = FAR - 1;
    let mut parts = BudgetedVec::filled(meter.budget(), map.cell_count(), UNSEEN)?;
    door.iter().for_each(|&cell| parts[cell as usize] = FAR);
    let mut open = BudgetedVec::new(meter.budget());
    for first in 0..map.cell_count() as Cell {
        open.push(first)?;
        while let Some(cell) = open.pop() {
            if parts[cell as usize] == UNSEEN {
                meter.spend(1)?;
                parts[cell as usize] = first;
                open.extend_from_slice(map.neighbours(cell))?;
            }
        }
    }
    Ok(parts)
}
