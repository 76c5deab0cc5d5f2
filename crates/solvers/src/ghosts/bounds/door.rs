//! The door bound: of the agents that must all cross a door of k cells, at most k are in it at one
//! time. If following is forbidden, at most k are in it at any two times in a row.
//!
//! None can be there before its distance from its start, and each then has its distance to its
//! goal to go. So any group of them needs the least distance to the door, the time for all to pass,
//! and the least distance from it (Carlier, 1982). With following, some order of passing meets the
//! greatest of these bounds (Horn, 1974).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use smallvec::SmallVec;
use state_space::{Bfs, Meter, Proof, Stop};

use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;

/// The most cells in a door.
const WIDEST: usize = 12;

/// The ways in which a door can run. No step crosses a diagonal either.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The most doors that are worth a look.
const MOST_DOORS: usize = 512;

/// The straight doors from wall to wall that the agents' shortest paths use most, the busiest last.
pub(crate) fn busiest(crowd: &Crowd, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Stop> {
    let (grid, cells) = (crowd.instance.grid(), crowd.graph.cell_count());
    let _memory = meter.budget().reserve(cells * size_of::<u16>())?;
    let mut visits = vec![0_u16; cells];
    for agent in 0..crowd.len() {
        let path = crowd.direct_path(agent).take(crowd.journey(agent) + 1);
        path.for_each(|cell| visits[cell as usize] += 1);
        meter.spend(crowd.journey(agent) as u64 / 2)?;
    }
    let mut busiest = BinaryHeap::new();
    for first in grid.cells().map(|cell| grid.position(cell)) {
        meter.spend(1)?;
        for (dx, dy) in DIRECTIONS {
            if first.offset(-dx, -dy).is_some_and(|before| grid.is_open(before)) {
                continue;
            }
            let squares = iter::successors(Some(first), |last| last.offset(dx, dy));
            let door =
                squares.map_while(|square| grid.cell(square)).map(|cell| cell.index() as u32);
            let door: SmallVec<[u32; WIDEST + 1]> = door.take(WIDEST + 1).collect();
            let load: usize = door.iter().map(|&cell| usize::from(visits[cell as usize])).sum();
            if door.len() <= WIDEST && load > door.len() {
                busiest.push(Reverse((load / door.len(), door.to_vec())));
            }
            if busiest.len() > MOST_DOORS {
                busiest.pop();
            }
        }
    }
    let mut doors: Vec<_> = busiest.into_sorted_vec().into_iter().map(|door| door.0.1).collect();
    // A door of one cell can run several ways.
    doors.dedup();
    doors.reverse();
    Ok(doors)
}

/// Raises the lower bound by the queue at `door`, which may be any few distinct cells.
pub(crate) fn raise(
    crowd: &Crowd,
    door: &[u32],
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let graph = crowd.graph;
    let _memory = meter.budget().reserve(graph.cell_count() * size_of::<(u8, u32)>())?;
    // For each cell, the side of the door that it is on, and its distance from the door.
    let mut places = vec![(0_u8, 0_u32); graph.cell_count()];
    let mut bfs = Bfs::new();
    for (&cell, distance) in graph.flood(door, &[], &mut bfs, meter)?.distances() {
        places[cell as usize].1 = distance as u32;
    }
    for (&neighbour, side) in door.iter().flat_map(|&cell| graph.neighbours(cell)).zip(1..) {
        if places[neighbour as usize].0 == 0 && !door.contains(&neighbour) {
            let cells = graph.flood(&[neighbour], door, &mut bfs, meter)?;
            cells.iter().flatten().for_each(|&cell| places[cell as usize].0 = side);
        }
    }
    let ends = graph.starts().iter().zip(graph.goals());
    let ends = ends.map(|(&start, &goal)| (places[start as usize], places[goal as usize]));
    let crossing = ends.filter(|(start, goal)| start.0 != goal.0);
    let crossing: Vec<_> = crossing.map(|(start, goal)| (start.1, goal.1)).collect();
    let (width, headway) = (door.len(), graph.rules().headway());
    let Queue { steps, agents, before, after } = slowest_queue(crossing, width, headway, meter)?;
    bounds.raise(steps as u64, || {
        let [first, last] = [door[0], door[width - 1]].map(|cell| graph.position(cell));
        let door = if width == 1 { format!("at {first}") } else { format!("from {first} to {last}") };
        let pace = if headway == 1 { "at a time" } else { "in two steps" };
        Proof::new(format!(
            "{agents} agents must pass the door {door}, {width} {pace}, with at least {before} to go \
             before it and {after} after, so the last needs {steps} steps"
        ))
    });
    Ok(())
}

/// So many agents, each at least `before` from a door and with at least `after` to go from there.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Queue {
    /// When the last of them can arrive.
    steps: usize,
    agents: usize,
    before: usize,
    after: usize,
}

/// The group that takes longest, of agents with these distances to a door and from it.
fn slowest_queue(
    mut crossing: Vec<(u32, u32)>,
    width: usize,
    headway: usize,
    meter: &mut Meter,
) -> Result<Queue, Stop> {
    crossing.sort_unstable_by(|a, b| b.cmp(a));
    let (mut onward, mut slowest) = (Vec::new(), Queue::default());
    for equally_far in crossing.chunk_by(|a, b| a.0 == b.0) {
        onward.extend(equally_far.iter().map(|&(_, after)| Reverse(after as usize)));
        onward.sort();
        meter.spend(onward.len() as u64 / 16)?;
        let before = equally_far[0].0 as usize;
        for (turn, &Reverse(after)) in onward.iter().step_by(width).enumerate() {
            let steps = before + headway * turn + after;
            slowest = slowest.max(Queue { steps, agents: turn * width + 1, before, after });
        }
    }
    Ok(slowest)
}
