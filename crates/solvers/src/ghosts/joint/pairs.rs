//! Exact distances for two agents, by breadth-first search from their goals.

use state_space::{Bfs, Budget, Meter, Reservation, Space, Stop, Verdict};

use crate::ghosts::graph::{Graph, IDLE_BYTES, UNREACHABLE};

/// On a larger map a table takes over 128 MiB, and seconds to build.
const MOST_CELLS: usize = 1 << 13;

/// The fewest steps in which two agents, alone on the map, both get from two cells to their goals.
pub(super) struct PairTable {
    /// A row has `1 << shift` entries.
    shift: u32,
    /// The distance plus one, or zero for none, so that rows out of reach are never touched.
    entries: Vec<u16>,
    longest: u32,
    _memory: Reservation,
}

fn row_shift(graph: &Graph) -> u32 {
    graph.cell_count().next_power_of_two().ilog2()
}

impl PairTable {
    /// Whether a table, and the search that builds it, leave most of the memory to others.
    pub(super) fn fits(graph: &Graph, budget: &Budget) -> bool {
        let cells = graph.cell_count();
        cells <= MOST_CELLS && (cells << row_shift(graph)) + 1024 <= budget.memory_left() / 32
    }

    pub(super) fn new(
        graph: &Graph,
        goals: [u32; 2],
        bfs: &mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let shift = row_shift(graph);
        let len = graph.cell_count() << shift;
        let memory = meter.budget().reserve(len * size_of::<u16>())?;
        let mut entries = vec![0; len];
        // Every step can be undone, so the distance from the goals is the distance to them.
        let space = PairMoves { graph, shift }.with_ranking(len, |&state| state as usize);
        let outcome = bfs.explore(&space, [goals[0] << shift | goals[1]], &meter.lend(u64::MAX));
        let spent = meter.spend(outcome.counters().expanded);
        let (stop, mut longest) = (outcome.stop(), 0);
        if let Verdict::Optimal(layers) = outcome.verdict() {
            longest = layers.iter().len() as u32 - 1;
            for (distance, layer) in layers.iter().enumerate() {
                // A distance that is cut short is still a lower bound.
                let entry = u16::try_from(distance + 1).unwrap_or(u16::MAX);
                layer.iter().for_each(|&state| entries[state as usize] = entry);
            }
        }
        if bfs.bytes() > IDLE_BYTES {
            *bfs = Bfs::new();
        }
        stop.map_or(spent, Err)?;
        Ok(Self { shift, entries, longest, _memory: memory })
    }

    /// The largest distance in the table.
    pub(super) fn longest(&self) -> u32 {
        self.longest
    }

    /// The distance, or [`UNREACHABLE`].
    #[inline]
    pub(super) fn get(&self, [first, second]: [u32; 2]) -> u32 {
        u32::from(self.entries[(first << self.shift | second) as usize]).wrapping_add(UNREACHABLE)
    }
}

struct PairMoves<'a> {
    graph: &'a Graph<'a>,
    shift: u32,
}

impl Space for PairMoves<'_> {
    type State = u32;

    #[inline]
    fn successors(&self, &state: &u32, mut visit: impl FnMut(u32, u64)) {
        let Self { graph, shift } = *self;
        let cells = [state >> shift, state & ((1 << shift) - 1)];
        for_each_step(graph, cells, |[x, y]| visit(x << shift | y, 1));
    }
}

/// Calls `visit` with each place where two agents can be after a step in which not both wait.
#[inline]
pub(super) fn for_each_step(graph: &Graph, [a, b]: [u32; 2], mut visit: impl FnMut([u32; 2])) {
    let around_b = graph.neighbours(b);
    for &y in around_b.iter().filter(|&&y| y != a) {
        visit([a, y]);
    }
    for &x in graph.neighbours(a) {
        if x != b {
            visit([x, b]);
        }
        for &y in around_b.iter().filter(|&&y| y != x && (x, y) != (b, a)) {
            visit([x, y]);
        }
    }
}
