//! Every engine on random graphs: hashed and dense, reused, and stopped at any point.

use proptest::collection::vec;
use proptest::prelude::*;
use state_space::{
    AStar, Bfs, Bidirectional, Budget, Counters, Dijkstra, Outcome, Path, Space, Verdict,
};

use crate::graph::{FAR, Graph, Name, graphs};

/// The limits on steps and on bytes.
type Limits = (u64, usize);

/// A few searches in a row, for the same engines.
fn searches() -> impl Strategy<Value = Vec<(Graph, bool, Option<Limits>)>> {
    let limits = prop_oneof![(0..40_u64, Just(usize::MAX)), (Just(u64::MAX), 0..30_000_usize)];
    vec((graphs(), any::<bool>(), proptest::option::of(limits)), 4)
}

/// A budget that checks each bound reported to it.
fn budget(limits: Option<Limits>, optimum: u64) -> Budget {
    let budget = Budget::unlimited().with_progress(move |bound, _| assert!(bound <= optimum));
    limits
        .into_iter()
        .fold(budget, |budget, (work, bytes)| budget.with_work(work).with_memory(bytes))
}

fn check_path<S: Name>(
    graph: &Graph,
    limits: Option<Limits>,
    search: impl FnOnce(&Budget) -> Outcome<Path<S>>,
) {
    let optimum = graph.optimum();
    let budget = budget(limits, optimum);
    let outcome = search(&budget);
    let (work, bytes) = limits.unwrap_or((u64::MAX, usize::MAX));
    assert!(outcome.counters().expanded <= work);
    assert_eq!(budget.memory_left(), bytes);
    match outcome.verdict() {
        Verdict::Optimal(path) => {
            assert!(graph.goals.contains(&graph.replay(path)));
            assert_eq!(path.cost(), optimum);
        }
        Verdict::Unsolvable(_) => assert_eq!(optimum, FAR),
        Verdict::Stopped { lower_bound, best, .. } => {
            assert!(limits.is_some() && *lower_bound <= optimum);
            best.iter().for_each(|path| _ = graph.replay(path));
        }
    }
}

/// Checks that `found` has each state that is nearer than `whole_below` once, at its distance.
fn check_distances<'s, S: Name + 's>(
    graph: &Graph,
    found: impl Iterator<Item = (&'s S, u64)>,
    whole_below: u64,
) {
    let mut expected = graph.distances();
    for (state, distance) in found {
        assert_eq!(std::mem::replace(&mut expected[state.node()], FAR), distance);
    }
    assert!(expected.iter().all(|&left_out| left_out >= whole_below));
}

/// Checks that exactly the `listed` states can be looked up, each with a path of its distance.
fn check_lookups<'s, S: Name + 's>(
    graph: &Graph,
    listed: impl Iterator<Item = (&'s S, u64)>,
    look_up: impl Fn(&S) -> Option<(u64, Path<S>)>,
) {
    let mut expected = vec![None; graph.edges.len()];
    listed.for_each(|(state, cost)| expected[state.node()] = Some((cost, cost, state.node())));
    for (node, expected) in expected.into_iter().enumerate() {
        let found = look_up(&S::of(node));
        assert_eq!(found.map(|(cost, path)| (cost, path.cost(), graph.replay(&path))), expected);
    }
}

fn reached<S, R>(outcome: &Outcome<S, R>) -> u64 {
    match *outcome.verdict() {
        Verdict::Stopped { lower_bound, .. } => lower_bound,
        Verdict::Optimal(_) | Verdict::Unsolvable(_) => FAR,
    }
}

fn check_engines<S: Name>(searches: &[(Graph, bool, Option<Limits>)]) {
    let (mut bfs, mut both_ways) = (Bfs::<S>::new(), Bidirectional::new());
    let (mut dijkstra, mut astar) = (Dijkstra::new(), AStar::new());
    for &(ref graph, dense, limits) in searches {
        let (space, steps, reversed) = (graph.space(dense), graph.unweighted(), graph.reversed());
        let counted = (&space).unweighted();
        check_path(&steps, limits, |budget| bfs.search(&counted, graph.starts(), budget));
        check_path(&steps, limits, |budget| {
            let backward = reversed.space(dense).unweighted();
            both_ways.search(&counted, graph.starts(), &backward, reversed.starts(), budget)
        });
        check_path(graph, limits, |budget| dijkstra.search(&space, graph.starts(), budget));
        check_path(graph, limits, |budget| astar.search(&space, graph.starts(), budget));

        let layers = bfs.explore(&counted, graph.starts(), &budget(limits, FAR));
        check_distances(&steps, layers.best().unwrap().distances(), reached(&layers));
        let found = layers.best().unwrap();
        check_lookups(&steps, found.distances(), |state| {
            found.distance(state).zip(found.path(state))
        });
        let costs = dijkstra.explore(&space, graph.starts(), &budget(limits, FAR));
        check_distances(graph, costs.best().unwrap().iter(), reached(&costs));
        let found = costs.best().unwrap();
        check_lookups(graph, found.iter(), |state| found.distance(state).zip(found.path(state)));
        assert!(limits.is_some() || (layers.stop(), costs.stop()) == (None, None));
    }
}

/// Across a 40×40 grid. If it `is_rough`, a few squares cost more or have a bound of 0.
fn grid(walls: &[u8], is_rough: bool) -> Graph {
    let distance = |a: usize, b: usize| (a % 40).abs_diff(b % 40) + (a / 40).abs_diff(b / 40);
    let is_odd = |square: usize, kind| is_rough && walls[square] == kind && square % 7 == 0;
    let edges = |from: usize| {
        let sides = [from.wrapping_sub(40), from.wrapping_sub(1), from + 1, from + 40].into_iter();
        let open = sides.filter(|&to| to < 1600 && distance(from, to) == 1 && walls[to] > 5);
        open.map(|to| (to, if is_odd(to, 6) { 4 } else { 1 })).collect()
    };
    let bound = |square| if is_odd(square, 7) { 0 } else { distance(square, 1558) as u64 };
    let (edges, bounds) = ((0..1600).map(edges).collect(), (0..1600).map(bound).collect());
    Graph { edges, starts: vec![123], goals: vec![1558], bounds }
}

fn summary<S: Name>(outcome: &Outcome<Path<S>>) -> (Option<Vec<usize>>, u64, Counters) {
    let nodes = outcome.best().map(|path| path.states().iter().map(S::node).collect());
    (nodes, reached(outcome), outcome.counters())
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_engine_agrees_with_relaxation(searches in searches()) {
        check_engines::<usize>(&searches);
        check_engines::<[usize; 2]>(&searches);
        check_engines::<Box<usize>>(&searches);
    }

    #[test]
    fn known_bounds_are_honoured(graph in graphs(), low in 0..30_u64, width in 1..30_u64) {
        let (space, costs) = (graph.space::<usize>(false), low..low + width);
        let outcome =
            AStar::new().search_within(&space, graph.starts(), costs.clone(), &Budget::unlimited());
        prop_assert_eq!(outcome.optimal().is_some(), graph.optimum() < costs.end);
        if let Some(path) = outcome.optimal() {
            prop_assert!(graph.goals.contains(&graph.replay(path)));
            prop_assert!(path.cost() <= graph.optimum().max(low));
        }
    }

    /// A state that owns memory never takes the fast loop for grids, so it is the oracle for that.
    #[test]
    fn the_loop_for_grids_changes_no_result(
        walls in vec(0..24_u8, 40 * 40),
        work in prop_oneof![0..900_u64, Just(u64::MAX)],
        dense: bool,
        is_rough: bool,
    ) {
        let graph = grid(&walls, is_rough);
        let budget = Budget::unlimited().with_work(work);
        let found = AStar::<usize>::new().search(&graph.space(dense), graph.starts(), &budget);
        let plain = AStar::<Box<usize>>::new().search(&graph.space(dense), graph.starts(), &budget);
        prop_assert_eq!(summary(&found), summary(&plain));
        check_path(&graph, Some((work, usize::MAX)), |_| found);
    }

    #[test]
    fn a_ranking_changes_no_result(graph in graphs()) {
        let results = |dense| {
            let (space, budget) = (graph.space::<usize>(dense), Budget::unlimited());
            let bfs = Bfs::new().search(&(&space).unweighted(), graph.starts(), &budget);
            (bfs, AStar::new().search(&space, graph.starts(), &budget))
        };
        prop_assert_eq!(results(true), results(false));
    }
}
