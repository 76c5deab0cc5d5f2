//! For each cell, a list of cells in rising order.

use state_space::{Budget, BudgetedVec, Result};

/// Cells linked between looks at the clock.
const POLL_STRIDE: u32 = 1 << 16;

/// Lists of at most four are kept as `sides`, and others one after another.
pub struct Adjacency {
    /// A cell's list, then the cell itself to make up four.
    sides: BudgetedVec<[u32; 4]>,
    degrees: BudgetedVec<u8>,
    /// Where each list begins among the `cells`, and where the last ends.
    offsets: BudgetedVec<u32>,
    cells: BudgetedVec<u32>,
    /// No list is longer.
    pub longest: usize,
}

impl Adjacency {
    /// `fill` adds the list of a cell to an empty one.
    pub fn new(
        count: usize,
        longest: usize,
        mut fill: impl FnMut(u32, &mut Vec<u32>),
        budget: &Budget,
    ) -> Result<Self> {
        let [padded, packed] = if longest <= 4 { [count, 0] } else { [0, count + 1] };
        let mut all = Self {
            sides: BudgetedVec::filled(budget, padded, [0; 4])?,
            degrees: BudgetedVec::filled(budget, padded, 0)?,
            offsets: BudgetedVec::filled(budget, packed, 0)?,
            cells: BudgetedVec::new(budget),
            longest,
        };
        let mut list = Vec::with_capacity(longest);
        for cell in 0..count as u32 {
            if cell % POLL_STRIDE == POLL_STRIDE - 1 {
                budget.meter().spend(0)?;
            }
            list.clear();
            fill(cell, &mut list);
            if let Some(sides) = all.sides.get_mut(cell as usize) {
                *sides = std::array::from_fn(|side| list.get(side).copied().unwrap_or(cell));
                all.degrees[cell as usize] = list.len() as u8;
            } else {
                all.cells.extend_from_slice(&list)?;
                all.offsets[cell as usize + 1] = all.cells.len() as u32;
            }
        }
        Ok(all)
    }

    /// The lists of `pairs` of a cell and a member of its list, in any order.
    pub fn of_pairs(
        count: usize,
        pairs: impl Iterator<Item = [u32; 2]>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut pairs = BudgetedVec::collect(budget, pairs)?;
        pairs.sort_unstable();
        pairs.dedup();
        let lists = pairs.chunk_by(|one, other| one[0] == other[0]);
        let longest = lists.clone().map(<[_]>::len).fold(0, usize::max);
        let mut lists = lists.peekable();
        let fill = |cell, list: &mut Vec<u32>| {
            let own = lists.next_if(|pairs| pairs[0][0] == cell);
            list.extend(own.into_iter().flatten().map(|pair| pair[1]));
        };
        Self::new(count, longest, fill, budget)
    }

    pub fn count(&self) -> usize {
        self.sides.len() + self.offsets.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn of(&self, cell: u32) -> &[u32] {
        let cell = cell as usize;
        match self.sides.get(cell) {
            Some(sides) => &sides[..usize::from(self.degrees[cell])],
            None => &self.cells[self.offsets[cell] as usize..self.offsets[cell + 1] as usize],
        }
    }

    /// The list of `cell`, which must be among lists of at most four, made up to four.
    #[inline(always)]
    pub fn sides(&self, cell: u32) -> &[u32; 4] {
        &self.sides[cell as usize]
    }

    /// Visits the list of `cell`, and perhaps the cell itself, even more than once. So on a grid
    /// the loop has no length to mispredict.
    #[inline(always)]
    pub fn around(&self, cell: u32, mut visit: impl FnMut(u32)) {
        match self.sides.get(cell as usize) {
            Some(&[a, b, c, d]) => {
                visit(a);
                visit(b);
                visit(c);
                visit(d);
            }
            None => self.of(cell).iter().copied().for_each(visit),
        }
    }
}
