//! Tests of the real binary. `cargo xtask test --update` rewrites their snapshots.

mod answers;
mod check;
mod contest;
mod errors;
mod experiments;
#[cfg(unix)]
mod files;
mod genomes;
mod limits;
mod manual;
mod objectives;
mod planners;
mod process;
mod reading;
mod rules;
mod shell;
mod streams;
