//! Seeded orders, with the kinds that break solutions among the first few.

use crate::Invalid;
use crate::book::instance::{Instance, MOST_ITEMS};
use crate::random::Random;

/// Longer reversed segments can put an order's proof out of reach, and a test needs its answer.
const LONGEST_REVERSAL: usize = 9;

pub(crate) fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
    if !(2..=MOST_ITEMS as u64).contains(&size) {
        return Err(Invalid::new(format!("the size must be from 2 to {MOST_ITEMS}, not {size}")));
    }
    let mut random = Random::stream(seed, index);
    let kind = index % 10;
    let count = match kind {
        0 | 1 | 3 | 4 | 7 => size,
        // The larger of two draws, since small orders are few and soon all seen.
        5 | 8 => random.between(2, size).max(random.between(2, size)),
        _ => random.between(2, size),
    };
    let mut ranks: Vec<u32> = (0..count as u32).collect();
    match kind {
        2 => {}
        1 | 6 => ranks.reverse(),
        3 => reverse_segments(&mut ranks, &mut random),
        5 => move_blocks(&mut ranks, &mut random),
        _ => random.shuffle(&mut ranks),
    }
    Ok(Instance::from_ranks(ranks))
}

/// The usual lower bounds fall short on these, and greedy choices go wrong.
fn reverse_segments(ranks: &mut [u32], random: &mut Random) {
    for _ in 0..2 {
        let length = 2 + random.below(ranks.len().min(LONGEST_REVERSAL) - 1);
        let start = random.below(ranks.len() - length + 1);
        ranks[start..start + length].reverse();
    }
}

/// Leaves long runs in order, which a solution has to move whole.
fn move_blocks(ranks: &mut [u32], random: &mut Random) {
    for _ in 0..random.between(1, 3) {
        let length = 2 + random.below(ranks.len() - 1);
        let start = random.below(ranks.len() - length + 1);
        ranks[start..start + length].rotate_left(1 + random.below(length - 1));
    }
}
