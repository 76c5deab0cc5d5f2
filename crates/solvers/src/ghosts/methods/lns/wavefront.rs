//! The earliest arrival of one agent among fixed paths, by breadth-first search through time.
//!
//! The cells that the agent can be on at one time are a few words, and a step is a few shifts of
//! each. In a crowd, where A* over safe intervals visits most of those cells one by one, this is
//! many times faster. It also keeps every way to arrive, so the caller may pick the least harmful.

use std::mem;

use state_space::{Budget, BudgetedVec, Meter, Stop};

use super::occupancy::Occupancy;
use crate::ghosts::model::crowd::Crowd;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// What a search is asked for.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) agent: usize,
    /// The latest arrival that is of use.
    pub(super) deadline: usize,
    /// Tiles are dropped that lie so many steps behind the leading one. That may miss a detour.
    pub(super) depth: usize,
}

/// Squares that are being gathered for one time.
struct Front {
    squares: BudgetedVec<u64>,
    /// The first `len` are the tiles that have any.
    tiles: BudgetedVec<u32>,
    len: usize,
}

impl Front {
    fn new(tiles: usize, budget: &Budget) -> Result<Self, Stop> {
        let squares = BudgetedVec::filled(budget, tiles, 0)?;
        Ok(Self { squares, tiles: BudgetedVec::filled(budget, tiles + 1, 0)?, len: 0 })
    }

    /// It has no branch to mispredict.
    #[inline]
    fn add(&mut self, tile: u32, squares: u64) {
        let known = &mut self.squares[tile as usize];
        self.tiles[self.len] = tile;
        self.len += usize::from((*known == 0) & (squares != 0));
        *known |= squares;
    }

    #[inline]
    fn pop(&mut self) -> Option<(u32, u64)> {
        self.len = self.len.checked_sub(1)?;
        let tile = self.tiles[self.len];
        Some((tile, mem::take(&mut self.squares[tile as usize])))
    }
}

pub(super) struct Wavefront<'a> {
    crowd: &'a Crowd<'a>,
    /// For each agent and tile, one more than the least distance to its goal; 0 until it is needed.
    distances: BudgetedVec<u32>,
    fronts: [Front; 2],
    /// The tiles reached, with their squares, time after time; and where each time starts.
    reached: BudgetedVec<(u32, u64)>,
    layers: BudgetedVec<usize>,
}

impl<'a> Wavefront<'a> {
    pub(super) fn new(crowd: &'a Crowd, tiles: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            crowd,
            distances: BudgetedVec::filled(budget, crowd.len() * tiles, 0)?,
            fronts: [Front::new(tiles, budget)?, Front::new(tiles, budget)?],
            reached: BudgetedVec::new(budget),
            layers: BudgetedVec::new(budget),
        })
    }

    /// The earliest time at which the agent, who is not in `occupancy`, can arrive for good.
    pub(super) fn spread(
        &mut self,
        occupancy: &Occupancy,
        Request { agent, deadline, depth }: Request,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        let Self { crowd, distances, fronts: [now, next], reached, layers } = self;
        let (graph, tiling) = (crowd.graph, &occupancy.tiling);
        let [start, goal] = [graph.starts(), graph.goals()].map(|ends| tiling.square(ends[agent]));
        let headway = graph.rules().headway();
        let earliest = occupancy.last_visit(goal).map_or(0, |time| time + headway);
        if earliest > deadline {
            return Ok(None);
        }
        let distances = &mut distances[agent * tiling.tiles.len()..][..tiling.tiles.len()];
        let mut distance_of = |tile: usize| {
            if distances[tile] == 0 {
                let least = tiling.cells(tile).map(|cell| crowd.distance(agent, cell)).min();
                distances[tile] = least.map_or(u32::MAX, |least| (least as u32).saturating_add(1));
            }
            distances[tile] as usize - 1
        };
        let (mut now, mut next, mut lead) = (now, next, crowd.journey(agent));
        while now.pop().or_else(|| next.pop()).is_some() {}
        reached.clear();
        layers.clear();
        now.add(start.tile() as u32, start.bit());
        for time in 0..=deadline {
            layers.push(reached.len())?;
            if time >= earliest && now.squares[goal.tile()] & goal.bit() != 0 {
                return Ok(Some(time));
            }
            meter.spend(1 + now.len as u64 / 4)?;
            // From a tile that is farther than the time left, the goal is out of reach.
            let farthest =
                (deadline - time).min(mem::replace(&mut lead, usize::MAX).saturating_add(depth));
            while let Some((number, squares)) = now.pop() {
                let (tile, distance) =
                    (&tiling.tiles[number as usize], distance_of(number as usize));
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
                let leaving =
                    timeline.at(time + 1).entered_from().map(|oncoming| squares & !oncoming);
                let (within, beyond) = step(leaving);
                next.add(number, squares | within);
                tile.sides
                    .into_iter()
                    .zip(beyond)
                    .for_each(|(side, squares)| next.add(side, squares));
            }
            if next.len == 0 {
                break;
            }
            mem::swap(&mut now, &mut next);
        }
        Ok(None)
    }

    /// Writes a path with the `arrival` that was just found. Going back in time, it takes each
    /// step `[from, to]` that has the least `penalty`, which is also given the time of `from`.
    pub(super) fn trace(
        &self,
        occupancy: &Occupancy,
        agent: usize,
        arrival: usize,
        path: &mut BudgetedVec<u32>,
        mut penalty: impl FnMut([u32; 2], usize) -> i64,
    ) -> Result<(), Stop> {
        let (graph, tiling) = (self.crowd.graph, &occupancy.tiling);
        path.resize(arrival + 1, 0)?;
        path[arrival] = graph.goals()[agent];
        for time in (0..arrival).rev() {
            let layer = &self.reached[self.layers[time]..self.layers[time + 1]];
            let squares_of = |tile: usize| {
                layer.iter().fold(
                    0,
                    |found, &(number, squares)| {
                        if number as usize == tile { squares } else { found }
                    },
                )
            };
            let to = path[time + 1];
            let tile = tiling.square(to).tile();
            let (own, mut best) = (squares_of(tile), (i64::MAX, to));
            for &from in graph.neighbours(to).iter().chain([&to]) {
                let square = tiling.square(from);
                let squares = if square.tile() == tile { own } else { squares_of(square.tile()) };
                if squares & square.bit() != 0 && !occupancy.is_oncoming([from, to], time + 1) {
                    best = best.min((penalty([from, to], time), from));
                }
            }
            path[time] = best.1;
        }
        Ok(())
    }
}

/// Where the squares that move east, west, south and north end: in their tile, and in its sides.
#[inline]
fn step([east, west, south, north]: [u64; 4]) -> (u64, [u64; 4]) {
    let within = (east & !EAST_EDGE) << 1 | (west & !WEST_EDGE) >> 1 | south << 8 | north >> 8;
    (within, [(east & EAST_EDGE) >> 7, (west & WEST_EDGE) << 7, south >> 56, north << 56])
}
