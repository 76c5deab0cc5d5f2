//! Moves, as the places at which they cut.

use multiversion::multiversion;

/// A move, as the three items that it cuts after, in any order.
///
/// On a ring, three cuts allow only one exchange. An item keeps its name through moves, gluing
/// and the taking of parts, so moves that were found on different rings can be joined.
pub type Cut = [u32; 3];

/// A move, as the gaps that it cuts. On a ring, two cuts allow one reversal and three cuts one
/// transposition.
///
/// In a solution, a gap goes by the name of either of its ends, and the order does not matter. So
/// moves that were found on different rings can be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SignedCut {
    Reversal([u32; 2]),
    Transposition([u32; 3]),
}

impl SignedCut {
    pub fn gaps(&self) -> &[u32] {
        match self {
            Self::Reversal(gaps) => gaps,
            Self::Transposition(gaps) => gaps,
        }
    }

    pub fn map(self, rename: impl FnMut(u32) -> u32) -> Self {
        match self {
            Self::Reversal(gaps) => Self::Reversal(gaps.map(rename)),
            Self::Transposition(gaps) => Self::Transposition(gaps.map(rename)),
        }
    }

    pub fn ascending(self) -> Self {
        match self {
            Self::Reversal([a, b]) => Self::Reversal([a.min(b), a.max(b)]),
            Self::Transposition(gaps) => Self::Transposition(ascending(gaps)),
        }
    }

    /// The pairs of ends that the move at these rising gaps brings together.
    pub fn joined(self) -> impl Iterator<Item = [u32; 2]> {
        let pairs = match self.map(|gap| 2 * gap) {
            Self::Reversal([a, b]) => [[a, b], [a + 1, b + 1], [0; 2]],
            Self::Transposition([a, b, c]) => [[a, b + 1], [b, c + 1], [c, a + 1]],
        };
        pairs.into_iter().take(self.gaps().len())
    }

    /// Takes each position of an end to where it is after the move at these rising gaps.
    pub(in crate::book::model) fn shift(self, positions: &mut [u32]) {
        match self.map(|gap| 2 * gap) {
            Self::Reversal([a, b]) => {
                for position in positions {
                    let inside = position.wrapping_sub(a + 1) < b - a;
                    *position = if inside { a + b + 1 - *position } else { *position };
                }
            }
            Self::Transposition(cuts) => shift(positions, cuts),
        }
    }
}

/// Takes each position to where it is after the move at these rising cuts.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn shift(positions: &mut [u32], cuts: [u32; 3]) {
    let [a, b, c] = cuts.map(|position| position as i32);
    for position in positions {
        let past = |cut: i32, shift: i32| if *position as i32 > cut { shift } else { 0 };
        *position = position.wrapping_add_signed(past(a, c - b) + past(b, a - c) + past(c, b - a));
    }
}

/// The three in rising order.
pub fn ascending([a, b, c]: [u32; 3]) -> [u32; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), high.min(low.max(c)), high.max(c)]
}

/// Whether cuts at three positions, given in the order of their cycle, split it in three.
pub fn is_oriented([a, b, c]: [u32; 3]) -> bool {
    u8::from(a > b) + u8::from(b > c) + u8::from(c > a) == 2
}
