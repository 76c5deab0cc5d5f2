//! The engines that keep a visited set, against naive relaxation and under each limit.

mod agreement;
mod all_paths;
mod costs;
mod functions;
mod graph;
mod limits;
mod queue;
mod threads;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
