//! Tests of the real binary. `cargo xtask test --update` rewrites their snapshots.

mod answers;
mod check;
mod errors;
mod experiments;
#[cfg(unix)]
mod files;
mod genomes;
mod limits;
mod manual;
mod planners;
#[expect(dead_code, reason = "a program that `stress` compiles; here only to be linted")]
mod planted;
mod process;
mod reading;
mod rules;
mod shell;
mod streams;
mod stress;
