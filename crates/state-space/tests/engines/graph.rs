//! Random graphs, and their distances by Bellman and Ford's relaxation.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use proptest::collection::vec;
use proptest::prelude::*;
use state_space::{Path, Space};

pub const FAR: u64 = u64::MAX;

/// A node as a state. Small ones, large ones and those that own memory are hashed in different ways.
pub trait Name: Clone + Eq + Hash + Debug {
    fn of(node: usize) -> Self;
    fn node(&self) -> usize;
}

impl Name for usize {
    fn of(node: usize) -> Self {
        node
    }

    fn node(&self) -> usize {
        *self
    }
}

impl Name for [usize; 2] {
    fn of(node: usize) -> Self {
        [node, 0]
    }

    fn node(&self) -> usize {
        self[0]
    }
}

impl Name for Box<usize> {
    fn of(node: usize) -> Self {
        Self::new(node)
    }

    fn node(&self) -> usize {
        **self
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// For each node, where its edges lead and what they cost.
    pub edges: Vec<Vec<(usize, u64)>>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    /// Admissible, and seldom consistent.
    pub bounds: Vec<u64>,
}

/// Graphs with loops, parallel edges, free edges, and costs too large for a bucket.
pub fn graphs() -> impl Strategy<Value = Graph> {
    prop_oneof![1..12_usize, 12..150_usize].prop_flat_map(|nodes| {
        let cost =
            prop_oneof![2 => Just(0), 8 => 1..9_u64, 1 => 1..40_000_u64, 1 => 0..1_u64 << 40];
        let edges = vec(vec((0..nodes, cost), 0..5), nodes);
        let (ends, shares) = (vec(0..nodes, 0..4), vec(0..=4_u64, nodes));
        (edges, ends.clone(), ends, shares).prop_map(|(edges, starts, goals, shares)| {
            let mut graph = Graph { edges, starts, goals, bounds: Vec::new() };
            let exact = graph.reversed().distances();
            let bound = |(cost, share)| if share == 4 { cost } else { cost / 3 * share };
            graph.bounds = exact.into_iter().zip(shares).map(bound).collect();
            graph
        })
    })
}

impl Graph {
    pub fn reversed(&self) -> Self {
        let mut edges = vec![Vec::new(); self.edges.len()];
        for (from, out) in self.edges.iter().enumerate() {
            out.iter().for_each(|&(to, cost)| edges[to].push((from, cost)));
        }
        Self { edges, starts: self.goals.clone(), goals: self.starts.clone(), bounds: Vec::new() }
    }

    pub fn unweighted(&self) -> Self {
        let mut graph = self.clone();
        graph.edges.iter_mut().flatten().for_each(|edge| edge.1 = 1);
        graph
    }

    pub fn distances(&self) -> Vec<u64> {
        let mut distances = vec![FAR; self.edges.len()];
        self.starts.iter().for_each(|&start| distances[start] = 0);
        let mut before = Vec::new();
        while before != distances {
            before = distances.clone();
            for (from, out) in self.edges.iter().enumerate() {
                for &(to, cost) in out {
                    distances[to] = distances[to].min(before[from].saturating_add(cost));
                }
            }
        }
        distances
    }

    pub fn optimum(&self) -> u64 {
        let distances = self.distances();
        self.goals.iter().map(|&goal| distances[goal]).min().unwrap_or(FAR)
    }

    /// What the moves between `nodes` cost.
    pub fn length(&self, nodes: &[usize]) -> u64 {
        let cheapest = |step: &[usize]| {
            let parallel = self.edges[step[0]].iter().filter(|edge| edge.0 == step[1]);
            parallel.map(|edge| edge.1).min().expect("each move is an edge")
        };
        nodes.windows(2).map(cheapest).sum()
    }

    /// Checks that `path` leaves a start by real edges at its stated cost, and returns its end.
    pub fn replay<S: Name>(&self, path: &Path<S>) -> usize {
        let nodes: Vec<_> = path.states().iter().map(S::node).collect();
        assert!(self.starts.contains(&nodes[0]));
        assert_eq!(self.length(&nodes), path.cost());
        nodes[nodes.len() - 1]
    }

    pub fn starts<S: Name>(&self) -> impl Iterator<Item = S> {
        self.starts.iter().map(|&start| S::of(start))
    }

    pub fn space<S: Name>(&self, dense: bool) -> impl Space<State = S> {
        Named { graph: self, dense, name: PhantomData }
    }
}

struct Named<'g, S> {
    graph: &'g Graph,
    dense: bool,
    name: PhantomData<S>,
}

impl<S: Name> Space for Named<'_, S> {
    type State = S;

    fn successors(&self, state: &S, mut visit: impl FnMut(S, u64)) {
        self.graph.edges[state.node()].iter().for_each(|&(to, cost)| visit(S::of(to), cost));
    }

    fn is_goal(&self, state: &S) -> bool {
        self.graph.goals.contains(&state.node())
    }

    fn bound(&self, state: &S) -> u64 {
        self.graph.bounds[state.node()]
    }

    /// Ranks far apart, so that a table is reset state by state as well as all at once, and that
    /// the larger ones are made only in the middle of a search.
    fn ranking(&self) -> Option<(usize, impl Fn(&S) -> usize)> {
        let spacing = if self.graph.edges.len() % 8 == 0 { 2001 } else { 41 };
        self.dense
            .then_some((self.graph.edges.len() * spacing, move |state: &S| state.node() * spacing))
    }
}
