//! The bottleneck bound: agents that must all cross one cell do so at different times.
//!
//! None can be there before its distance from its start, and each then has its distance to its
//! goal to go. Of those waiting, it is best to let the one with the farthest to go cross first
//! (exchange any two that break this rule, and neither ends later than the later one did).

use std::collections::BinaryHeap;

use state_space::{Bfs, Meter, Stop};

use super::crowd::{Crowd, flood};

/// A lower bound on the makespan from the queue at `door`, which may be any cell.
pub(super) fn bound(crowd: &Crowd, door: u32, meter: &mut Meter) -> Result<usize, Stop> {
    let graph = crowd.graph;
    let _memory = meter.budget().reserve(graph.cell_count() * size_of::<(u8, u32)>())?;
    // For each cell, the side of the door that it is on, and its distance from the door.
    let mut places = vec![(0_u8, 0_u32); graph.cell_count()];
    let mut bfs = Bfs::new();
    for (&cell, distance) in flood(graph, door, None, &mut bfs, meter)?.distances() {
        places[cell as usize].1 = distance as u32;
    }
    for (&neighbour, side) in graph.neighbours(door).iter().zip(1..) {
        if places[neighbour as usize].0 == 0 {
            let cells = flood(graph, neighbour, Some(door), &mut bfs, meter)?;
            cells.iter().flatten().for_each(|&cell| places[cell as usize].0 = side);
        }
    }
    let ends = graph.starts().iter().zip(graph.goals());
    let ends = ends.map(|(&start, &goal)| (places[start as usize], places[goal as usize]));
    let crossing = ends.filter(|(start, goal)| start.0 != goal.0);
    Ok(last_arrival(crossing.map(|(start, goal)| (start.1, goal.1)).collect()))
}

/// The least makespan of agents with these distances to the door and from it.
fn last_arrival(mut coming: Vec<(u32, u32)>) -> usize {
    coming.sort_unstable_by(|a, b| b.cmp(a));
    let (mut waiting, mut time, mut last) = (BinaryHeap::new(), 0, 0);
    loop {
        while let Some((_, onward)) = coming.pop_if(|&mut (due, _)| due <= time) {
            waiting.push(onward);
        }
        if let Some(onward) = waiting.pop() {
            last = last.max(time + onward);
            time += 1;
        } else if let Some(&(due, _)) = coming.last() {
            time = due;
        } else {
            return last as usize;
        }
    }
}
