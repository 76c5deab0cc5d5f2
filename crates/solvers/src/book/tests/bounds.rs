//! Each bound alone: it is never above the distance, and sometimes above the cycle bound.

use rstest::rstest;
use state_space::Budget;

use super::{graph, oracle, orders, with_search};
use crate::book::bounds::{odd_pocket, pockets};
use crate::book::methods::exact::Search;
use crate::book::model::Graph;
use crate::random::Random;

type Bound = fn(&Graph, &mut Search<'_>) -> u32;

const DESCENTS: Bound = |graph, _| graph.descent_bound();
const PARITY: Bound = |graph, _| graph.cycles.bound() + u32::from(graph.has_odd_parity());
const HURDLES: Bound =
    |graph, search| graph.cycles.bound() + search.hurdles(graph).unwrap().len().div_ceil(2) as u32;
const POCKETS: Bound = |graph, search| {
    let loose = search.loose_pockets(graph, &pockets(graph, &Budget::unlimited()), u64::MAX / 2);
    graph.cycles.bound() + loose.div_ceil(2) as u32
};

const ODD_POCKET: Bound = |graph, _| {
    let pocket = odd_pocket(graph).map(|gaps| Graph::of(graph.ring.part(&gaps)));
    let is_loose =
        |part: Graph| part.has_odd_parity() || part.descent_bound() > part.cycles.bound();
    graph.cycles.bound() + u32::from(pocket.is_some_and(is_loose))
};

fn check(bounds: &[Bound], known: impl Iterator<Item = (Vec<u32>, u32)>) {
    let mut raised = vec![false; bounds.len()];
    with_search(|search| {
        for (order, distance) in known.skip(1) {
            let graph = graph(&order);
            assert_eq!(graph.cycles.bound(), oracle::cycle_bound(&order), "{order:?}");
            for (bound, raised) in bounds.iter().zip(&mut raised) {
                let bound = bound(&graph, search);
                assert!(bound <= distance, "{order:?}");
                *raised |= bound > graph.cycles.bound();
            }
        }
    });
    assert!(!raised.contains(&false));
}

#[rstest]
fn no_small_order_is_below_a_bound(
    #[values(DESCENTS, PARITY, HURDLES, POCKETS, ODD_POCKET)] bound: Bound,
) {
    check(&[bound], oracle::SMALL.iter().filter(|(order, _)| order.len() > 2).cloned());
}

#[test]
#[ignore = "takes a minute"]
fn no_order_of_ten_is_below_a_bound() {
    check(&[DESCENTS, PARITY, HURDLES, POCKETS, ODD_POCKET], oracle::every_order(10));
}

/// Holds the bounds and the search against the oracle, and counts the orders that need slack 2.
fn check_composed(cases: usize, pieces: usize) -> usize {
    let random = &mut Random::new(4);
    let needs_two = |_: &usize| {
        let order = orders::composed(random, pieces);
        let graph = graph(&order);
        let distance = with_search(|search| search.distance(&graph).unwrap());
        assert_eq!(super::distance(&order), distance, "{order:?}");
        assert!(!oracle::sorts_within(&order, distance - 1), "{order:?}");
        for bound in [DESCENTS, PARITY, HURDLES, POCKETS, ODD_POCKET] {
            assert!(with_search(|search| bound(&graph, search)) <= distance, "{order:?}");
        }
        distance >= graph.cycles.bound() + 2
    };
    (0..cases).filter(needs_two).count()
}

#[test]
fn no_composed_order_is_below_a_bound() {
    assert!(check_composed(150, 2) + check_composed(20, 3) > 0);
}

#[test]
#[ignore = "takes minutes"]
fn no_larger_composed_order_is_below_a_bound() {
    assert!(check_composed(1000, 3) + check_composed(30, 4) > 0);
}

#[test]
fn each_two_loose_stretches_cost_a_move() {
    for count in 1..=7_u32 {
        let order: Vec<u32> =
            (0..count).flat_map(|at| [4, 3, 2, 1, 5].map(|item| 5 * at + item)).collect();
        let expected = 2 * count + count.div_ceil(2);
        for bound in [HURDLES, POCKETS] {
            assert_eq!(with_search(|search| bound(&graph(&order), search)), expected);
        }
        assert_eq!(super::distance(&order), expected);
    }
}

/// The invariant is the value that the form takes more often.
#[test]
fn the_parity_is_that_of_the_inversions() {
    let random = &mut Random::new(5);
    let all = (0..300).map(|_| orders::shuffled(random, 10));
    for order in all.filter(|order| graph(order).cycles.all_odd()) {
        let pairs = (0..10).flat_map(|j| (0..j).map(move |i| (i, j)));
        let inversions: Vec<_> = pairs.filter(|&(i, j)| order[i] > order[j]).collect();
        let form = |x: u32| inversions.iter().fold(0, |sum, (i, j)| sum ^ (x >> i & x >> j & 1));
        assert_eq!(graph(&order).has_odd_parity(), (0..1024).map(form).sum::<u32>() > 512);
    }
}

/// Sizes on either side of each width of the bit sets.
#[rstest]
fn two_gain_moves_keep_the_parity(#[values(63, 65, 255, 259, 1030)] count: u32) {
    let random = &mut Random::new(6);
    let all = std::iter::repeat_with(|| orders::shuffled(random, count));
    for order in all.filter(|order| graph(order).cycles.all_odd()).take(6) {
        let (_, rest) =
            crate::book::methods::greedy::descend(&super::items(&order), 14, &mut Random::new(0));
        assert_eq!(graph(&order).has_odd_parity(), Graph::of(rest).has_odd_parity());
    }
}
