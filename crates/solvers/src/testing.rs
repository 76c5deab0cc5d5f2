//! What the tests of all three problems share.

use proptest::test_runner::{Config, RngSeed};

/// A property test of so many cases, which are the same on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The size of a test: `quick`, or `slow` under `cargo xtask test --slow`.
pub(crate) fn scale<T>(quick: T, slow: T) -> T {
    if std::env::var_os("FEWEST_SLOW_TESTS").is_some() { slow } else { quick }
}
