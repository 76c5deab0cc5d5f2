//! The graph's moves, against moves on the list.

use super::{after, graph, items, oracle, orders};
use crate::book::methods::greedy::Chain;
use crate::book::model::Ring;
use crate::random::Random;

#[test]
fn each_move_has_its_result_and_cost_and_each_two_gain_move_comes_once() {
    let random = &mut Random::new(7);
    for count in (3..=20).cycle().take(90) {
        for order in orders::of_each_kind(random, count) {
            let (parent, mut chain) = (graph(&order), Chain::new(&items(&order)));
            let (mut child, mut expected) = (Ring::default(), Vec::new());
            for gaps in oracle::moves(parent.len().saturating_sub(1)) {
                let gaps = gaps.map(|gap| gap as u32);
                let cut = parent.ring.cut_at(gaps);
                let moved = after(&order, &[cut]);
                let result = graph(&moved);
                child.set_to_child(&parent.ring, gaps);
                assert_eq!((&child.links, &child.names), (&result.ring.links, &result.ring.names));
                assert_eq!(parent.descents_after(gaps), result.descents.max(1));
                let cost = 1 + oracle::cycle_bound(&moved) - parent.cycles.bound();
                assert_eq!((parent.cycles.cost(gaps), chain.cost(cut).0), (cost, cost));
                expected.extend((cost == 0).then_some(gaps));
            }
            let mut found = Vec::new();
            parent.double_joins(0, |gaps| found.push(gaps));
            for gap in 0..parent.len() as u32 {
                for piece in 1..parent.len() {
                    parent.two_gain_moves(gap, piece, |gaps| found.push(gaps));
                }
            }
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected, "{order:?}");
        }
    }
}

#[test]
fn a_long_chain_follows_its_moves() {
    let random = &mut Random::new(8);
    let order = orders::shuffled(random, 700);
    let cuts = orders::shuffled(random, 699).as_chunks().0.to_vec();
    let mut chain = Chain::new(&items(&order));
    cuts.iter().for_each(|&cut| chain.apply(cut));
    assert_eq!(chain.line.items(), items(&after(&order, &cuts)));
}
