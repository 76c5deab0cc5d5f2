//! The one-call searches, with closures as other crates' users write them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proptest::prelude::*;
use state_space::{astar, bfs, dijkstra, idastar};

use crate::graph::{FAR, Graph, graphs};

/// Checks a path from node 0, and returns its cost.
fn cost(graph: &Graph, found: Option<(Vec<usize>, u64)>) -> u64 {
    let Some((path, cost)) = found else { return FAR };
    assert!(path[0] == 0 && graph.goals.contains(&path[path.len() - 1]));
    assert_eq!(graph.length(&path), cost);
    cost
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn closures_may_keep_state(graph in graphs()) {
        let graph = Graph { starts: vec![0], ..graph };
        let (steps, is_goal) = (graph.unweighted(), |node: &usize| graph.goals.contains(node));

        let mut seen = HashSet::new();
        let unseen = |&node: &usize| -> Vec<_> {
            graph.edges[node].iter().map(|edge| edge.0).filter(|&to| seen.insert(to)).collect()
        };
        let path = bfs(&0, unseen, is_goal).map(|path| (path.clone(), path.len() as u64 - 1));
        prop_assert_eq!(cost(&steps, path), steps.optimum());

        let mut expanded = HashSet::new();
        let once = |&node: &usize| if expanded.insert(node) { graph.edges[node].clone() } else { vec![] };
        prop_assert_eq!(cost(&graph, dijkstra(&0, once, is_goal)), graph.optimum());

        let (mut cache, edges) = (HashMap::new(), |&node: &usize| graph.edges[node].clone());
        let bound = |&node: &usize| *cache.entry(node).or_insert(graph.bounds[node]);
        prop_assert_eq!(cost(&graph, astar(&0, edges, bound, is_goal)), graph.optimum());
    }

    #[test]
    fn idastar_ends_on_cycles(graph in graphs().prop_filter("small", |graph| graph.edges.len() < 10)) {
        let graph = Graph { starts: vec![0], ..graph };
        let edges = |&node: &usize| graph.edges[node].clone();
        let bound = |&node: &usize| if graph.bounds[node] == FAR { 0 } else { graph.bounds[node] };
        let found = idastar(&0, edges, bound, |node| graph.goals.contains(node));
        prop_assert_eq!(cost(&graph, found), graph.optimum());
    }
}

/// As under a weighted heuristic, every other key is below the start's.
#[test]
fn the_least_key_goes_first_under_a_bound_that_is_too_high() {
    let edges = [vec![(1, 1), (2, 50)], vec![(3, 1)], vec![(3, 1)], vec![]];
    let bound = |&node: &usize| if node == 0 { 100 } else { 0 };
    let found = astar(&0, |&node| edges[node].clone(), bound, |&node| node == 3);
    assert_eq!(found, Some((vec![0, 1, 3], 2)));
}

#[test]
fn a_state_that_owns_memory_is_not_cloned_to_be_expanded() {
    let next = |state: &Rc<u32>| {
        assert!(**state == 1 || Rc::strong_count(state) == 1);
        [**state + 1, **state * 2].map(Rc::new)
    };
    let expected = [1, 2, 4, 5, 10].map(Rc::new).to_vec();
    assert_eq!(bfs(&Rc::new(1), next, |n| **n == 10), Some(expected.clone()));
    let weighted = |state: &Rc<u32>| next(state).map(|to| (to, 1));
    assert_eq!(dijkstra(&Rc::new(1), weighted, |n| **n == 10), Some((expected, 4)));
}

#[test]
#[should_panic = "the cost of a move"]
fn a_negative_cost_is_refused() {
    dijkstra(&0, |&n| [(n + 1, -1)], |&n| n == 3);
}

#[test]
#[should_panic = "the cost of the path fits"]
fn a_sum_too_large_for_its_type_is_refused() {
    dijkstra(&0, |&n| [(n + 1, 100_u8)], |&n| n == 3);
}
