//! The signed graph against moves on the list, and each method for both moves alone.

use std::iter::zip;

use super::moves::{MoveScan, Outlook, Tallies};
use crate::book::bounds::{fewest_reversals, locked_cycles};
use crate::book::methods::mixed::beam::beam;
use crate::book::methods::mixed::descent::{descend, transpose};
use crate::book::methods::mixed::exact::{MixedSearch, count_hurdles};
use crate::book::model::{BreakpointGraph, Reading, SignedCut, SignedRing};
use crate::book::tests::signed::{case, evolved, graph, nested, oracle};
use crate::book::tests::with_search;
use crate::book::{Book, Moves};
use crate::testing::scale;
use crate::{Problem, Random};

/// The number of moves, which must sort the order.
fn sorting(order: &[i32], cuts: &[SignedCut]) -> u32 {
    let instance = case(order, Moves::Both);
    let solution = Reading::all(&instance)[0].signed_moves(cuts);
    assert_eq!(Book::verify(&instance, &solution), Ok(()), "{order:?}");
    cuts.len() as u32
}

/// Every move of an order, with its outlook as the plain list after it gives it.
fn outlooks(order: &[i32], slack: u32) -> Vec<Outlook> {
    let (parent, mut child) = (graph(order), SignedRing::default());
    let outlook = |cuts: Vec<usize>| {
        let cut = match cuts[..] {
            [a, b] => SignedCut::Reversal([a as u32, b as u32]),
            _ => SignedCut::Transposition([0, 1, 2].map(|at| cuts[at] as u32)),
        };
        let in_list = parent.ring.cut_at(cut);
        let in_list: Vec<_> = in_list.gaps().iter().map(|&end| end as usize / 2).collect();
        let moved = oracle::moved(order, &in_list);
        let after = graph(&moved);
        child.set_to_child(&parent.ring, cut);
        assert_eq!(child.mates, after.ring.mates);
        let cost = 1 + oracle::cycle_bound(&moved) - parent.cycles.bound();
        assert_eq!(parent.cost(cut), cost, "{order:?}: {cut:?}");
        let room = after.cycles.even as u32 + 2 * slack.checked_sub(cost)?;
        let (switches, cycles) = (oracle::switches(&moved), after.cycles.count() as u32);
        Some(Outlook { cut, cost, room, switches, cycles })
    };
    oracle::moves(parent.len().saturating_sub(1), Moves::Both)
        .into_iter()
        .filter_map(outlook)
        .collect()
}

#[test]
fn each_move_comes_once_with_its_outlook_unless_the_strands_rule_it_out() {
    let random = &mut Random::new(27);
    for (count, slack) in zip((3..=16).cycle(), (0..3).cycle()).take(scale(300, 30_000)) {
        let moves = 1 + random.below(count);
        let order = evolved(random, count, moves, 4);
        let (parent, tallies) = (graph(&order), &mut Tallies::default());
        let mut moves = MoveScan::new(&parent, slack, 0, tallies);
        let mut found = Vec::new();
        for x in 0..parent.len() as u32 {
            for piece in 1..parent.cycles.length(x) {
                moves.transpositions(x, piece, |outlook| found.push(outlook));
            }
            moves.reversals(x, |outlook| found.push(outlook));
        }
        for outlook @ Outlook { cut, cost, room, .. } in outlooks(&order, slack) {
            if let Some(place) = found.iter().position(|other| *other == outlook) {
                found.swap_remove(place);
            } else if cost == 0 || !moves.may_idle() {
                let mut child = SignedRing::default();
                child.set_to_child(&parent.ring, cut);
                let reversals = fewest_reversals(&BreakpointGraph::of(child), slack - cost, 0);
                assert!(room < 2 && reversals.is_none(), "{order:?}, {slack}: {outlook:?}");
            }
        }
        assert_eq!(found, [], "{order:?}, {slack}");
    }
}

#[test]
fn the_search_is_exact_and_no_bound_says_too_much() {
    let mut raised = [false; 2];
    with_search(|context| {
        for (order, distance) in
            oracle::every_order(scale(5, 7), Moves::Both, |order| vec![order.to_vec()])
        {
            let graph = graph(&order);
            let slack = distance - graph.cycles.bound();
            let needed = [count_hurdles(&graph, context).unwrap(), locked_cycles(&graph)];
            let needed = needed.map(|count| count.div_ceil(2) as u32);
            assert!(needed.iter().all(|&needed| needed <= slack), "{order:?}");
            raised[0] |= needed[0] > needed[1];
            raised[1] |= needed[1] > needed[0];
            let mut search = MixedSearch::new(context);
            assert!(slack == 0 || search.sort(&graph, slack - 1) == Ok(None), "{order:?}");
            assert_eq!(sorting(&order, &search.sort(&graph, slack).unwrap().unwrap()), distance);
        }
    });
    assert_eq!(raised, [true; 2]);
}

#[test]
fn the_descent_sorts_a_random_order_with_few_moves_to_spare() {
    let order = evolved(&mut Random::new(28), 5000, 10_000, 5);
    let root = graph(&order);
    let (mut cuts, rest) = with_search(|context| descend(&root, 0, context)).unwrap();
    cuts.extend(with_search(|context| transpose(&rest.ring, context)));
    assert!(100 * sorting(&order, &cuts) <= 102 * root.cycles.bound());
}

#[test]
fn the_beam_sorts_in_fewer_moves_than_it_is_to_beat() {
    let random = &mut Random::new(29);
    for count in (10..100).step_by(7) {
        for order in [evolved(random, count, count / 3, 6), nested(random, count / 10)] {
            let root = graph(&order);
            let to_beat = 2 * root.cycles.bound() + 3;
            let cuts = with_search(|context| beam(context, &root, 3, to_beat)).unwrap();
            assert!(sorting(&order, &cuts.unwrap()) < to_beat);
        }
    }
}
