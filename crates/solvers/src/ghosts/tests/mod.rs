mod fixtures;
mod formats;
mod generated;
pub(super) mod oracle;
mod rules;
pub(super) mod small;
mod strategy;
mod verifier;

pub(super) use fixtures::{scattered, small_instances, with_crowd};
