//! Exact distances in little more than a bit a cell.
//!
//! On a grid, each neighbour of a cell is one step nearer to the goal or one step farther. The map is
//! covered with *patches*: small trees, which all tables share. A table has the distance of each
//! tree's root, and a bit for each edge that leads farther. So a cell's distance is a count of the
//! bits on its way from the root.

use std::collections::VecDeque;
use std::sync::Arc;

use multiversion::multiversion;
use rustc_hash::FxHashSet;
use state_space::{Budget, BudgetedVec, Meter, Result};

use super::batch::{LANES, Lanes};
use crate::ghosts::model::Graph;

const EDGES: usize = u64::BITS as usize;

/// In place of the number of a patch.
const NONE: u32 = u32::MAX;

pub(super) struct Patches {
    /// For each cell.
    sites: BudgetedVec<Site>,
    trees: BudgetedVec<Tree>,
}

#[derive(Clone, Copy)]
struct Site {
    /// The edges on its way from the root, as bits, and their number.
    way: u64,
    depth: u16,
    patch: u32,
}

/// The root, and then the end of each edge, with the index of its beginning.
struct Tree {
    cells: [u32; EDGES + 1],
    parents: [u8; EDGES],
}

pub(super) struct PackedTable {
    patches: Arc<Patches>,
    entries: BudgetedVec<Entry>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Entry {
    farther: u64,
    /// All ones if the patch is out of reach.
    root: u16,
}

impl PackedTable {
    #[inline(always)]
    pub fn get(&self, cell: u32) -> u16 {
        let Site { way, depth, patch } = self.patches.sites[cell as usize];
        let Entry { farther, root } = self.entries[patch as usize];
        let distance =
            root.wrapping_add(2 * (farther & way).count_ones() as u16).wrapping_sub(depth);
        if root == u16::MAX { root } else { distance }
    }
}

impl Patches {
    /// Each patch grows from the first cell that has none. When it is hemmed in, it spends its last
    /// edges on cells of other patches, to pick up the scraps between those.
    pub fn new(graph: &Graph, meter: &mut Meter) -> Result<Self> {
        let (cells, budget) = (graph.cell_count(), meter.budget());
        let mut sites = BudgetedVec::filled(budget, cells, Site { way: 0, depth: 0, patch: NONE })?;
        let mut trees = BudgetedVec::new(budget);
        // For each cell, the last patch that has looked at it.
        let mut seen = BudgetedVec::filled(budget, cells, NONE)?;
        // The parts of the map that have no goal are out of everybody's reach, so they share one.
        let parts = graph.parts(&[], meter)?;
        let used = FxHashSet::from_iter(graph.goals.iter().map(|&goal| parts[goal as usize]));
        let mut unused = None;
        for root in 0..cells as u32 {
            if sites[root as usize].patch != NONE {
                continue;
            } else if !used.contains(&parts[root as usize]) {
                if let Some(patch) = unused {
                    sites[root as usize].patch = patch;
                    continue;
                }
                unused = Some(trees.len() as u32);
            }
            meter.spend(EDGES as u64)?;
            let patch = trees.len() as u32;
            let mut tree = Tree { cells: [root; EDGES + 1], parents: [0; EDGES] };
            let mut ways = [0; EDGES + 1];
            // The cells beside the tree, with their parents: those that have no patch, and the others.
            let mut beside = [VecDeque::from([(root, 0)]), VecDeque::new()];
            seen[root as usize] = patch;
            for index in 0..=EDGES {
                let Some((cell, parent)) = beside.iter_mut().find_map(VecDeque::pop_front) else {
                    break;
                };
                if let Some(edge) = index.checked_sub(1) {
                    (tree.cells[index], tree.parents[edge]) = (cell, parent as u8);
                    ways[index] = ways[parent] | 1_u64 << edge;
                }
                if sites[cell as usize].patch == NONE {
                    let depth = ways[index].count_ones() as u16;
                    sites[cell as usize] = Site { way: ways[index], depth, patch };
                }
                for &next in graph.neighbours(cell) {
                    if std::mem::replace(&mut seen[next as usize], patch) != patch {
                        beside[usize::from(sites[next as usize].patch != NONE)]
                            .push_back((next, index));
                    }
                }
            }
            trees.push(tree)?;
        }
        Ok(Self { sites, trees })
    }

    pub fn table_bytes(&self) -> usize {
        self.trees.len() * size_of::<Entry>()
    }

    /// The tables of the first `count` lanes, from the `distances` at each cell's place.
    pub fn pack(
        self: &Arc<Self>,
        count: usize,
        places: &[u32],
        distances: &[Lanes],
        budget: &Budget,
    ) -> Result<Vec<PackedTable>> {
        let table = |_| {
            let entries = BudgetedVec::with_capacity(budget, self.trees.len())?;
            Ok(PackedTable { patches: Arc::clone(self), entries })
        };
        let mut tables: Vec<_> = (0..count).map(table).collect::<Result<_>>()?;
        for tree in self.trees.iter() {
            for (table, entry) in tables.iter_mut().zip(entries(tree, places, distances)) {
                table.entries.push(entry)?;
            }
        }
        Ok(tables)
    }
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn entries(tree: &Tree, places: &[u32], distances: &[Lanes]) -> [Entry; LANES] {
    if distances[places[tree.cells[0] as usize] as usize].0[0] == u16::MAX {
        return [Entry { farther: 0, root: u16::MAX }; LANES];
    }
    let lanes = tree.cells.map(|cell| &distances[places[cell as usize] as usize]);
    let mut words = [Lanes([0; LANES]); EDGES / 16];
    for edge in (0..EDGES).rev() {
        let (from, to) = (lanes[usize::from(tree.parents[edge])], lanes[edge + 1]);
        let farther = to.zip(*from, |to, from| u16::from(to > from));
        words[edge / 16] = words[edge / 16].zip(farther, |bits, bit| bits << 1 | bit);
    }
    std::array::from_fn(|lane| {
        let farther = words.iter().rfold(0, |bits, word| bits << 16 | u64::from(word.0[lane]));
        Entry { farther, root: lanes[0].0[lane] }
    })
}
