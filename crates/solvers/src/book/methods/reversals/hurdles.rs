//! Clears the hurdles, as Kaplan, Shamir and Tarjan (1999) do.
//!
//! A reversal between two hurdles loses a cycle, and makes one oriented component of them and of
//! all that lie between. Unoriented components form a tree with the hurdles for leaves (Bergeron,
//! Mixtacki and Stoye, 2004), and paths from each leaf to the opposite one cover it.

use crate::book::bounds::ReversalHurdles;
use crate::book::model::{SignedChain, SignedCut, SignedRing};

/// Reversals that leave no unoriented component, and the ring after them.
pub(super) fn clear(ring: &SignedRing, hurdles: &ReversalHurdles) -> (Vec<SignedCut>, SignedRing) {
    let mut ends: Vec<u32> = hurdles.breakpoints.iter().map(|breakpoint| 2 * breakpoint).collect();
    let mut pairs = Vec::new();
    if ends.len() % 2 == 1 {
        pairs.push(match hurdles.simple {
            // A reversal within one of its cycles orients it, and loses no cycle.
            Some(simple) => {
                let end = ends.remove(simple);
                [end, ring.mates[end as usize]]
            }
            // In a fortress, one hurdle serves twice.
            None => [ends.remove(0), ends[0]],
        });
    }
    let (first, opposite) = ends.split_at(ends.len() / 2);
    pairs.extend(first.iter().zip(opposite).map(|(&one, &other)| [one, other]));

    let mut chain = SignedChain::new(ring);
    let moves = pairs.into_iter().map(SignedCut::Reversal).map(|cut| {
        chain.apply(cut);
        chain.named(cut)
    });
    (moves.collect(), chain.ring())
}
