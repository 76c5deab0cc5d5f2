//! Which way agents go on each edge, and the lanes that keep busy passages flowing.
//!
//! An agent that goes against a stream through a passage of length L takes the place of 2L others.
//! So where many pass both ways, all keep to the right: an edge with open ground on one side only
//! may be used only with the wall on the right. Such edges form closed circuits round the open
//! ground, so every cell stays in reach.

use state_space::{BudgetedVec, Meter, Result};

use crate::Random;
use crate::ghosts::model::GridCrowd;
use crate::ghosts::search::wavefront::Tiling;
use crate::ghosts::{Technique, work};

/// A passage gets lanes if each direction would keep one busy for this part of the longest journey.
const BUSY: usize = 10;

/// A step to the east, west, south and north.
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// For each cell, how many have left it by each side.
pub(super) struct Traffic(BudgetedVec<[u16; 4]>);

impl Traffic {
    /// The traffic if each agent took one of its shortest paths.
    pub fn of_shortest_paths(
        crowd: GridCrowd,
        tiling: &Tiling,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self> {
        let graph = crowd.graph;
        let mut traffic = Self(BudgetedVec::filled(meter.budget(), graph.cell_count(), [0; 4])?);
        for (agent, &start) in graph.starts.iter().enumerate() {
            meter.spend(work::touches(crowd.journey(agent)))?;
            let mut cell = start;
            for left in (0..crowd.journey(agent)).rev() {
                let turn = random.below(4);
                let mut around = (0..4).map(|side| graph.sides(cell)[(side + turn) % 4]);
                let next = around.find(|&next| crowd.distance(agent, next) == left);
                let next = next.expect("some neighbour is nearer to the goal");
                traffic.add(tiling, &[cell, next]);
                cell = next;
            }
        }
        Ok(traffic)
    }

    /// The cell that most have left.
    pub fn busiest(&self) -> u32 {
        let total = |&cell: &usize| self.0[cell].into_iter().map(usize::from).sum::<usize>();
        (0..self.0.len()).max_by_key(total).unwrap_or(0) as u32
    }

    pub fn clear(&mut self) {
        self.0.fill([0; 4]);
    }

    pub fn add(&mut self, tiling: &Tiling, path: &[u32]) {
        for &[from, to] in path.array_windows().filter(|[from, to]| from != to) {
            let count = &mut self.0[from as usize][tiling.side([from, to])];
            *count = count.saturating_add(1);
        }
    }

    /// How many have made a move, and how many the opposite one.
    pub fn along(&self, tiling: &Tiling, [from, to]: [u32; 2]) -> [usize; 2] {
        let side = tiling.side([from, to]);
        [self.0[from as usize][side].into(), self.0[to as usize][side ^ 1].into()]
    }

    /// For each tile, the squares that may not be left by each side.
    pub fn lanes(
        &self,
        crowd: GridCrowd,
        tiling: &Tiling,
        meter: &mut Meter,
    ) -> Result<BudgetedVec<[u64; 4]>> {
        let (graph, lattice) = (crowd.graph, crowd.lattice);
        let busy = (crowd.longest_journey() / BUSY).max(1);
        let mut closed = BudgetedVec::filled(meter.budget(), tiling.tiles.len(), [0; 4])?;
        let beside = |cell: u32, (dx, dy)| lattice.cell(lattice.position(cell).offset(dx, dy)?);
        for from in 0..graph.cell_count() as u32 {
            meter.spend(1)?;
            for &to in graph.neighbours(from) {
                let side = tiling.side([from, to]);
                let parallel = |shift| Some([beside(from, shift)?, beside(to, shift)?]);
                let (dx, dy) = SIDES[side];
                let (None, Some(right)) = (parallel((dy, -dx)), parallel((-dy, dx))) else {
                    continue;
                };
                let (own, other) = (self.along(tiling, [from, to]), self.along(tiling, right));
                if (own[0] + other[0]).min(own[1] + other[1]) >= busy && Technique::Lanes.is_on() {
                    let square = tiling.square(from);
                    closed[square.tile()][side] |= square.bit();
                }
            }
        }
        Ok(closed)
    }
}
