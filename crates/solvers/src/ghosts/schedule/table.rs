//! The schedule: every method that takes turns, when it applies, and when it starts.

use super::first_plan::FirstPlan;
use super::row::Start::{After, AtOnce, WithPlan};
use super::row::Threads::{All, Even, First, Helpers};
use super::row::{Row, boxed, row};
use crate::ghosts::Objective::{Makespan, SumOfCosts};
use crate::ghosts::Technique as T;
use crate::ghosts::bounds::bottlenecks::Bottlenecks;
use crate::ghosts::bounds::door::Separators;
use crate::ghosts::methods::branch_and_price::BranchAndPrice;
use crate::ghosts::methods::joint_costs::{self, JointCosts};
use crate::ghosts::methods::joint_search::{JOINT_AGENTS, JointSearch};
use crate::ghosts::methods::lacam::{Lacam, Reruns};
use crate::ghosts::methods::lns::Lns;
use crate::ghosts::methods::negotiation::{Convoys, NegotiationAtBound, NegotiationFromPlan};
use crate::ghosts::methods::prioritised::Prioritised;
use crate::ghosts::methods::sat::{Sat, SatCosts};
use crate::ghosts::model::Crowd;

/// Of two methods with equal claims to a turn, the earlier goes first.
#[rustfmt::skip]
pub(super) static SCHEDULE: &[Row] = &[
    row(T::JointSearch,         Makespan,   First,   few_agents, AtOnce,             |it| boxed(JointSearch::new(it.crowd))),
    row(T::Lacam,               Makespan,   All,     always,     After(priorities),  |it| boxed(Lacam::new(it.crowd, it.random, it.meter.budget())?)),
    row(T::Prioritised,         Makespan,   All,     on_grid,    After(negotiation), |it| boxed(Prioritised::new(it.crowd.on_grid().expect("it applies"), it.random, it.meter)?)),
    row(T::NegotiationFromPlan, Makespan,   All,     always,     After(negotiation), |it| boxed(NegotiationFromPlan::new(it.crowd, it.random))),
    row(T::NegotiationAtBound,  Makespan,   Even,    always,     After(a_full_pass), |it| boxed(NegotiationAtBound::new(it.crowd, it.random))),
    row(T::Reruns,              Makespan,   All,     in_maze,    WithPlan,           |it| boxed(Reruns::new(it.crowd, it.random))),
    row(T::Bottlenecks,         Makespan,   First,   always,     AtOnce,             |it| boxed(Bottlenecks::new(it.crowd, it.meter)?)),
    row(T::Separators,          Makespan,   First,   always,     After(easy_plans),  |it| boxed(Separators::new(it.crowd, it.random))),
    row(T::Convoys,             Makespan,   First,   two_way,    After(easy_plans),  |it| boxed(Convoys::new(it.crowd, it.random, it.bounds, it.meter)?)),
    row(T::Sat,                 Makespan,   First,   always,     After(easy_routes), |it| boxed(Sat::new(it.crowd))),
    row(T::Lacam,               SumOfCosts, All,     always,     AtOnce,             |it| boxed(Lacam::new(it.crowd, it.random, it.meter.budget())?)),
    row(T::Lns,                 SumOfCosts, Helpers, always,     WithPlan,           |it| boxed(Lns::new(it.crowd, it.random, it.bounds, it.meter)?)),
    row(T::JointSearch,         SumOfCosts, First,   few_cells,  AtOnce,             |it| boxed(JointCosts::new(it.crowd, it.meter)?)),
    row(T::BranchAndPrice,      SumOfCosts, All,     always,     AtOnce,             |it| boxed(BranchAndPrice::new(it.crowd, &it.commons.tree, it.meter)?)),
    row(T::Sat,                 SumOfCosts, First,   few_places, After(a_formula),   |it| boxed(SatCosts::new(it.crowd))),
    row(T::FirstPlan,           SumOfCosts, First,   always,     After(head_start),  |it| boxed(FirstPlan::new(SCHEDULE, it.crowd, it.commons))),
];

fn always(_: &Crowd) -> bool {
    true
}

fn on_grid(crowd: &Crowd) -> bool {
    crowd.lattice.is_some()
}

fn two_way(crowd: &Crowd) -> bool {
    crowd.graph.is_two_way()
}

/// With fewer agents, negotiation does better.
fn in_maze(crowd: &Crowd) -> bool {
    crowd.len() >= 64 && two_way(crowd) && crowd.graph.is_mostly_passages()
}

fn few_agents(crowd: &Crowd) -> bool {
    crowd.len() <= JOINT_AGENTS
}

fn few_cells(crowd: &Crowd) -> bool {
    crowd.graph.cell_count() <= joint_costs::MOST_CELLS
}

/// The pairs of an agent and a cell, for each of which a formula has a variable at most times.
fn places(crowd: &Crowd) -> u64 {
    (crowd.len() * crowd.graph.cell_count()) as u64
}

fn few_places(crowd: &Crowd) -> bool {
    places(crowd) <= 1 << 12
}

/// About the work that it takes to write a formula.
fn a_formula(crowd: &Crowd) -> u64 {
    512 * places(crowd)
}

/// On a small map it is fastest to negotiate the optimum at once, and on a large one to plan by
/// priority. The other way joins in once that has had time to succeed.
fn is_small(crowd: &Crowd) -> bool {
    crowd.graph.cell_count() * crowd.longest_journey() <= 1 << 19 && T::SmallMaps.is_on()
}

/// Enough work to route each agent so many times, from 3 ms up to `most`.
fn routing(crowd: &Crowd, times: u64, most: u64) -> u64 {
    let states = places(crowd) * crowd.longest_journey() as u64;
    (states / 512 * times).clamp(1 << 16, most)
}

/// The work in which an easy instance is settled. Until then, more threads and slower methods would
/// be wasted.
pub(super) fn head_start(crowd: &Crowd) -> u64 {
    routing(crowd, 4, 1 << 22)
}

/// What negotiation has to itself on a small map.
fn negotiation(crowd: &Crowd) -> u64 {
    if is_small(crowd) { crowd.slowness() * routing(crowd, 32, 3 << 19) } else { 0 }
}

/// What prioritised planning has to itself on a large map, if that may be enough. Its plans are
/// better than LaCAM's, but come later.
fn priorities(crowd: &Crowd) -> u64 {
    let is_enough = 4 * crowd.sum_of_journeys() as u64 <= head_start(crowd);
    if is_small(crowd) || crowd.takes_any_plan || !is_enough || !on_grid(crowd) {
        0
    } else {
        head_start(crowd)
    }
}

/// On a large map, the work in which prioritised planning gets through a crowd.
fn a_full_pass(crowd: &Crowd) -> u64 {
    let pass = 32 * crowd.sum_of_journeys() as u64;
    if is_small(crowd) || !on_grid(crowd) { 0 } else { pass.max(2 * head_start(crowd)) }
}

/// The work in which an easy instance is settled by negotiation, which is slower with no lattice.
fn easy_routes(crowd: &Crowd) -> u64 {
    crowd.slowness() * head_start(crowd)
}

/// The work in which a plan at the distance bound is found, if that is easy.
fn easy_plans(crowd: &Crowd) -> u64 {
    easy_routes(crowd).max(a_full_pass(crowd))
}
