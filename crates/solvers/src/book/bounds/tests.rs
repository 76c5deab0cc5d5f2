//! Each bound alone: it is never above the distance, and sometimes above the cycle bound.

use rstest::rstest;
use state_space::Budget;

use super::descents::Descents;
use super::strands::{Strands, strand_slack};
use crate::Random;
use crate::book::bounds::{has_odd_parity, pockets};
use crate::book::model::CycleGraph;
use crate::book::search::{Context, exact};
use crate::book::tests::{graph, oracle, orders, signed, with_search};
use crate::testing::scale;

type Bound = fn(&CycleGraph, &mut Context<'_, '_>) -> u32;

const DESCENTS: Bound = |graph, _| Descents::of(graph).bound();
const PARITY: Bound = |graph, _| graph.cycles.bound() + u32::from(has_odd_parity(graph));
const HURDLES: Bound = |graph, context| {
    graph.cycles.bound()
        + exact::known_hurdles(context, graph, crate::book::Technique::RootHurdles)
            .unwrap()
            .len()
            .div_ceil(2) as u32
};
const POCKETS: Bound = |graph, context| {
    let loose = exact::loose_pockets(
        context,
        graph,
        &pockets(graph, &Budget::unlimited()).unwrap(),
        u64::MAX / 2,
    );
    graph.cycles.bound() + loose.div_ceil(2) as u32
};

const BOUNDS: [Bound; 4] = [DESCENTS, PARITY, HURDLES, POCKETS];

#[test]
fn no_small_order_is_below_a_bound() {
    let mut raised = [false; BOUNDS.len()];
    with_search(|context| {
        for (order, distance) in oracle::small_orders() {
            let graph = graph(&order);
            assert_eq!(graph.cycles.bound(), oracle::cycle_bound(&order), "{order:?}");
            for (bound, raised) in BOUNDS.iter().zip(&mut raised) {
                let bound = bound(&graph, context);
                assert!(bound <= distance, "{order:?}");
                *raised |= bound > graph.cycles.bound();
            }
        }
    });
    assert_eq!(raised, [true; BOUNDS.len()]);
}

/// Holds the bounds and the search against the oracle, and counts the orders that need slack 2.
fn check_composed(cases: usize, pieces: usize) -> usize {
    let random = &mut Random::new(4);
    let needs_two = |_: &usize| {
        let order = orders::composed(random, pieces);
        let graph = graph(&order);
        let distance = with_search(|context| exact::distance(context, &graph).unwrap());
        assert_eq!(crate::book::tests::distance(&order), distance, "{order:?}");
        assert!(!oracle::sorts_within(&order, distance - 1), "{order:?}");
        for bound in BOUNDS {
            assert!(with_search(|context| bound(&graph, context)) <= distance, "{order:?}");
        }
        distance >= graph.cycles.bound() + 2
    };
    (0..cases).filter(needs_two).count()
}

#[test]
fn no_composed_order_is_below_a_bound() {
    let sizes = [(150, 2), (scale(20, 1000), 3), (scale(0, 30), 4)];
    assert!(sizes.map(|(cases, pieces)| check_composed(cases, pieces)).iter().sum::<usize>() > 0);
}

#[test]
fn each_two_loose_stretches_cost_a_move() {
    for count in 1..=7_u32 {
        let order: Vec<u32> =
            (0..count).flat_map(|at| [4, 3, 2, 1, 5].map(|item| 5 * at + item)).collect();
        let expected = 2 * count + count.div_ceil(2);
        for bound in [HURDLES, POCKETS] {
            assert_eq!(with_search(|context| bound(&graph(&order), context)), expected);
        }
        assert_eq!(crate::book::tests::distance(&order), expected);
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
        assert_eq!(has_odd_parity(&graph(&order)), (0..1024).map(form).sum::<u32>() > 512);
    }
}

/// Sizes on either side of each width of the bit sets.
#[rstest]
fn two_moves_keep_the_parity(#[values(63, 65, 255, 259, 1030)] count: u32) {
    let random = &mut Random::new(6);
    let all = std::iter::repeat_with(|| orders::shuffled(random, count));
    for order in all.filter(|order| graph(order).cycles.all_odd()).take(6) {
        let (_, rest) = crate::book::methods::transpositions::greedy::descend(
            &crate::book::tests::items(&order),
            14,
            &mut Random::new(0),
        );
        assert_eq!(has_odd_parity(&graph(&order)), has_odd_parity(&CycleGraph::of(rest)));
    }
}

/// Each case of the strand bound, against the shortest solution with just so many reversals.
#[test]
fn no_number_of_reversals_is_ruled_out_that_sorts() {
    let mut beyond_the_room = [[false; 3]; 2];
    for (order, lengths) in signed::oracle::by_reversals(scale(6, 8)) {
        let graph = signed::graph(&order);
        let [none, one, two, many] = lengths.map(|length| u32::from(length) - graph.cycles.bound());
        let needs = [none.min(one), two, many];
        assert!(needs.iter().all(|&need| strand_slack(&graph) <= need), "{order:?}");
        // Gluing may drop a reversal from a solution.
        if graph.len() <= order.len() {
            continue;
        }
        let strands = Strands::<1>::of(&graph);
        let cases = [Strands::allows_fewer, Strands::allows_two, Strands::allows_many];
        for (slack, case) in
            [0, 1].into_iter().flat_map(|slack| [0, 1, 2].map(|case| (slack, case)))
        {
            let is_allowed = cases[case](&strands, slack);
            assert!(is_allowed || needs[case] > slack, "{order:?}: case {case}, slack {slack}");
            let has_room = graph.cycles.even + 2 * slack as usize > case;
            beyond_the_room[slack as usize][case] |= has_room && !is_allowed;
        }
    }
    // Three even cycles, with the strands in one of them, take more than six items.
    assert_eq!(beyond_the_room, [[true, true, scale(false, true)], [true, true, false]]);
}

/// Long orders reach the wider bit sets and the longest cycles that have their chords drawn.
#[rstest]
fn the_moves_that_made_an_order_are_not_ruled_out(#[values(12, 40, 70, 300)] count: usize) {
    let random = &mut Random::new(7);
    let mut are_tight = 0;
    for _ in 0..scale(150, 5000) {
        let moves = 1 + random.below(count / 3);
        let reversals = [random.below(moves), random.below(moves), random.below(2 * moves)];
        let mut order = Vec::from_iter(1..=count as i32);
        for turn in 0..moves {
            let mut cuts = vec![0; if reversals.contains(&turn) { 2 } else { 3 }];
            cuts.fill_with(|| random.below(count + 1));
            cuts.sort_unstable();
            order = signed::oracle::moved(&order, &cuts);
        }
        let graph = signed::graph(&order);
        let slack = moves as u32 - graph.cycles.bound();
        assert!(strand_slack(&graph) <= slack, "{order:?}");
        are_tight += usize::from(slack == 0);
    }
    assert!(are_tight > 20);
}
