//! The tables of many goals that lie near each other, in about one pass over the map.
//!
//! Each cell holds a vector of distances, with a lane for each goal (Yanagisawa, 2010). Seen from
//! afar the goals are in one place, so the order of a search from any of them nearly serves for all.
//! Where it does not, a cell can lower one before it, and that is repaired at once. In the end no
//! cell can lower another, and every value is the length of some way, so all are exact.

use std::array;
use std::collections::VecDeque;
use std::sync::Arc;

use multiversion::multiversion;
use state_space::{Budget, BudgetedVec, Meter, Result};

use super::patches::Patches;
use super::table::{DistanceTable, Entries};
use crate::ghosts::model::Graph;
use crate::ghosts::work;

pub(super) const LANES: usize = 32;

/// The cells between two repairs. A repair serves all lanes at once, so it pays to let faults gather.
const STRIDE: usize = 1024;

/// A distance for each goal, in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u16; LANES]);

impl Lanes {
    const FAR: Self = Self([u16::MAX; LANES]);

    #[inline(always)]
    pub fn zip(self, other: Self, each: impl Fn(u16, u16) -> u16) -> Self {
        Self(array::from_fn(|lane| each(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    fn onwards(self) -> Self {
        self.zip(self, |distance, _| distance.saturating_add(1))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        self.zip(other, u16::saturating_sub).0.into_iter().fold(0, |any, by| any | by) != 0
    }
}

/// A cell's *place* is its number in the order of the search from the centre.
pub(super) struct Batch<'g> {
    graph: &'g Graph,
    /// For each cell. Those out of reach share the last.
    places: BudgetedVec<u32>,
    /// For each place, its cell, the places of its sides, and its distances.
    cells: BudgetedVec<u32>,
    sides: BudgetedVec<[u32; 4]>,
    distances: BudgetedVec<Lanes>,
    repairs: Repairs,
    reach: usize,
}

/// The places that may be able to lower a neighbour.
struct Repairs {
    queue: VecDeque<u32>,
    is_queued: BudgetedVec<bool>,
}

impl Repairs {
    #[inline(always)]
    fn push(&mut self, place: usize) {
        if !std::mem::replace(&mut self.is_queued[place], true) {
            self.queue.push_back(place as u32);
        }
    }
}

impl<'g> Batch<'g> {
    /// Its distances, place, cell and four sides, and room in the queue.
    pub const BYTES_PER_CELL: usize = size_of::<Lanes>() + 7 * size_of::<u32>();

    pub fn new(graph: &'g Graph, budget: &Budget) -> Result<Self> {
        let room = graph.cell_count() + 1;
        let is_queued = BudgetedVec::filled(budget, room, false)?;
        Ok(Self {
            graph,
            places: BudgetedVec::filled(budget, graph.cell_count(), 0)?,
            cells: BudgetedVec::filled(budget, room, 0)?,
            sides: BudgetedVec::filled(budget, room, [0; 4])?,
            distances: BudgetedVec::filled(budget, room, Lanes::FAR)?,
            repairs: Repairs { queue: VecDeque::new(), is_queued },
            reach: 0,
        })
    }

    /// The cells in reach of `centre`, the nearest first, unless two of them may be farther apart
    /// than a lane can hold.
    pub fn centre_on(&mut self, centre: u32, meter: &mut Meter) -> Result<Option<&[u32]>> {
        let unseen = self.graph.cell_count() as u32;
        let (places, cells, sides) =
            (&mut self.places[..], &mut self.cells[..], &mut self.sides[..]);
        places.fill(unseen);
        (places[centre as usize], cells[0]) = (0, centre);
        let (mut layer, mut layers) = (0..1, 0);
        while !layer.is_empty() {
            meter.spend(work::touches(layer.len()))?;
            let mut end = layer.end;
            for place in layer.clone() {
                for (side, &next) in sides[place].iter_mut().zip(self.graph.sides(cells[place])) {
                    let known = places[next as usize];
                    *side = known.min(end as u32);
                    (places[next as usize], cells[end]) = (*side, next);
                    end += usize::from(known == unseen);
                }
            }
            (layer, layers) = (layer.end..end, layers + 1);
        }
        self.reach = layer.end;
        Ok((2 * layers < usize::from(u16::MAX)).then_some(&self.cells[..self.reach]))
    }

    /// Finds the distances to `goals`, which are in reach of the centre, the nearest first.
    pub fn fill(&mut self, goals: impl Iterator<Item = u32>, meter: &mut Meter) -> Result {
        let Self { places, sides, distances, repairs, reach, .. } = self;
        distances[..*reach].fill(Lanes::FAR);
        // A lane with no goal of its own has the centre's.
        let mut homes = [0; LANES];
        homes.iter_mut().zip(goals).for_each(|(home, goal)| *home = places[goal as usize] as usize);
        homes.iter().enumerate().for_each(|(lane, &home)| distances[home].0[lane] = 0);
        gather(distances, &sides[..=homes.into_iter().fold(0, usize::max)]);
        for start in (0..*reach).step_by(STRIDE) {
            let visits = spread(distances, &sides[..(start + STRIDE).min(*reach)], start, repairs);
            meter.spend(work::touches(visits))?;
        }
        Ok(())
    }

    /// Those of the first `count` goals: packed, if there are `patches`.
    pub fn tables(
        &self,
        count: usize,
        patches: Option<&Arc<Patches>>,
        meter: &mut Meter,
    ) -> Result<Vec<DistanceTable>> {
        let (cells, budget) = (self.graph.cell_count(), meter.budget());
        meter.spend(work::touches(cells))?;
        let table = |entries| DistanceTable { entries, reach: self.reach };
        if let Some(patches) = patches {
            let packed = patches.pack(count, &self.places, &self.distances, budget)?;
            return Ok(packed.into_iter().map(Entries::Packed).map(table).collect());
        }
        let tables = (0..count).map(|_| BudgetedVec::with_capacity(budget, cells));
        let mut tables: Vec<BudgetedVec<u16>> = tables.collect::<Result<_>>()?;
        let mut block = [Lanes::FAR; 128];
        for places in self.places.chunks(block.len()) {
            block.iter_mut().zip(places).for_each(|(own, &it)| *own = self.distances[it as usize]);
            for (lane, table) in tables.iter_mut().enumerate() {
                table.extend_from_slice(&block.each_ref().map(|it| it.0[lane])[..places.len()])?;
            }
        }
        Ok(tables.into_iter().map(Entries::Short).map(table).collect())
    }
}

/// Lowers a place to one more than its sides, and gives their distances.
#[inline(always)]
fn relax(distances: &mut [Lanes], place: usize, sides: [u32; 4]) -> [Lanes; 4] {
    let [a, b, c, d] = sides.map(|side| side as usize);
    let [a, b, c, d] = [distances[a], distances[b], distances[c], distances[d]];
    let least = a.zip(b, u16::min).zip(c.zip(d, u16::min), u16::min);
    distances[place] = distances[place].zip(least.onwards(), u16::min);
    [a, b, c, d]
}

/// Goes inwards from the farthest goal, after which the centre has its distance to each.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn gather(distances: &mut [Lanes], sides: &[[u32; 4]]) {
    for (place, &sides) in sides.iter().enumerate().rev() {
        relax(distances, place, sides);
    }
}

/// Goes outwards from `start` through the places that have `sides`, and leaves none of those able to
/// lower another. It gives the number of visits.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn spread(
    distances: &mut [Lanes],
    sides: &[[u32; 4]],
    start: usize,
    repairs: &mut Repairs,
) -> usize {
    for (place, &sides) in sides.iter().enumerate().skip(start) {
        // A side that has no distance yet wraps round to 0. It will see to itself.
        let more =
            |one: Lanes, other| one.zip(other, |a, b| a.wrapping_add(1).max(b.wrapping_add(1)));
        let [a, b, c, d] = relax(distances, place, sides);
        if more(a, b).zip(more(c, d), u16::max).exceeds(distances[place].onwards().onwards()) {
            repairs.push(place);
        }
    }
    let mut visits = sides.len() - start;
    while let Some(place) = repairs.queue.pop_front() {
        repairs.is_queued[place as usize] = false;
        let onwards = distances[place as usize].onwards();
        for side in sides[place as usize].map(|side| side as usize) {
            if side < sides.len() && distances[side].exceeds(onwards) {
                distances[side] = distances[side].zip(onwards, u16::min);
                repairs.push(side);
            }
        }
        visits += 2;
    }
    visits
}
