//! The cycle graph of an order, its moves, and the bounds that can be read off it.
//!
//! A move that gains two odd cycles lowers the cycle bound by one. Any other is *costly*: it uses
//! up *slack*, the moves allowed beyond that bound. A ring is *tight* if it needs no slack, and
//! *loose* otherwise.

mod components;
mod cycles;
mod ring;

pub(super) use components::Components;
pub(super) use cycles::Cycles;
pub(super) use ring::{Cut, Ring, ascending, is_oriented};

/// What a graph holds for each gap, with room for its vectors to have grown by doubling.
pub(super) const BYTES_PER_GAP: usize = 48;

/// A ring, and what [`analyse`](Self::analyse) finds out about it.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub ring: Ring,
    pub cycles: Cycles,
    /// How many blocks are followed by a lesser one, all round the ring.
    pub descents: u32,
    ranks: Vec<u32>,
}

impl Graph {
    pub fn of(ring: Ring) -> Self {
        let mut graph = Self { ring, ..Self::default() };
        graph.analyse();
        graph
    }

    pub fn analyse(&mut self) {
        self.cycles.find(&self.ring);
        self.ring.write_ranks(&mut self.ranks);
        self.descents =
            self.ranks.iter().zip(&self.ranks[1..]).map(|(a, b)| u32::from(a > b)).sum();
    }

    pub fn len(&self) -> usize {
        self.ring.len()
    }

    /// The rank of each block in the target.
    pub fn ranks(&self) -> &[u32] {
        &self.ranks[..self.len()]
    }

    /// Whether the blocks of a ring that is not sorted are in exactly the wrong order.
    fn is_reversed(&self) -> bool {
        self.descents as usize + 1 == self.len()
    }

    /// The descents of the inverse order, which is just as far from sorted.
    pub fn inverse_descents(&self) -> u32 {
        let Some((&last, links)) = self.ring.links.split_last() else { return 0 };
        (1..).zip(links).map(|(next, &link)| u32::from(link > next)).sum::<u32>()
            + u32::from(last > 0)
    }

    /// A move removes at most two descents. The last move removes only one, and leaves one; and
    /// so does the first move on a reversed order remove only one (Eriksson et al.).
    pub fn descent_bound(&self) -> u32 {
        let reversed = self.is_reversed() && self.len() > 3;
        (self.descents.max(self.inverse_descents()) + u32::from(reversed)).div_ceil(2)
    }

    /// The ranks of the blocks on either side of a gap.
    pub fn sides(&self, gap: u32) -> (u32, u32) {
        (self.ranks[gap as usize], self.ranks[gap as usize + 1])
    }

    /// The descents after the move at `a < b < c`.
    pub fn descents_after(&self, gaps: [u32; 3]) -> u32 {
        let [a, b, c] = gaps.map(|gap| self.sides(gap));
        let count =
            |pairs: [(u32, u32); 3]| pairs.map(|(x, y)| u32::from(x > y)).iter().sum::<u32>();
        self.descents + count([(a.0, b.1), (b.0, c.1), (c.0, a.1)]) - count([a, b, c])
    }

    /// Whether the parity bound exceeds the cycle bound.
    pub fn has_odd_parity(&self) -> bool {
        self.cycles.all_odd()
            && self.len() <= super::bounds::LARGEST_FOR_PARITY
            && super::bounds::arf(self.ranks())
    }

    /// Visits the moves that cut three successive gaps of a cycle and glue two of them or more,
    /// beginning with those from gap `start`.
    pub fn double_joins(&self, start: u32, mut visit: impl FnMut([u32; 3])) {
        let links = &self.ring.links;
        for x in (start..self.len() as u32).chain(0..start) {
            let y = links[x as usize];
            let z = links[y as usize];
            // A cycle of three is met once from each gap.
            if is_oriented([x, y, z]) && (links[z as usize] != x || x < z.min(y)) {
                visit(ascending([x, y, z]));
            }
        }
    }

    /// Visits the two-gain moves, other than double joins, whose shortest piece of a cycle is the
    /// `piece` links from gap `x`. Over all `x` and `piece`, each such move is visited once.
    pub fn two_gain_moves(&self, x: u32, piece: usize, mut visit: impl FnMut([u32; 3])) {
        let (gaps, index) = self.cycles.around(x);
        let length = gaps.len();
        let odd_piece = piece % 2 == 1;
        if 2 * piece > length || !(odd_piece || length % 2 == 0) {
            return;
        }
        let along = |links: usize| gaps[(index + links).min((index + links).wrapping_sub(length))];
        let y = along(piece);

        // A split gains two if two of its pieces are odd. Equal pieces are told apart by `index`.
        let least = if piece == 1 { 2 } else { piece };
        let (first, step) = if odd_piece && length % 2 == 0 { (least, 1) } else { (least | 1, 2) };
        let end = length - 2 * piece + usize::from(3 * piece == length && index < piece);
        for second in (first..end).step_by(step) {
            let z = along(piece + second);
            if is_oriented([x, y, z]) {
                visit(ascending([x, y, z]));
            }
        }

        // An odd piece that passes from one even cycle to another leaves both odd.
        if odd_piece && length % 2 == 0 && (2 * piece < length || index < piece) {
            let others =
                self.cycles.iter().filter(|other| other.len() % 2 == 0 && other[0] != gaps[0]);
            others.flatten().for_each(|&z| visit(ascending([x, y, z])));
        }
    }
}
