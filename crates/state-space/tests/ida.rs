//! IDA* against Bellman and Ford's relaxation, and under each limit.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use state_space::{Budget, Cancel, Exhausted, Puzzle, Stop, Verdict, ida, ida_within};

const NODES: usize = 7;
const NONE: u64 = u64::MAX;

/// From, to and cost.
type Edge = (usize, usize, u64);

/// A walk on a graph whose goal is node 0.
#[derive(Clone, Debug)]
struct Walk {
    edges: Vec<Edge>,
    bounds: Vec<u64>,
    at: usize,
    /// Whether edges that cost more than the allowance are left out.
    lazy: bool,
}

impl Walk {
    fn edges_from_here(&self) -> impl Iterator<Item = Edge> {
        self.edges.iter().copied().filter(|edge| edge.0 == self.at)
    }
}

impl Puzzle for Walk {
    type Move = Edge;
    type Moves = Vec<Edge>;

    fn is_goal(&self) -> bool {
        self.at == 0
    }

    fn bound(&self) -> u64 {
        self.bounds[self.at]
    }

    fn moves(&mut self, last: Option<&Edge>, allowance: u64) -> Vec<Edge> {
        assert!(last.is_none_or(|edge| edge.1 == self.at));
        self.edges_from_here().filter(|edge| !self.lazy || edge.2 <= allowance).collect()
    }

    fn next_move(&mut self, moves: &mut Vec<Edge>) -> Option<Edge> {
        moves.pop()
    }

    fn apply(&mut self, &(from, to, cost): &Edge) -> u64 {
        assert_eq!(std::mem::replace(&mut self.at, to), from);
        cost
    }

    fn undo(&mut self, &(from, to, _): &Edge) {
        assert_eq!(std::mem::replace(&mut self.at, from), to);
    }

    fn finish(&mut self, allowance: u64) -> Result<u64, Stop> {
        let costs = self.edges_from_here().map(|edge| edge.2);
        Ok(costs.filter(|&cost| self.lazy && cost > allowance).min().unwrap_or(NONE))
    }
}

fn distances(edges: &[Edge]) -> [u64; NODES] {
    let mut distance = [NONE; NODES];
    distance[0] = 0;
    for &(from, to, cost) in (0..NODES).flat_map(|_| edges) {
        distance[from] = distance[from].min(distance[to].saturating_add(cost));
    }
    distance
}

/// Each node's bound is its own random share of the truth: admissible, and seldom consistent.
/// Edges that cost nothing lead only downwards, so they form no circle.
fn walks(circles: bool) -> impl Strategy<Value = Walk> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, 0..4_u64), 0..16);
    (edges, any::<[u8; NODES]>(), 0..NODES, any::<bool>()).prop_map(
        move |(mut edges, shares, at, lazy)| {
            edges.retain(|&(from, to, cost)| to < from || (circles && cost > 1));
            let bound = |(distance, share): (u64, u8)| match (distance, share) {
                (NONE, 200..) => NONE,
                _ => u64::from(share) % (distance.min(20) + 1),
            };
            let bounds = distances(&edges).into_iter().zip(shares).map(bound).collect();
            Walk { edges, bounds, at, lazy }
        },
    )
}

fn check(mut walk: Walk, cutoff: u64, budget: &Budget) {
    let start = walk.at;
    let distance = distances(&walk.edges)[start];
    let outcome = ida_within(&mut walk, 0..cutoff, budget);
    assert_eq!(walk.at, start);
    match outcome.into_verdict() {
        Verdict::Optimal(plan) => {
            assert_eq!(plan.moves().iter().map(|edge| walk.apply(edge)).sum::<u64>(), distance);
            assert_eq!((walk.at, plan.cost()), (0, distance));
        }
        Verdict::Unsolvable(Exhausted) => assert_eq!(distance, NONE),
        Verdict::Stopped { stop, lower_bound, .. } => {
            assert!(stop == Stop::Work || (stop == Stop::Cost && lower_bound >= cutoff));
            assert!(lower_bound <= distance);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn settles_any_graph_without_circles(walk in walks(false)) {
        check(walk, NONE, &Budget::unlimited());
    }

    #[test]
    fn settles_any_graph_given_a_cutoff(walk in walks(true), cutoff in 0..=3 * NODES as u64) {
        check(walk, cutoff, &Budget::unlimited());
    }

    #[test]
    fn a_stopped_search_has_a_true_bound(walk in walks(true), work in 0..30_u64) {
        check(walk, NONE, &Budget::unlimited().with_work(work));
    }
}

/// Counts down to zero, which it misses from an odd start.
struct Countdown(i64);

impl Puzzle for Countdown {
    type Move = i64;
    type Moves = Option<i64>;

    fn is_goal(&self) -> bool {
        self.0 == 0
    }

    fn moves(&mut self, _: Option<&i64>, _: u64) -> Option<i64> {
        Some(2)
    }

    fn next_move(&mut self, moves: &mut Option<i64>) -> Option<i64> {
        moves.take()
    }

    fn apply(&mut self, step: &i64) -> u64 {
        self.0 -= step;
        0
    }

    fn undo(&mut self, step: &i64) {
        self.0 += step;
    }
}

#[test]
fn goes_deep_on_a_small_stack() {
    let search = || ida(&mut Countdown(100_000), &Budget::unlimited());
    let outcome = std::thread::Builder::new().stack_size(64 << 10).spawn(search).unwrap();
    assert_eq!(outcome.join().unwrap().optimal().unwrap().moves().len(), 50_000);
}

fn raised() -> Cancel {
    let cancel = Cancel::new();
    cancel.raise();
    cancel
}

#[rstest]
#[case(Budget::unlimited().with_work(1000), Stop::Work)]
#[case(Budget::unlimited().with_memory(1 << 16), Stop::Memory)]
#[case(Budget::unlimited().with_time(Duration::ZERO), Stop::Time)]
#[case(Budget::unlimited().with_cancel(&raised()), Stop::Cancelled)]
fn an_endless_search_keeps_to_its_limit(#[case] budget: Budget, #[case] stop: Stop) {
    let mut countdown = Countdown(7);
    assert_eq!(ida(&mut countdown, &budget).stop(), Some(stop));
    assert_eq!(countdown.0, 7);
}
