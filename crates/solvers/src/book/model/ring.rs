//! An order as a ring of gaps, with the items that already follow each other glued.

/// A move, as the three items that it cuts after, in any order.
///
/// On a ring, three cuts allow only one exchange. An item keeps its name through moves, gluing
/// and the taking of parts, so moves that were found on different rings can be joined.
pub(crate) type Cut = [u32; 3];

/// The breakpoints of a circular order, numbered by position: gap `p` follows the `p`th block.
///
/// Some shortest solution never cuts between glued items (Christie), so nothing else matters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ring {
    /// The cycle graph. If item `v` follows a gap, it links to the gap after item `v − 1`.
    pub links: Vec<u32>,
    /// The item before each gap.
    pub names: Vec<u32>,
}

impl Ring {
    /// The ring of a permutation of `0..m`.
    pub fn of(items: &[u32]) -> Self {
        let mut ring = Self::default();
        ring.set_to(items, &mut Vec::new());
        ring
    }

    /// The ring with these links, in which each gap is named by its number.
    pub fn numbered(links: Vec<u32>) -> Self {
        Self { names: (0..links.len() as u32).collect(), links }
    }

    /// As [`of`](Self::of), in the allocations at hand.
    pub fn set_to(&mut self, items: &[u32], gap_after: &mut Vec<u32>) {
        let size = items.len();
        gap_after.resize(size, 0);
        self.resize(size);
        let mut count = 0;
        for (place, &item) in items.iter().enumerate() {
            let next = *items.get(place + 1).unwrap_or(&items[0]);
            let wanted = next.checked_sub(1).unwrap_or(size as u32 - 1);
            gap_after[item as usize] = count as u32;
            (self.links[count], self.names[count]) = (wanted, item);
            count += usize::from(wanted != item);
        }
        self.resize(count);
        self.links.iter_mut().for_each(|link| *link = gap_after[*link as usize]);
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn is_sorted(&self) -> bool {
        self.links.is_empty()
    }

    pub fn cut_at(&self, gaps: [u32; 3]) -> Cut {
        gaps.map(|gap| self.names[gap as usize])
    }

    /// Becomes `parent` after the move at the gaps `a < b < c`.
    pub fn set_to_child(&mut self, parent: &Self, [a, b, c]: [u32; 3]) {
        let link = |gap: u32| parent.links[gap as usize];
        let relinked = [(a, link(b)), (b, link(c)), (c, link(a))];
        let [keep_a, keep_b, keep_c] = relinked.map(|(gap, link)| u32::from(gap != link));
        // Each block moves with the gap that ends it, and a gap that links to itself is glued.
        let (first_start, second_start) = (a + keep_a + (c - b - 1) + keep_c, a + keep_a);
        let first_shift = first_start.wrapping_sub(a + 1);
        let second_shift = second_start.wrapping_sub(b + 1);
        let glued = 3 - keep_a - keep_b - keep_c;
        let moved = |gap: u32| {
            let past = |cut: u32, shift: u32| if gap as i32 > cut as i32 { shift } else { 0 };
            gap.wrapping_add(past(a, first_shift))
                .wrapping_add(past(b, second_shift.wrapping_sub(first_shift)))
                .wrapping_sub(past(c, second_shift.wrapping_add(glued)))
        };
        self.resize(parent.len());
        let end = parent.len() as u32;
        let runs = [(0, a + 1), (b + 1, c + 1), (a + 1, b + 1), (c + 1, end)];
        let mut filled = 0;
        for ((from, to), keep) in runs.into_iter().zip([keep_a, keep_c, keep_b, 1]) {
            let (run, length) = (from as usize..to as usize, (to - from) as usize);
            self.links[filled..][..length].copy_from_slice(&parent.links[run.clone()]);
            self.names[filled..][..length].copy_from_slice(&parent.names[run]);
            filled += length + keep as usize - 1;
        }
        for (gap, link) in relinked.into_iter().filter(|(gap, link)| gap != link) {
            self.links[moved(gap) as usize] = link;
        }
        self.resize(filled);
        self.links.iter_mut().for_each(|link| *link = moved(*link));
    }

    /// The ring of some whole cycles, given by their gaps in rising order. Each gap is named by
    /// its index in `gaps`.
    pub fn part(&self, gaps: &[u32]) -> Self {
        let links = gaps.iter().map(|&gap| self.links[gap as usize]);
        let links = match (gaps.first(), gaps.last()) {
            (Some(&first), Some(&last)) if (last - first) as usize <= 8 * gaps.len() => {
                let mut index = vec![0; (last - first) as usize + 1];
                (0..).zip(gaps).for_each(|(at, gap)| index[(gap - first) as usize] = at);
                links.map(|link| index[(link - first) as usize]).collect()
            }
            _ => links.map(|link| gaps.partition_point(|&gap| gap < link) as u32).collect(),
        };
        Self::numbered(links)
    }

    /// As [`part`](Self::part), with the names kept.
    pub fn named_part(&self, gaps: &[u32]) -> Self {
        Self {
            names: gaps.iter().map(|&gap| self.names[gap as usize]).collect(),
            ..self.part(gaps)
        }
    }

    /// The rank of each block in the target, the first being 0, and that 0 again at the end.
    pub fn write_ranks(&self, ranks: &mut Vec<u32>) {
        let size = self.len();
        ranks.clear();
        ranks.resize(size + 1, 0);
        let mut block = size;
        for rank in (1..size as u32).rev() {
            block = self.links[block - 1] as usize;
            ranks[block] = rank;
        }
    }

    fn resize(&mut self, size: usize) {
        self.links.resize(size, 0);
        self.names.resize(size, 0);
    }
}

/// The three in rising order.
pub(crate) fn ascending([a, b, c]: [u32; 3]) -> [u32; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), high.min(low.max(c)), high.max(c)]
}

/// Whether cuts at three positions, given in the order of their cycle, split it in three.
pub(crate) fn is_oriented([a, b, c]: [u32; 3]) -> bool {
    u8::from(a > b) + u8::from(b > c) + u8::from(c > a) == 2
}
