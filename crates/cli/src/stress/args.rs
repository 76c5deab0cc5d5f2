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
    /// Cases in a file [default: the judge's most: 10, 20 or 300]
    #[arg(long, value_name = "K", value_parser = units::count)]
    pub cases: Option<u64>,
    /// The largest side, n or N [default: the judge's: 16, 9 or 5000]
    #[arg(long, value_name = "N")]
    pub size: Option<u64>,
    /// Only the legal cases that are slowest for the usual solutions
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
Put your own program after `--`. It is run as typed, with no shell between.

Examples:
  fewest stress book --runs 5 -- fewest book
  fewest stress password --runs 5 --time-limit 2 --save failing.in -- fewest password")]
pub struct StressArgs {
    #[command(flatten)]
    pub file: FileArgs,
    /// How many files to try
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = units::count)]
    pub runs: u64,
    /// CPU time for each run of COMMAND: 10, 1.5s, 2m or none
    #[arg(long, value_name = "T", default_value = "10s", value_parser = units::time)]
    pub time_limit: TimeLimit,
    /// Write the small failing input to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Your solution, which reads standard input, and its arguments
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}
