//! Costs of other types than `u64`, and caps on them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rstest::rstest;
use state_space::{
    AStar, Bfs, Bidirectional, Budget, Dijkstra, Distances, Layers, Outcome, Path, Space, Stop,
    Verdict, astar, dijkstra, moves, weighted_moves,
};

use crate::graph::{FAR, Graph, graphs};

/// Tenths are not exact, so their sums are rounded.
fn tenths(cost: u64) -> f64 {
    if cost == FAR { f64::INFINITY } else { cost as f64 / 10.0 }
}

fn in_tenths(graph: &Graph) -> impl Space<f64, State = usize> {
    weighted_moves(|&node: &usize| graph.edges[node].iter().map(|&(to, cost)| (to, tenths(cost))))
        .with_goal(|node| graph.goals.contains(node))
        .with_bound(|&node| tenths(graph.bounds[node]))
}

fn is_near(found: f64, expected: f64) -> bool {
    found == expected || (found / expected - 1.0).abs() < 1e-13
}

fn check_capped(outcome: Outcome<Path<usize>>, optimum: u64, cap: u64) {
    match outcome.into_verdict() {
        Verdict::Optimal(path) => assert!(path.cost() == optimum && optimum <= cap),
        Verdict::Unsolvable(_) => assert_eq!(optimum, FAR),
        Verdict::Stopped { stop, lower_bound, .. } => {
            assert!(stop == Stop::Cost && cap < lower_bound && lower_bound <= optimum);
        }
    }
}

fn within(graph: &Graph, cap: u64) -> BTreeSet<(usize, u64)> {
    graph.distances().into_iter().enumerate().filter(|&(_, cost)| cost <= cap).collect()
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn floats_agree_with_whole_numbers(graph in graphs(), work in 0..60_u64) {
        let (space, optimum) = (in_tenths(&graph), tenths(graph.optimum()));
        let budget = Budget::unlimited().with_work(work);
        let budget = budget.with_progress(move |bound, _| assert!(bound as f64 <= optimum + 0.01));
        let blind = Dijkstra::new().search(&space, graph.starts(), &budget);
        for outcome in [blind, AStar::new().search(&space, graph.starts(), &budget)] {
            match outcome.verdict() {
                Verdict::Optimal(path) => prop_assert!(is_near(path.cost(), optimum)),
                Verdict::Unsolvable(_) => prop_assert_eq!(optimum, f64::INFINITY),
                &Verdict::Stopped { lower_bound, .. } => {
                    prop_assert!(lower_bound < optimum || is_near(lower_bound, optimum));
                }
            }
            if let Some(path) = outcome.best() {
                prop_assert!(is_near(path.cost(), tenths(graph.length(path.states()))));
            }
        }
        let found = Dijkstra::new().explore(&space, graph.starts(), &Budget::unlimited());
        for (node, cost) in graph.distances().into_iter().enumerate() {
            let distance = found.optimal().unwrap().distance(&node);
            prop_assert!(is_near(distance.unwrap_or(f64::INFINITY), tenths(cost)));
        }
    }

    #[test]
    fn floats_have_the_cheapest_paths_of_whole_numbers(graph in graphs()) {
        let (space, budget) = (in_tenths(&graph), &Budget::unlimited());
        let whole = AStar::new().search_all(&graph.space::<usize>(false), graph.starts(), budget);
        let all = AStar::new().search_all(&space, graph.starts(), budget);
        let least = Dijkstra::new().search(&space, graph.starts(), budget);
        prop_assert_eq!(all.optimal().map(|all| all.cost()), least.optimal().map(Path::cost));
        prop_assert_eq!(all.optimal().map(|all| all.count()), whole.optimal().map(|all| all.count()));
    }

    #[test]
    fn a_cap_hides_only_what_costs_more(graph in graphs(), cap in 0..14_u64, dense: bool) {
        let (steps, budget) = (graph.unweighted(), &Budget::unlimited());
        let (space, optimum) = (&graph.space(dense).with_cap(cap), graph.optimum());
        check_capped(AStar::new().search(space, graph.starts(), budget), optimum, cap);
        check_capped(Dijkstra::new().search(space, graph.starts(), budget), optimum, cap);
        let all = AStar::new().search_all(space, graph.starts(), budget);
        prop_assert_eq!(all.optimal().is_some(), optimum <= cap);
        let costs = Dijkstra::new().explore(space, graph.starts(), budget).into_optimal().unwrap();
        let found: BTreeSet<_> = costs.iter().map(|(&node, cost)| (node, cost)).collect();
        prop_assert_eq!(found, within(&graph, cap));

        let (cap, reversed, optimum) = (cap / 3, steps.reversed(), steps.optimum());
        let (space, backward) = (&space.unweighted().with_cap(cap), &reversed.space(dense));
        check_capped(Bfs::new().search(space, graph.starts(), budget), optimum, cap);
        let (starts, goals) = (graph.starts(), reversed.starts());
        check_capped(Bidirectional::new().search(space, starts, backward, goals, budget), optimum, cap);
        let layers = Bfs::new().explore(space, graph.starts(), budget).into_optimal().unwrap();
        let found: BTreeSet<_> = layers.distances().map(|(&node, cost)| (node, cost)).collect();
        prop_assert_eq!(found, within(&steps, cap));
    }
}

#[test]
fn a_cap_ends_the_exploring_of_an_endless_space() {
    fn near() -> (Layers<i32>, Distances<i32, f32>) {
        let line = weighted_moves(|&n: &i32| [(n - 1, 0.5), (n + 1, 0.5)]).with_cap(2.5);
        let budget = Budget::unlimited().with_work(11);
        let layers = Bfs::new().explore(&(&line).unweighted().with_cap(5), [0], &budget);
        let costs = Dijkstra::new().explore(&line, [0], &budget);
        (layers.into_optimal().unwrap(), costs.into_optimal().unwrap())
    }
    let (layers, costs) = near();
    assert_eq!((layers.distance(&5), layers.distance(&6)), (Some(5), None));
    assert_eq!((costs.distance(&-5), costs.distance(&6)), (Some(2.5), None));
}

#[test]
fn sums_that_differ_by_rounding_tie() {
    let lattice = weighted_moves(|&(x, y): &(u8, u8)| [((x + 1, y), 0.1), ((x, y + 1), 0.7)]);
    let lattice = lattice.with_goal(|&place| place == (10, 10));
    let all = AStar::new().search_all(&lattice, [(0, 0)], &Budget::unlimited());
    let all = all.optimal().unwrap();
    assert_eq!((all.count(), all.states().count()), (Some(184_756), 121));
}

#[test]
fn infinity_is_no_move_and_minus_zero_is_free() {
    let line = |&n: &u8| [(n + 1, if n < 2 { -0.0 } else { f64::INFINITY })];
    assert_eq!(astar(&0, line, |_| -1.0, |&n| n == 2), Some((vec![0, 1, 2], 0.0)));
    assert_eq!(dijkstra(&0, line, |&n| n == 3), None);
}

#[rstest]
#[should_panic = "it must be a number from 0 up"]
fn a_float_that_is_no_cost_is_refused(#[values(f64::NAN, -1e-300, f64::NEG_INFINITY)] cost: f64) {
    dijkstra(&0, |&n| [(n + 1, cost)], |&n| n == 3);
}

#[test]
#[should_panic = "a bound is NaN"]
fn a_bound_that_is_no_number_is_refused() {
    astar(&0, |&n| [(n + 1, 1.0)], |_| f64::NAN, |&n| n == 3);
}

#[test]
fn a_lower_bound_is_cut_down_to_its_type() {
    let line = weighted_moves(|&n: &u32| [(n + 1, 200_u8)]).with_goal(|&n| n == 9);
    let verdict =
        AStar::new().search(&line.with_cap(255), [0], &Budget::unlimited()).into_verdict();
    assert!(matches!(verdict, Verdict::Stopped { stop: Stop::Cost, lower_bound: 255, .. }));
}

#[test]
fn a_cap_that_cuts_nothing_off_leaves_a_proof() {
    let ring = moves(|&n: &u8| [(n + 1) % 3]).with_goal(|&n| n == 7).with_cap(3);
    let budget = &Budget::unlimited();
    for outcome in [Bfs::new().search(&ring, [0], budget), AStar::new().search(&ring, [0], budget)]
    {
        assert!(matches!(outcome.verdict(), Verdict::Unsolvable(_)));
    }
}

#[test]
#[should_panic = "breadth-first search needs moves that cost 1"]
fn breadth_first_search_refuses_weights_that_it_meets() {
    let edges = vec![vec![(1, 5)], vec![]];
    let graph = Graph { edges, starts: vec![0], goals: vec![1], bounds: Vec::new() };
    let _ = Bfs::<usize>::new().search(&graph.space(false), [0], &Budget::unlimited());
}

#[test]
fn a_cap_admits_a_sum_that_rounds_above_it() {
    let (line, budget) = (weighted_moves(|&n: &u32| [(n + 1, 0.1)]), &Budget::unlimited());
    let near = Dijkstra::new().explore(&(&line).with_cap(0.3), [0], budget).into_optimal().unwrap();
    assert_eq!((near.distance(&3), near.distance(&4)), (Some(0.1 + 0.1 + 0.1), None));

    for goal in 2..200 {
        let space = (&line).with_goal(|&n| n == goal);
        let space = space.with_bound(|&n| f64::from(goal.saturating_sub(n)) * 0.1);
        let cost = (0..goal).fold(0.0, |sum, _| sum + 0.1);
        let (capped, mut engine) = ((&space).with_cap(cost), AStar::new());
        assert_eq!(engine.search(&capped, [0], budget).optimal().map(Path::cost), Some(cost));
        assert_eq!(engine.search_all(&capped, [0], budget).optimal().unwrap().cost(), cost);
        let short = engine.search(&space.with_cap(cost - 1e-9), [0], budget);
        assert_eq!(short.stop(), Some(Stop::Cost));
    }
}

/// Goals are 3 and up. A way of 1,000,001 is met first, and ties with one of a million.
#[rstest]
#[case::at_the_goal(&[(0, 3, 1_000_001.0), (0, 1, 5e5), (1, 3, 5e5)], &[0, 1, 3])]
#[case::on_the_way(&[(0, 2, 1_000_001.0), (0, 1, 5e5), (1, 2, 5e5), (2, 3, 0.0)], &[0, 1, 2, 3])]
#[case::at_two_goals(&[(0, 3, 1_000_001.0), (0, 1, 5e5), (1, 4, 5e5)], &[0, 1, 4])]
fn of_sums_that_tie_the_least_is_reported(
    #[case] edges: &[(u8, u8, f32)],
    #[case] cheapest: &[u8],
    #[values(0.0, 5e5)] bound: f32,
) {
    let from = |&n: &u8| edges.iter().filter(move |edge| edge.0 == n).map(|edge| (edge.1, edge.2));
    let space = weighted_moves(from).with_goal(|&n| n >= 3);
    let space = space.with_bound(|&n| if n == 1 { bound } else { 0.0 });
    let all = AStar::new().search_all(&space, [0], &Budget::unlimited()).into_optimal().unwrap();
    assert_eq!((all.cost(), all.count()), (1e6, Some(2)));
    assert_eq!(all.iter().next().unwrap().states(), cheapest);
}
