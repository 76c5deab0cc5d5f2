mod fixtures;
mod formats;
mod generated;
pub(super) mod oracle;
mod strategy;
mod verifier;

pub(super) use fixtures::{scattered, small_instances, with_crowd};
