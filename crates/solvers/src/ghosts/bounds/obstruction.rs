//! Proofs of unsolvability that take one look at the map, however many agents are on it.
//!
//! An agent never leaves its connected part of the map. In a part with no junction, a corridor or
//! a ring, nobody can pass anybody, so the agents keep their order, or their cyclic order.
//!
//! Many agents in a corridor or a ring need it: a search would have to try every configuration.

use state_space::{Bfs, Meter, Stop};

use crate::ghosts::model::graph::Graph;
use crate::ghosts::{Instance, Reason};

/// Where a cell lies.
#[derive(Clone, Copy, Default)]
struct Location {
    /// Its part of the map, counted from 1; 0 if no agent starts there.
    part: u32,
    /// How far along it is, if that part has no junction.
    rank: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Corridor,
    Ring,
    Branching,
}

/// Why the instance is unsolvable, if the shape of the map shows that.
pub(crate) fn find(
    instance: &Instance,
    graph: &Graph,
    meter: &mut Meter,
) -> Result<Option<Reason>, Stop> {
    let _memory = meter.budget().reserve(graph.cell_count() * size_of::<Location>())?;
    let mut locations = vec![Location::default(); graph.cell_count()];
    let mut parts: Vec<(Shape, Vec<usize>)> = Vec::new();
    let mut bfs = Bfs::new();
    for (agent, (&start, &goal)) in graph.starts().iter().zip(graph.goals()).enumerate() {
        if locations[start as usize].part == 0 {
            let part = parts.len() as u32 + 1;
            parts.push((survey(graph, start, part, &mut locations, &mut bfs, meter)?, Vec::new()));
        }
        let part = locations[start as usize].part;
        if locations[goal as usize].part != part {
            return Ok(Some(Reason::out_of_reach(instance, agent)));
        }
        parts[part as usize - 1].1.push(agent);
    }

    let start = |agent: usize| locations[graph.starts()[agent] as usize].rank;
    let goal = |agent: usize| locations[graph.goals()[agent] as usize].rank;
    let mut narrow = parts.into_iter().filter(|(shape, _)| *shape != Shape::Branching);
    Ok(narrow.find_map(|(shape, mut agents)| {
        agents.sort_unstable_by_key(|&agent| start(agent));
        // Cut open at the first agent's goal, a ring is a corridor.
        let origin = if shape == Shape::Ring { goal(agents[0]) } else { 0 };
        let along = |agent| goal(agent).wrapping_sub(origin);
        let pair = agents.windows(2).find(|pair| along(pair[0]) > along(pair[1]))?;
        Some(match shape {
            Shape::Ring => Reason::ring(instance, [agents[0], pair[0], pair[1]]),
            _ => Reason::corridor(instance, [pair[0], pair[1]]),
        })
    }))
}

/// Fills in the locations of the part that holds `start`.
fn survey(
    graph: &Graph,
    start: u32,
    part: u32,
    locations: &mut [Location],
    bfs: &mut Bfs<u32>,
    meter: &mut Meter,
) -> Result<Shape, Stop> {
    let (mut size, mut branches, mut end) = (0, false, None);
    for &cell in graph.flood(&[start], &[], bfs, meter)?.iter().flatten() {
        locations[cell as usize].part = part;
        size += 1;
        match graph.neighbours(cell).len() {
            0 | 1 => end = Some(cell),
            2 => {}
            _ => branches = true,
        }
    }
    if branches {
        return Ok(Shape::Branching);
    }
    let mut cell = end.unwrap_or(start);
    let mut behind = cell;
    for rank in 0..size {
        locations[cell as usize].rank = rank;
        let ahead = graph.neighbours(cell).iter().find(|&&next| next != behind);
        (behind, cell) = (cell, *ahead.unwrap_or(&cell));
    }
    Ok(if end.is_some() { Shape::Corridor } else { Shape::Ring })
}
