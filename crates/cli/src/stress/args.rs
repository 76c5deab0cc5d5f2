//! The options of `fewest gen` and `fewest stress`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::args::{TimeLimit, units};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum ProblemName {
    Ghosts,
    Book,
    Password,
}

/// Which judge file to make.
#[derive(Debug, Args)]
pub struct FileArgs {
    /// The problem
    pub problem: ProblemName,
    /// The same seed gives the same cases on any machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Cases in a file [default: 10 for ghosts, 20 for book, 300 for password]
    #[arg(long, value_name = "K", value_parser = units::count)]
    pub cases: Option<u64>,
    /// The largest map side for ghosts, list length for book, or N for password [default: the
    /// judge's limits: 16, 9 and 5000]
    #[arg(long, value_name = "N")]
    pub size: Option<u64>,
    /// Make only the cases that are slowest for the usual solutions
    #[arg(long)]
    pub hard: bool,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen book --seed 7
  fewest gen ghosts --cases 3 --size 8 --save small.in
  fewest gen password --hard --save slow.in")]
pub struct GenArgs {
    #[command(flatten)]
    pub file: FileArgs,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(after_help = "\
COMMAND is run on one file of `fewest gen` after another, each with the next seed. The first file on \
which it answers wrongly, crashes or breaks a limit is shrunk, and shown.

Examples:
  fewest stress book --runs 5 --save failing.in -- fewest book
  fewest stress password --runs 5 --time-limit 2 --memory-limit 32MiB -- fewest password")]
pub struct StressArgs {
    #[command(flatten)]
    pub file: FileArgs,
    /// How many files to try
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = units::count)]
    pub runs: u64,
    /// CPU time for each run of COMMAND: 10, 1.5s, 2m or none
    #[arg(long, value_name = "T", default_value = "10s", value_parser = units::time)]
    pub time_limit: TimeLimit,
    /// Peak memory for each run of COMMAND: 32MiB, 1G [default: no limit]
    #[arg(long, value_name = "M", value_parser = units::bytes)]
    pub memory_limit: Option<u64>,
    /// Write the small failing input to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Your program and its arguments, run with no shell; it reads standard input
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}
