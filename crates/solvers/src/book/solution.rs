//! The moves that sort an order.

/// Moves, to be applied in turn to the list as given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<[usize; 3]>,
}

impl Solution {
    /// Any moves, right or wrong: [`verify`](crate::Problem::verify) tells which.
    pub fn new(moves: Vec<[usize; 3]>) -> Self {
        Self { moves }
    }

    /// Each `[i, j, k]` exchanges the items at `i..j` with those at `j..k`, counted from 0.
    /// A circular list ends at a rotation of its target.
    pub fn moves(&self) -> &[[usize; 3]] {
        &self.moves
    }
}
