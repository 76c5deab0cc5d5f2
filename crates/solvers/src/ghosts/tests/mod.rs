mod bottlenecks;
mod fixtures;
mod formats;
mod generated;
pub(super) mod oracle;
mod rules;
pub(super) mod small;
mod strategy;
mod sum_of_costs;
mod verifier;

pub(super) use fixtures::{scattered, small_instances, tree_maze, with_crowd};
