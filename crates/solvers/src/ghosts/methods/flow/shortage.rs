//! Agents that have fewer goals in their reach than their number (Hall, 1935).
//!
//! If there are none, the agents can be matched with goals in their reach, and then there is a plan:
//! one that is in another's way goes on in its place.

use rustc_hash::{FxHashMap, FxHashSet};
use state_space::{BudgetedMap, BudgetedVec, Meter, Result};

use crate::ghosts::model::Graph;

pub fn find(graph: &Graph, meter: &mut Meter) -> Result<Option<Vec<usize>>> {
    if graph.is_two_way() { by_parts(graph, meter) } else { by_flow(graph, meter) }
}

/// Where every step can be undone, an agent can reach just the goals of its part of the map.
fn by_parts(graph: &Graph, meter: &mut Meter) -> Result<Option<Vec<usize>>> {
    let parts = graph.parts(&[], meter)?;
    let mut counts = FxHashMap::<u32, [usize; 2]>::default();
    for (end, cells) in [&graph.starts, &graph.goals].into_iter().enumerate() {
        cells.iter().for_each(|&cell| counts.entry(parts[cell as usize]).or_default()[end] += 1);
    }
    let part = |agent: usize| parts[graph.starts[agent] as usize];
    let agents = 0..graph.agent_count();
    Ok(agents.clone().map(part).find(|part| counts[part][0] > counts[part][1]).map(|short| {
        agents.filter(|&agent| part(agent) == short).take(counts[&short][1] + 1).collect()
    }))
}

/// Sends a unit from each start to a free goal, along edges that have room for any number, or
/// against earlier units (Ford and Fulkerson, 1956). If one finds none, then no edge leaves the
/// cells that it reached, and their goals are all taken by units that start on them.
fn by_flow(graph: &Graph, meter: &mut Meter) -> Result<Option<Vec<usize>>> {
    let budget = meter.budget();
    let mut free = FxHashSet::from_iter(graph.goals.iter().copied());
    let mut units: BudgetedMap<[u32; 2], u32> = BudgetedMap::new(budget);
    // For each cell, the last agent whose search has reached it, and from where.
    let mut marks = BudgetedVec::filled(budget, graph.cell_count(), (usize::MAX, 0))?;
    for (agent, &start) in graph.starts.iter().enumerate() {
        let (mut queue, mut done) = (BudgetedVec::filled(budget, 1, start)?, 0);
        marks[start as usize] = (agent, start);
        let mut to = loop {
            let Some(&cell) = queue.get(done) else {
                let is_reached = |&other: &usize| marks[graph.starts[other] as usize].0 == agent;
                return Ok(Some((0..=agent).filter(is_reached).collect()));
            };
            if free.remove(&cell) {
                break cell;
            }
            done += 1;
            meter.spend(1)?;
            let is_used = |&&from: &&u32| units.get(&[from, cell]).is_some_and(|&count| count > 0);
            for &next in
                graph.successors(cell).iter().chain(graph.predecessors(cell).iter().filter(is_used))
            {
                if marks[next as usize].0 != agent {
                    marks[next as usize] = (agent, cell);
                    queue.push(next)?;
                }
            }
        };
        while to != start {
            let from = marks[to as usize].1;
            match units.get_or_insert_with([to, from], || 0)? {
                0 => *units.get_or_insert_with([from, to], || 0)? += 1,
                against => *against -= 1,
            }
            to = from;
        }
    }
    Ok(None)
}
