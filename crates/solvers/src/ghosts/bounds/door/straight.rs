//! Doors that are straight lines from wall to wall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use smallvec::SmallVec;
use state_space::{Meter, Stop};

use super::WIDEST;
use crate::ghosts::model::crowd::Crowd;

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
