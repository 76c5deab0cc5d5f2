//! Tests of the real binary. `cargo xtask test --update` rewrites their snapshots.

mod check;
mod contest;
mod experiments;
mod io;
mod manual;
mod problems;
mod process;
mod shell;
