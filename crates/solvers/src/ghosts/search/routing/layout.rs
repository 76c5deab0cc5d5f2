//! A map cut into blocks of squares for vector work, and when a route can be in each block.

use std::ops::Range;

use crate::ghosts::model::GridCrowd;

/// Squares to a block.
pub(super) const BLOCK: usize = 32;

/// The squares of a map in reading order, with a wall after each row and a margin at both ends.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The squares from one row to the next.
    pub stride: usize,
    /// Whole blocks that cover more than a row.
    margin: usize,
    /// The squares in all: whole blocks.
    pub size: usize,
}

impl Layout {
    pub fn new(crowd: GridCrowd) -> Self {
        let grid = crowd.lattice.grid();
        let stride = grid.width() as usize + 1;
        let margin = (stride + 1).next_multiple_of(BLOCK);
        let size = 2 * margin + (stride * grid.height() as usize).next_multiple_of(BLOCK);
        Self { stride, margin, size }
    }

    pub fn square(self, crowd: GridCrowd, cell: u32) -> usize {
        let position = crowd.lattice.position(cell);
        self.margin + position.y as usize * self.stride + position.x as usize
    }

    /// The blocks that a route between two squares must see to, `since` steps after the first and
    /// `until` steps before the second: those that it can be in, and those that the next step reads.
    pub fn span(self, [source, target]: [usize; 2], since: usize, until: usize) -> Range<usize> {
        let (behind, ahead) = ((since + 3) * self.stride + BLOCK, until * self.stride);
        let first = source.saturating_sub(behind).max(target.saturating_sub(ahead));
        let last = (source + behind).min(target + ahead).min(self.size - self.margin - 1);
        first.max(self.margin) / BLOCK..last / BLOCK + 1
    }
}

/// The least and the greatest of some measure over the open squares of a block.
#[derive(Clone, Copy)]
struct Extent {
    least: u16,
    greatest: u16,
}

impl Extent {
    const EMPTY: Self = Self { least: u16::MAX, greatest: 0 };

    fn include(&mut self, value: u16) {
        (self.least, self.greatest) = (self.least.min(value), self.greatest.max(value));
    }

    fn gap(self, value: u16) -> u16 {
        self.least.saturating_sub(value).max(value.saturating_sub(self.greatest))
    }
}

/// Lower bounds on the steps between a cell and a block. A step changes by at most one either the
/// column or the row, and also the distance to the agent's goal.
pub(super) struct Reach {
    /// The block of each cell.
    blocks: Vec<u32>,
    columns: Vec<Extent>,
    rows: Vec<Extent>,
    /// For each agent that has been routed, the distances to its goal.
    distances: Vec<Vec<Extent>>,
}

impl Reach {
    pub fn bytes(crowd: GridCrowd, layout: Layout) -> usize {
        (crowd.len() + BLOCK + 2) * (layout.size / BLOCK) * size_of::<Extent>()
    }

    pub fn new(crowd: GridCrowd, layout: Layout) -> Self {
        let cells = 0..crowd.graph.cell_count() as u32;
        let blocks: Vec<_> =
            cells.map(|cell| (layout.square(crowd, cell) / BLOCK) as u32).collect();
        let count = layout.size / BLOCK;
        let columns = extents(&blocks, count, |cell| crowd.lattice.position(cell).x as usize);
        let rows = extents(&blocks, count, |cell| crowd.lattice.position(cell).y as usize);
        Self { blocks, columns, rows, distances: vec![Vec::new(); crowd.len()] }
    }

    /// Writes the bound from `cell` to each block in `span`.
    pub fn measure(
        &mut self,
        crowd: GridCrowd,
        agent: usize,
        cell: u32,
        span: Range<usize>,
        bounds: &mut [u16],
    ) {
        let distances = &mut self.distances[agent];
        if distances.is_empty() {
            *distances = extents(&self.blocks, self.rows.len(), |cell| crowd.distance(agent, cell));
        }
        let position = crowd.lattice.position(cell);
        let distance = clamp(crowd.distance(agent, cell));
        let extents = self.columns[span.clone()].iter().zip(&self.rows[span.clone()]);
        let blocks = bounds[span.clone()].iter_mut().zip(&distances[span]);
        for ((bound, distances), (columns, rows)) in blocks.zip(extents) {
            let straight =
                columns.gap(position.x as u16).saturating_add(rows.gap(position.y as u16));
            *bound = straight.max(distances.gap(distance));
        }
    }
}

fn extents(blocks: &[u32], count: usize, measure: impl Fn(u32) -> usize) -> Vec<Extent> {
    let mut extents = vec![Extent::EMPTY; count];
    let mut cells = 0..;
    for run in blocks.chunk_by(|a, b| a == b) {
        let mut extent = Extent::EMPTY;
        cells.by_ref().take(run.len()).for_each(|cell| extent.include(clamp(measure(cell))));
        extents[run[0] as usize] = extent;
    }
    extents
}

fn clamp(value: usize) -> u16 {
    u16::try_from(value).unwrap_or(u16::MAX)
}
