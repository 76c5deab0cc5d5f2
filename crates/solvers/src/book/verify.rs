//! Replays moves on the list itself.

use super::{Instance, Solution};
use crate::Invalid;

pub(super) fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
    let mut list = instance.ranks().to_vec();
    let count = list.len();
    for (number, &[i, j, k]) in (1..).zip(solution.moves()) {
        if !(i < j && j < k && k <= count) {
            return Err(Invalid::new(format!(
                "move {number} is [{i}, {j}, {k}], but a move needs i < j < k ≤ {count}"
            )));
        }
        list[i..k].rotate_left(j - i);
    }
    let first = if instance.is_circular() { list[0] as usize } else { 0 };
    for (place, &found) in list.iter().enumerate() {
        let expected = ((first + place) % count) as u32;
        if found != expected {
            return Err(Invalid::new(format!(
                "the moves leave {} at index {place}, where {} should be",
                instance.label(found),
                instance.label(expected),
            )));
        }
    }
    Ok(())
}
