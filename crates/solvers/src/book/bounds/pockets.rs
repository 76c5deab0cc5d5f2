//! Pockets: sets of odd cycles whose gaps fill one or two stretches of the ring.
//!
//! All other gaps lie in two arcs of a pocket, and stay so while only two-gain moves cut it, since
//! such a move on an odd cycle cuts no other. A move that cuts only in those arcs has a block with
//! no gap of the pocket, so it leaves the pocket's order as it is. A pocket that is loose on its
//! own must therefore be cut by a costly move, whatever crosses it.
//!
//! On its own a pocket is the ring of a real order: its two outer arcs allow at most two circles of
//! items, and odd cycles make an odd number. With three stretches that can fail.
//!
//! A move that cuts three pockets for the first time joins three odd cycles, and costs two. So
//! loose pockets that share no gap need half as much slack as there are of them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use state_space::Budget;

use crate::book::model::Graph;
use crate::random::Random;

/// About how many stretches are looked at.
const STRETCHES: usize = 1 << 18;
/// The memory that goes with them, for each.
const BYTES_PER_STRETCH: usize = 64;

/// Two ranges of gaps, in rising order. The second may be empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pocket([(u32, u32); 2]);

impl Pocket {
    pub fn gaps(self) -> impl Iterator<Item = u32> {
        self.0.into_iter().flat_map(|(from, to)| from..to)
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|(from, to)| to - from).sum()
    }

    /// Whether no link leaves the pocket.
    pub fn is_closed(self, graph: &Graph) -> bool {
        let holds = |gap| self.0.iter().any(|&(from, to)| (from..to).contains(&gap));
        self.gaps().all(|gap| holds(graph.ring.links[gap as usize]))
    }
}

/// The gaps of all odd cycles, if there are some and the even cycles leave them a pocket.
pub(crate) fn odd_pocket(graph: &Graph) -> Option<Vec<u32>> {
    let gaps = 0..graph.len() as u32;
    let mut before = graph.cycles.is_even(gaps.end.checked_sub(1)?);
    let mut stretches = 0;
    for even in gaps.clone().map(|gap| graph.cycles.is_even(gap)) {
        stretches += u32::from(before && !even);
        if stretches > 2 {
            return None;
        }
        before = even;
    }
    (stretches > 0).then(|| gaps.filter(|&gap| !graph.cycles.is_even(gap)).collect())
}

/// Likely pockets, the smallest first: one that is not [closed](Pocket::is_closed) is a collision.
///
/// Each link has a random label, and a stretch the exclusive or of the links that enter or leave
/// it. Two stretches with the same label have these links in common.
pub(crate) fn pockets(graph: &Graph, budget: &Budget) -> Vec<Pocket> {
    let longest = (STRETCHES / graph.len().max(1)).clamp(8, 128).min(graph.len());
    let Ok(_held) = budget.reserve(graph.len() * longest * BYTES_PER_STRETCH) else {
        return Vec::new();
    };
    let mut random = Random::new(0);
    let labels: Vec<u64> = (0..graph.len()).map(|_| random.bits()).collect();
    let mut earlier = FxHashMap::default();
    let mut pockets = Vec::new();
    for from in 0..graph.len() as u32 {
        let stretch = (from..graph.len() as u32).take(longest);
        let mut label = 0;
        for last in stretch.take_while(|&gap| !graph.cycles.is_even(gap)) {
            label ^= labels[last as usize] ^ labels[graph.ring.links[last as usize] as usize];
            let own = (from, last + 1);
            if label == 0 {
                // A longer stretch would hold this pocket, and be loose if it is.
                pockets.push(Pocket([own, (0, 0)]));
                break;
            }
            match earlier.entry(label) {
                Entry::Vacant(entry) => _ = entry.insert(own),
                Entry::Occupied(entry) if entry.get().1 < from => {
                    pockets.push(Pocket([*entry.get(), own]));
                }
                Entry::Occupied(_) => {}
            }
        }
    }
    pockets.sort_by_key(|pocket| pocket.len());
    pockets
}
