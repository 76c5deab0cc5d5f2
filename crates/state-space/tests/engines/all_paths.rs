//! Every cheapest path, against a listing of all paths.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use state_space::{AStar, Budget, Space, Stop, moves};

use crate::graph::{FAR, Graph};

/// Small graphs with many ties, and bounds that are admissible but seldom consistent.
fn graphs(least_cost: u64) -> impl Strategy<Value = Graph> {
    let edges = vec(vec((0..8_usize, least_cost..3), 1..6), 8);
    (edges, vec(0..3_usize, 1..3), vec(5..8_usize, 1..3), vec(any::<bool>(), 8)).prop_map(
        |(edges, starts, goals, exact)| {
            let mut graph = Graph { edges, starts, goals, bounds: Vec::new() };
            let bounds = graph.reversed().distances().into_iter().zip(exact);
            graph.bounds = bounds.map(|(cost, exact)| if exact { cost } else { 0 }).collect();
            graph
        },
    )
}

/// The paths of the least cost that repeat no state, and end at their first goal.
fn listed(graph: &Graph) -> BTreeSet<Vec<usize>> {
    let (optimum, mut found) = (graph.optimum(), BTreeSet::new());
    let mut open: Vec<_> = graph.starts.iter().map(|&start| (vec![start], 0)).collect();
    while let Some((path, cost)) = open.pop() {
        let last = path[path.len() - 1];
        if graph.goals.contains(&last) {
            found.extend((cost == optimum).then_some(path));
            continue;
        }
        for &(to, step) in &graph.edges[last] {
            if !path.contains(&to) && cost + step <= optimum {
                open.push(([&path[..], &[to]].concat(), cost + step));
            }
        }
    }
    found
}

/// The nodes whose distances from a start and to a first goal add up to the optimum.
fn passed(graph: &Graph) -> Vec<usize> {
    let mut graph = graph.clone();
    graph.goals.iter().for_each(|&goal| graph.edges[goal].clear());
    let (ahead, behind) = (graph.distances(), graph.reversed().distances());
    let is_passed = |&node: &usize| ahead[node].checked_add(behind[node]) == Some(graph.optimum());
    (0..ahead.len()).filter(|_| graph.optimum() < FAR).filter(is_passed).collect()
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn all_paths_are_listed_once((least_cost, graph) in (0..2_u64).prop_flat_map(|least| (Just(least), graphs(least))), dense: bool) {
        let (mut astar, expected) = (AStar::new(), listed(&graph));
        let outcome = astar.search_all(&graph.space::<usize>(dense), graph.starts(), &Budget::unlimited());
        let paths = outcome.optimal();
        let mut found: Vec<_> = paths.iter().flat_map(|paths| paths.iter()).map(|path| path.into_states()).collect();
        found.sort();
        prop_assert_eq!(&found, &Vec::from_iter(expected));
        let mut states: Vec<_> = paths.iter().flat_map(|paths| paths.states()).copied().collect();
        states.sort();
        prop_assert_eq!(states, passed(&graph));
        let count = paths.map_or(Some(0), |paths| paths.count());
        prop_assert!(count == Some(found.len() as u128) || (count, least_cost) == (None, 0));
    }
}

#[test]
fn a_count_too_large_or_unfinished_is_not_given() {
    let lattice =
        moves(|&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)]).with_goal(|&p| p == (70, 70));
    let (mut astar, hurried) = (AStar::new(), Budget::unlimited().with_work(100));
    let outcome = astar.search_all(&lattice, [(0, 0)], &Budget::unlimited());
    assert_eq!(outcome.optimal().map(|paths| (paths.cost(), paths.count())), Some((140, None)));
    assert_eq!(astar.search_all(&lattice, [(0, 0)], &hurried).stop(), Some(Stop::Work));
}
