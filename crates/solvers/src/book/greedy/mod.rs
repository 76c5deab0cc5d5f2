//! Methods that never take a move back, and so cope with any size.

mod approximation;
mod descent;
mod line;
mod reversed;

pub(super) use approximation::approximate;
pub(super) use descent::descend;
pub(super) use line::Line;
pub(super) use reversed::sort_reversed;

use super::graph::{Cut, is_oriented};

/// A ring whose gaps go by the items before them, so that a move changes only three links.
struct Chain {
    line: Line,
    links: Vec<u32>,
}

impl Chain {
    fn new(items: &[u32]) -> Self {
        let mut links = vec![0; items.len()];
        for (&item, &next) in items.iter().zip(items[1..].iter().chain(items)) {
            links[item as usize] = next.checked_sub(1).unwrap_or(items.len() as u32 - 1);
        }
        Self { line: Line::new(items), links }
    }

    fn link(&self, gap: u32) -> u32 {
        self.links[gap as usize]
    }

    fn is_glued(&self, gap: u32) -> bool {
        self.link(gap) == gap
    }

    /// A gap and the next two of its cycle.
    fn triple(&self, gap: u32) -> Cut {
        [gap, self.link(gap), self.link(self.link(gap))]
    }

    fn is_oriented(&self, gaps: Cut) -> bool {
        is_oriented(gaps.map(|gap| self.line.position(gap)))
    }

    fn apply(&mut self, [x, y, z]: Cut) {
        let [a, b, c] = if self.is_oriented([x, y, z]) { [z, y, x] } else { [x, y, z] };
        for (gap, link) in [(a, self.link(b)), (b, self.link(c)), (c, self.link(a))] {
            self.links[gap as usize] = link;
        }
        self.line.apply([a, b, c]);
    }
}
