//! The narrow places of a map: doors, which are straight lines from wall to wall, and corridors.
//! With no lattice, a door is any one cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use state_space::{Meter, Result};

use super::{Crowd, Graph, Lattice};
use crate::ghosts::work;

/// The most cells in a door.
pub const WIDEST: usize = 12;

/// The ways in which a door can run. No step crosses a diagonal either.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The most doors that are worth a look.
const MOST_DOORS: usize = 512;

#[derive(Clone)]
pub struct Chokepoint {
    pub door: Vec<u32>,
    /// The corridor that the door lies in, unless a busier door lies in it too.
    pub corridor: Option<Corridor>,
}

/// The doors that the agents' shortest paths use most, the busiest first.
pub(super) fn find(crowd: &Crowd, meter: &mut Meter) -> Result<Vec<Chokepoint>> {
    let cells = crowd.graph.cell_count();
    let _memory = meter.budget().reserve(cells * size_of::<u16>())?;
    let mut visits = vec![0_u16; cells];
    for agent in 0..crowd.len() {
        let path = crowd.direct_path(agent).take(crowd.journey(agent) + 1);
        path.for_each(|cell| visits[cell as usize] += 1);
        meter.spend(work::touches(crowd.journey(agent)))?;
    }
    let mut busiest = BinaryHeap::new();
    let mut weigh = |door: &[u32]| {
        let load: usize = door.iter().map(|&cell| usize::from(visits[cell as usize])).sum();
        if door.len() <= WIDEST && load > door.len() {
            busiest.push(Reverse((load / door.len(), door.to_vec())));
        }
        if busiest.len() > MOST_DOORS {
            busiest.pop();
        }
    };
    for cell in 0..cells as u32 {
        meter.spend(1)?;
        match crowd.lattice {
            Some(lattice) => lines_from(lattice, cell).for_each(|door| weigh(&door)),
            None => weigh(&[cell]),
        }
    }
    // All who share a goal must pass it, which is not so of the busier cells around it.
    let mut stations =
        Vec::from_iter((0..crowd.len()).filter_map(|agent| crowd.graph.station(agent)));
    stations.sort_unstable();
    let mut shared = Vec::from_iter(stations.chunk_by(u32::eq).filter(|same| same.len() > 1));
    shared.sort_by_key(|same| Reverse(same.len()));
    let mut doors = Vec::from_iter(shared.iter().take(MOST_DOORS).map(|same| vec![same[0]]));
    doors.extend(busiest.into_sorted_vec().into_iter().map(|door| door.0.1));
    // A door of one cell can run several ways.
    doors.dedup();
    let mut corridors = FxHashSet::default();
    let chokepoint = |door: Vec<u32>| {
        let corridor =
            if let [cell] = door[..] { Corridor::through(crowd.graph, cell) } else { None };
        Chokepoint { door, corridor: corridor.filter(|&corridor| corridors.insert(corridor)) }
    };
    Ok(doors.into_iter().map(chokepoint).collect())
}

/// The lines of cells that begin at a wall with `cell`, up to one cell longer than a door.
fn lines_from(lattice: Lattice, cell: u32) -> impl Iterator<Item = SmallVec<[u32; WIDEST + 1]>> {
    let first = lattice.position(cell);
    let begins = move |&(dx, dy): &(i32, i32)| {
        first.offset(-dx, -dy).is_none_or(|it| !lattice.grid().is_open(it))
    };
    DIRECTIONS.into_iter().filter(begins).map(move |(dx, dy)| {
        let squares = iter::successors(Some(first), |last| last.offset(dx, dy));
        squares.map_while(|square| lattice.cell(square)).take(WIDEST + 1).collect()
    })
}

/// Cells with two neighbours each, in a row between two mouths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corridor {
    /// For each side, the mouth and the cell inside it.
    pub entrances: [[u32; 2]; 2],
    /// The steps from mouth to mouth.
    pub length: u32,
}

impl Corridor {
    /// The corridor through `cell`, if there is one and its mouths differ.
    pub fn through(graph: &Graph, cell: u32) -> Option<Self> {
        let &[left, right] = graph.neighbours(cell) else { return None };
        let mut length = 0;
        let mut entrances = [left, right].map(|next| {
            let steps = walk(graph, cell, next).inspect(|_| length += 1);
            steps.last().expect("a walk has its first step")
        });
        entrances.sort_unstable();
        (entrances[0][0] != entrances[1][0]).then_some(Self { entrances, length })
    }
}

/// The steps onwards from `origin` by way of `next`, each as the cell reached and the one before,
/// up to a cell that has not two neighbours, or round a ring to `origin`.
pub fn walk(graph: &Graph, origin: u32, next: u32) -> impl Iterator<Item = [u32; 2]> {
    iter::successors(Some([next, origin]), move |&[cell, behind]| match *graph.neighbours(cell) {
        [one, other] if cell != origin => Some([if one == behind { other } else { one }, cell]),
        _ => None,
    })
}
