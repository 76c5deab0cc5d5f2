//! The earliest arrival of one agent among fixed paths, by breadth-first search through time.
//!
//! The cells that the agent can be on at one time are a few words, and a step is a few shifts of
//! each. In a crowd, where A* over safe intervals visits most of those cells one by one, this is
//! many times faster. It also keeps every way to arrive, so the caller may pick the least harmful.

mod occupancy;
mod request;
#[cfg(test)]
mod tests;
mod tiling;

use std::mem;

use state_space::{Budget, BudgetedVec, Meter, Result};

pub(crate) use self::occupancy::Occupancy;
pub(crate) use self::request::{Request, Target};
pub(crate) use self::tiling::Tiling;
use crate::ghosts::model::GridCrowd;
use crate::ghosts::work;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// Squares that are being gathered for one time.
struct Front {
    squares: BudgetedVec<u64>,
    /// The first `len` are the tiles that have any.
    tiles: BudgetedVec<u32>,
    len: usize,
}

impl Front {
    fn new(tiles: usize, budget: &Budget) -> Result<Self> {
        let squares = BudgetedVec::filled(budget, tiles, 0)?;
        Ok(Self { squares, tiles: BudgetedVec::filled(budget, tiles + 1, 0)?, len: 0 })
    }

    /// It has no branch to mispredict.
    fn add(&mut self, tile: u32, squares: u64) {
        let known = &mut self.squares[tile as usize];
        self.tiles[self.len] = tile;
        self.len += usize::from((*known == 0) & (squares != 0));
        *known |= squares;
    }

    fn pop(&mut self) -> Option<(u32, u64)> {
        self.len = self.len.checked_sub(1)?;
        let tile = self.tiles[self.len];
        Some((tile, mem::take(&mut self.squares[tile as usize])))
    }
}

pub struct Wavefront<'a> {
    crowd: GridCrowd<'a>,
    /// For each tile, the agent that last came by, and a bound on the distance to its goal.
    distances: BudgetedVec<(u32, u32)>,
    fronts: [Front; 2],
    /// The tiles reached, with their squares, time after time; and where each time starts.
    reached: BudgetedVec<(u32, u64)>,
    layers: BudgetedVec<usize>,
}

impl<'a> Wavefront<'a> {
    pub fn new(crowd: GridCrowd<'a>, tiling: &Tiling, budget: &Budget) -> Result<Self> {
        let tiles = tiling.tiles.len();
        Ok(Self {
            crowd,
            distances: BudgetedVec::filled(budget, tiles, (u32::MAX, 0))?,
            fronts: [Front::new(tiles, budget)?, Front::new(tiles, budget)?],
            reached: BudgetedVec::new(budget),
            layers: BudgetedVec::new(budget),
        })
    }

    /// The earliest arrival that `request` allows, for an agent that is not in `occupancy`.
    pub fn spread(
        &mut self,
        occupancy: &Occupancy,
        request: &Request,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let Request { departure, arrival: [earliest, deadline], depth, .. } = *request;
        let Self { crowd, distances, fronts: [now, next], reached, layers } = self;
        let tiling = &occupancy.tiling;
        let headway = crowd.graph.rules.headway();
        let [source, target] =
            [request.source, request.target_cell(*crowd)].map(|cell| tiling.square(cell));
        let mut distance_of = |tile: usize| match request.target {
            Target::Cell(cell) => tiling.straight_distance(tile, crowd.lattice.position(cell)),
            Target::Goal(agent) => {
                let known = &mut distances[tile];
                if known.0 != agent as u32 {
                    *known = (agent as u32, tiling.least_distance(tile, crowd.table(agent)));
                }
                known.1 as usize
            }
        };
        if earliest > deadline {
            return Ok(None);
        }
        let (mut now, mut next) = (now, next);
        let mut lead = usize::MAX;
        while now.pop().or_else(|| next.pop()).is_some() {}
        reached.clear();
        layers.clear();
        for time in departure[0]..=deadline {
            layers.push(reached.len())?;
            if time <= departure[1] {
                now.add(source.tile() as u32, source.bit());
            } else if now.len == 0 {
                break;
            }
            let is_free =
                || occupancy.timeline(target.tile()).taken(time, headway) & target.bit() == 0;
            if time >= earliest && now.squares[target.tile()] & target.bit() != 0 && is_free() {
                return Ok(Some(time));
            }
            meter.spend(work::touches(now.len + 1))?;
            // From a tile that is farther than the time left, the target is out of reach.
            let farthest =
                (deadline - time).min(mem::replace(&mut lead, usize::MAX).saturating_add(depth));
            while let Some((number, squares)) = now.pop() {
                let tile = &tiling.tiles[number as usize];
                let distance = distance_of(number as usize);
                if distance > farthest {
                    continue;
                }
                let timeline = occupancy.timeline(number as usize);
                let squares = squares & tile.open & !timeline.taken(time, headway);
                if squares == 0 {
                    continue;
                }
                lead = lead.min(distance);
                reached.push((number, squares))?;
                let oncoming = timeline.at(time + 1).entered_from();
                let closed = request.one_way.get(number as usize).copied().unwrap_or_default();
                let (within, beyond) =
                    step(std::array::from_fn(|side| squares & !(oncoming[side] | closed[side])));
                next.add(number, squares | within);
                (0..4).for_each(|side| next.add(tile.sides[side], beyond[side]));
            }
            mem::swap(&mut now, &mut next);
        }
        Ok(None)
    }

    /// The tiles that the last search reached, with their squares, for each time from its first.
    pub fn layers(&self) -> impl Iterator<Item = &[(u32, u64)]> {
        self.layers.windows(2).map(|layer| &self.reached[layer[0]..layer[1]])
    }

    /// Writes the way that was just found for `request`, and returns its time of departure. Going
    /// back in time, it takes each step `[from, to]` that has the least `penalty`, which is also
    /// given the time of `from`.
    pub fn trace(
        &self,
        occupancy: &Occupancy,
        request: &Request,
        path: &mut BudgetedVec<u32>,
        mut penalty: impl FnMut([u32; 2], usize) -> i64,
    ) -> Result<usize> {
        let (graph, tiling) = (self.crowd.graph, &occupancy.tiling);
        let Request { source, departure: [first, last], one_way, .. } = *request;
        let mut to = request.target_cell(self.crowd);
        let mut time = first + self.layers.len() - 1;
        path.clear();
        path.push(to)?;
        while to != source || time > last {
            time -= 1;
            let layer = &self.reached[self.layers[time - first]..self.layers[time - first + 1]];
            let squares_of = |tile: usize| {
                let pick = |found, &(at, squares)| if at == tile as u32 { squares } else { found };
                layer.iter().fold(0, pick)
            };
            let tile = tiling.square(to).tile();
            let own = squares_of(tile);
            let mut best = (i64::MAX, to);
            for from in graph.origins(to) {
                let (square, side) = (tiling.square(from), tiling.side([from, to]));
                let squares = if square.tile() == tile { own } else { squares_of(square.tile()) };
                let lanes = one_way.get(square.tile()).filter(|_| from != to);
                let closed = lanes.map_or(0, |closed| closed[side]);
                if squares & !closed & square.bit() != 0
                    && !occupancy.is_oncoming([from, to], time + 1)
                {
                    best = best.min((penalty([from, to], time), from));
                }
            }
            to = best.1;
            path.push(to)?;
        }
        path.reverse();
        Ok(time)
    }
}

/// Where the squares that move east, west, south and north end: in their tile, and in its sides.
fn step([east, west, south, north]: [u64; 4]) -> (u64, [u64; 4]) {
    let within = (east & !EAST_EDGE) << 1 | (west & !WEST_EDGE) >> 1 | south << 8 | north >> 8;
    (within, [(east & EAST_EDGE) >> 7, (west & WEST_EDGE) << 7, south >> 56, north << 56])
}
