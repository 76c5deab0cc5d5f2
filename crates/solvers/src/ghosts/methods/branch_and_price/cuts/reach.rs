//! Where two agents can be together, if each keeps to some cells at each time and they never
//! conflict. It is mutex propagation (Zhang, Li, Surynek, Kumar and Koenig, 2022), with the other
//! agent's cells as bits. It takes every edge as two-way, which only lets more pairs through. The
//! rules then read the same backwards, so it serves in both directions.

use smallvec::{SmallVec, smallvec};
use state_space::{Budget, BudgetedVec, Result};

use crate::ghosts::model::Graph;
use crate::ones;

/// The most cells in a layer.
const MOST_CELLS: usize = u64::BITS as usize;

/// The cells that an agent may be on at one time.
pub(super) type Layer = SmallVec<[u32; 16]>;

/// For each cell of one agent's layer, the cells that the other can then be on, as bits.
pub(super) type Partners = SmallVec<[u64; 16]>;

/// A cell's places in three layers, from 1, or 0 where it has none.
#[derive(Clone, Copy, Default)]
struct Places {
    other_now: u8,
    other_next: u8,
    own_next: u8,
}

pub(super) struct JointReach<'a> {
    graph: &'a Graph,
    /// For each cell. All are 0 between calls.
    places: BudgetedVec<Places>,
    /// The cells that it has looked at, for the caller to pay for.
    pub cells: usize,
}

impl<'a> JointReach<'a> {
    pub fn new(graph: &'a Graph, budget: &Budget) -> Result<Self> {
        let places = BudgetedVec::filled(budget, graph.cell_count(), Places::default())?;
        Ok(Self { graph, places, cells: 0 })
    }

    /// The partners at each time, if the agents may begin on any two cells of their first layers.
    pub fn through(&mut self, own: &[Layer], other: &[Layer]) -> Vec<Partners> {
        let mut all = Vec::with_capacity(own.len());
        all.push(apart(&own[0], &other[0]));
        for (own, other) in own.array_windows().zip(other.array_windows()) {
            let [own, other] = [own, other].map(|[now, next]| [&now[..], &next[..]]);
            all.push(self.step(own, other, &all[all.len() - 1]));
        }
        all
    }

    /// The partners a step later. Each agent has a layer for now and for then.
    pub fn step(&mut self, own: [&[u32]; 2], other: [&[u32]; 2], partners: &[u64]) -> Partners {
        let mut next: Partners = smallvec![0; own[1].len()];
        if partners.iter().all(|&beside| beside == 0) {
            return next;
        }
        let (graph, places) = (self.graph, &mut self.places[..]);
        self.cells += own[0].len() + other[0].len();
        mark(places, other[0], |it| &mut it.other_now);
        mark(places, other[1], |it| &mut it.other_next);
        mark(places, own[1], |it| &mut it.own_next);

        let sides = graph.either_way();
        let mut onwards = [0; MOST_CELLS];
        for (onwards, &cell) in onwards.iter_mut().zip(other[0]) {
            let place = |cell: u32| bit(places[cell as usize].other_next);
            *onwards = place(cell);
            sides.around(cell, |to| *onwards |= place(to));
        }
        let spread = |cells: u64| ones(cells).fold(0, |all, place| all | onwards[place]);
        let may_follow = graph.rules.allows_following();
        for (&from, &beside) in own[0].iter().zip(partners).filter(|&(_, &beside)| beside != 0) {
            let behind = bit(places[from as usize].other_next);
            let ahead = |to: u32| bit(places[to as usize].other_now) & beside;
            let mut adjacent = ahead(from);
            sides.around(from, |to| adjacent |= ahead(to));
            let distant = spread(beside & !adjacent);
            let mut go = |to: u32| {
                let (Places { own_next, other_next, .. }, ahead) = (places[to as usize], ahead(to));
                let Some(place) = usize::from(own_next).checked_sub(1) else { return };
                let ways = distant | spread(adjacent & !ahead);
                let ways = if may_follow { ways | spread(ahead) & !behind } else { ways & !behind };
                next[place] |= ways & !bit(other_next);
            };
            sides.around(from, &mut go);
            go(from);
        }
        for layer in [other[0], other[1], own[1]] {
            layer.iter().for_each(|&cell| places[cell as usize] = Places::default());
        }
        next
    }

    /// Adds to `layer` the cells within a step of `from` that are `wanted`, as far as there is room.
    pub fn widen(&mut self, layer: &mut Layer, from: &[u32], wanted: impl Fn(u32) -> bool) {
        let places = &mut self.places[..];
        self.cells += from.len();
        mark(places, layer, |it| &mut it.own_next);
        for &from in from {
            let mut add = |to: u32| {
                if places[to as usize].own_next == 0 && layer.len() < MOST_CELLS && wanted(to) {
                    places[to as usize].own_next = 1;
                    layer.push(to);
                }
            };
            self.graph.either_way().around(from, &mut add);
            add(from);
        }
        layer.iter().for_each(|&cell| places[cell as usize] = Places::default());
    }

    /// Those of `cells` that are within a step of `others`, as bits.
    pub fn beside(&mut self, cells: &[u32], others: &[u32]) -> u64 {
        let places = &mut self.places[..];
        mark(places, cells, |it| &mut it.own_next);
        let place = |cell: u32| bit(places[cell as usize].own_next);
        let around = |&cell: &u32| {
            let mut all = place(cell);
            self.graph.either_way().around(cell, |to| all |= place(to));
            all
        };
        let found = others.iter().map(around).fold(0, |all, some| all | some);
        cells.iter().for_each(|&cell| places[cell as usize] = Places::default());
        found
    }
}

/// The partners where nothing came before.
pub(super) fn apart(own: &[u32], other: &[u32]) -> Partners {
    let differing =
        |cell: &u32| other.iter().rev().fold(0, |all, it| all << 1 | u64::from(it != cell));
    own.iter().map(differing).collect()
}

fn mark(places: &mut [Places], layer: &[u32], field: impl Fn(&mut Places) -> &mut u8) {
    layer.iter().zip(1..).for_each(|(&cell, place)| *field(&mut places[cell as usize]) = place);
}

fn bit(place: u8) -> u64 {
    (1u128 << place >> 1) as u64
}
