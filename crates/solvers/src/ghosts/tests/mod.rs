mod bottlenecks;
mod conflicts;
mod fixtures;
mod formats;
mod generated;
pub(super) mod oracle;
mod polish;
pub(super) mod roadmaps;
mod rules;
pub(super) mod small;
mod strategy;
mod sum_of_costs;
mod verifier;

pub(super) use fixtures::{
    for_each_crowd, for_each_crowd_of, for_each_plan, is_refuted, scattered, small_instances,
    tree_maze, verify, with_crowd,
};
