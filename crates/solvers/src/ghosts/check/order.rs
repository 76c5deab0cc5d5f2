//! Where a part of the map has no junction, no agent can pass another. So the agents keep their
//! order along a corridor, or round a ring.

use state_space::Meter;

use super::map::{Cell, FAR, Map, Way};
use super::{Result, require};

pub fn check(map: &Map, agents: &[usize], meter: &mut Meter) -> Result {
    map.check_agents(agents.iter().copied())?;
    require!(!agents.is_empty(), "no agent is named");
    let origin = map.starts[agents[0]];
    let around = map.flood(Way::Either, origin, &[], meter)?;
    let mut end = None;
    for cell in (0..map.cell_count() as Cell).filter(|&cell| around.to(cell) != FAR) {
        require!(map.neighbours(cell).len() <= 2, "there is a junction at {}", map.place(cell));
        end = end.or((map.neighbours(cell).len() < 2).then_some(cell));
    }
    // A ring is cut open beside the origin, and the cell that is closed comes last.
    let closed = if end.is_none() { &map.neighbours(origin)[..1] } else { &[] };
    let along = map.flood(Way::Either, end.unwrap_or(origin), closed, meter)?;
    for &agent in agents {
        let ends = [map.starts[agent], map.goals[agent]];
        require!(ends.iter().all(|&cell| around.to(cell) != FAR), "agent {agent} is elsewhere");
    }
    let [before, mut after] = [&map.starts, &map.goals].map(|cells| {
        let mut order = agents.to_vec();
        order.sort_unstable_by_key(|&agent| along.to(cells[agent]));
        order
    });
    if end.is_none() {
        let first = after.iter().take_while(|&&agent| agent != before[0]).count();
        after.rotate_left(first);
    }
    require!(before != after, "the agents end in the order in which they start");
    Ok(())
}
