//! A pattern database: exact distances for two agents, by breadth-first search back from their
//! goals.

use std::mem;

use state_space::{Bfs, Budget, Meter, Reservation, Result, Space};

use super::IDLE_BYTES;
use super::board::{Board, Squares};
use crate::ghosts::Technique;
use crate::ghosts::model::{Graph, Lattice, UNREACHABLE};

/// On a larger map a table takes over 128 MiB, and seconds to build.
const MOST_CELLS: usize = 1 << 13;

/// The fewest steps in which two agents, alone on the map, both get from two cells to their goals.
pub(super) struct PatternDatabase {
    /// A row has `1 << shift` entries.
    shift: u32,
    /// The distance plus one, or zero for none, so that rows out of reach are never touched.
    entries: Vec<u16>,
    longest: u16,
    /// What stands for the distances that the table lacks.
    beyond: u32,
    _memory: Reservation,
}

/// What a table is wanted for.
#[derive(Clone, Copy)]
pub(super) struct Journey {
    pub starts: [u32; 2],
    pub goals: [u32; 2],
    /// Past both this and the distance of the starts, a lower bound will do.
    pub enough: u64,
}

fn row_shift(graph: &Graph) -> u32 {
    graph.cell_count().next_power_of_two().ilog2()
}

impl PatternDatabase {
    /// Whether a table, and the search that builds it, leave most of the memory to others.
    pub fn fits(graph: &Graph, budget: &Budget) -> bool {
        let cells = graph.cell_count();
        cells <= MOST_CELLS && (cells << row_shift(graph)) + 1024 <= budget.memory_left() / 32
    }

    pub fn new(
        graph: &Graph,
        lattice: Option<Lattice>,
        journey: Journey,
        bfs: &mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let shift = row_shift(graph);
        let len = graph.cell_count() << shift;
        let memory = meter.budget().reserve(len * size_of::<u16>())?;
        let mut table =
            Self { shift, entries: vec![0; len], longest: 0, beyond: UNREACHABLE, _memory: memory };
        match lattice.and_then(Squares::new).filter(|_| Technique::BitBoards.is_on()) {
            Some(squares) => table.fill_by_rows(graph, &squares, journey, meter)?,
            None => table.fill_by_states(graph, journey.goals, bfs, meter)?,
        }
        Ok(table)
    }

    fn fill_by_states(
        &mut self,
        graph: &Graph,
        goals: [u32; 2],
        bfs: &mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result {
        let shift = self.shift;
        let space =
            PairMoves { graph, shift }.with_ranking(self.entries.len(), |&state| state as usize);
        let outcome = bfs.explore(&space, [goals[0] << shift | goals[1]], &meter.lend(u64::MAX));
        let spent = outcome.stop().map_or(meter.spend(outcome.counters().expanded), Err);
        for (distance, layer) in outcome.optimal().iter().flat_map(|all| all.iter()).enumerate() {
            // A distance that is cut short is still a lower bound.
            self.longest = u16::try_from(distance).unwrap_or(u16::MAX).min(u16::MAX - 1);
            layer.iter().for_each(|&state| self.entries[state as usize] = self.longest + 1);
        }
        if bfs.bytes() > IDLE_BYTES {
            *bfs = Bfs::new();
        }
        spent
    }

    /// On a small map all the states with the first agent on one cell are a board, and take a
    /// step together.
    fn fill_by_rows(
        &mut self,
        graph: &Graph,
        squares: &Squares,
        Journey { starts, goals, enough }: Journey,
        meter: &mut Meter,
    ) -> Result {
        let cells = 0..graph.cell_count() as u32;
        let mut unseen: Vec<_> = cells.map(|cell| squares.open - squares.only(cell)).collect();
        let mut arriving = vec![Board::default(); unseen.len()];
        arriving[goals[0] as usize] = squares.only(goals[1]);
        let mut frontier = Vec::with_capacity(unseen.len());
        for distance in 0.. {
            let rows = self.entries.chunks_exact_mut(1 << self.shift).zip(0..);
            for ((row, first), (arriving, unseen)) in rows.zip(arriving.iter_mut().zip(&mut unseen))
            {
                let fresh = mem::take(arriving) & *unseen;
                if !fresh.is_empty() {
                    *unseen = *unseen - fresh;
                    squares.for_each_cell(fresh, |second| row[second as usize] = distance + 1);
                    frontier.push((first, fresh));
                }
            }
            if frontier.is_empty() {
                break;
            }
            self.longest = distance;
            meter.spend(frontier.len() as u64)?;
            if u64::from(distance) >= enough && self.get(starts) != UNREACHABLE {
                self.beyond = self.ceiling();
                break;
            }
            for (first, fresh) in frontier.drain(..) {
                let (spread, beside) = (fresh.spread(), squares.beside(fresh, first));
                let apart = beside.is_empty();
                arriving[first as usize] = arriving[first as usize] | spread;
                for &next in graph.neighbours(first) {
                    let second = if apart {
                        spread
                    } else if graph.rules.allows_following() {
                        squares.bar_exchange(spread, beside, first, next)
                    } else {
                        (fresh - squares.only(next)).spread() - squares.only(first)
                    };
                    arriving[next as usize] = arriving[next as usize] | second;
                }
            }
        }
        Ok(())
    }

    /// One more than the largest exact distance.
    pub fn ceiling(&self) -> u32 {
        u32::from(self.longest) + 1
    }

    /// The distance or a lower bound on it, or [`UNREACHABLE`]. A step lowers it by at most 1.
    pub fn get(&self, [first, second]: [u32; 2]) -> u32 {
        self.between(0, first, second)
    }

    /// The same, with agent `which` of the two on `cell`, and the other on `other`.
    pub fn between(&self, which: usize, cell: u32, other: u32) -> u32 {
        let (own, others) = if which == 0 { (self.shift, 0) } else { (0, self.shift) };
        let entry = self.entries[(cell << own | other << others) as usize];
        u32::from(entry).wrapping_sub(1).min(self.beyond)
    }
}

struct PairMoves<'a> {
    graph: &'a Graph,
    shift: u32,
}

impl Space for PairMoves<'_> {
    type State = u32;

    fn successors(&self, &state: &u32, mut visit: impl FnMut(u32, u64)) {
        let Self { graph, shift } = *self;
        let cells = [state >> shift, state & ((1 << shift) - 1)];
        for_each_step(graph, cells, |[x, y]| visit(x << shift | y, 1));
    }
}

/// Calls `visit` with each place where two agents can have been before a step in which not both
/// wait. Two steps conflict just if they do when both are reversed.
pub(super) fn for_each_step(graph: &Graph, [a, b]: [u32; 2], mut visit: impl FnMut([u32; 2])) {
    let around_b = graph.predecessors(b);
    for &y in around_b.iter().filter(|&&y| y != a) {
        visit([a, y]);
    }
    for &x in graph.predecessors(a) {
        if x != b {
            visit([x, b]);
        }
        for &y in around_b.iter().filter(|&&y| !graph.rules.conflict([a, x], [b, y])) {
            visit([x, y]);
        }
    }
}
