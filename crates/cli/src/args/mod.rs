//! The options that the three solvers share. A problem's own are in its folder.

pub mod units;

use std::path::PathBuf;

use clap::{Args, value_parser};

pub use units::{Series, TimeLimit};

// The headings of `--help`.
pub const GENOMES: &str = "With --genomes";
pub const LIMITS: &str = "Limits";
pub const OUTPUT: &str = "Output";
pub const CHECKING: &str = "Checking answers";

/// The options of all three solvers.
#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Only case K, counted from 1
    #[arg(long, value_name = "K", value_parser = units::count)]
    pub case: Option<u64>,
    /// Solve by the plain search that textbooks teach for this problem
    #[arg(long, conflicts_with = "check")]
    pub textbook: bool,
    /// Also show the solution step by step, or why there is none
    #[arg(long, help_heading = OUTPUT)]
    pub show: bool,
    /// Print a line of JSON for each case
    #[arg(long, help_heading = OUTPUT, conflicts_with = "show")]
    pub json: bool,
    /// Print CSV, with a header and a row for each case
    #[arg(long, help_heading = OUTPUT, conflicts_with_all = ["show", "json"])]
    pub csv: bool,
    /// Judge the answers in this file instead of printing ours: plain output, or saved --json
    #[arg(long, value_name = "ANSWERS", help_heading = CHECKING)]
    pub check: Option<PathBuf>,
    /// With --check, only see that the solutions keep the rules, without solving
    #[arg(long, help_heading = CHECKING, requires = "check")]
    pub valid_only: bool,
    /// Refuse an input outside the judge's layout and limits; --check then takes only the judge's
    /// output format
    #[arg(long, help_heading = CHECKING, conflicts_with = "valid_only")]
    pub strict: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl SolveArgs {
    /// Whether each case gets a record for programs to read, in place of its plain answer.
    pub fn wants_records(&self) -> bool {
        self.json || self.csv
    }
}

#[derive(Debug, Default, Args)]
pub struct LimitArgs {
    /// For each case: 10, 1.5s, 2m or none [default: 60s]
    #[arg(long, value_name = "T", help_heading = LIMITS, value_parser = units::time)]
    pub time_limit: Option<TimeLimit>,
    /// For the whole process: 512MiB, 2G [default: half of what the machine allows]
    #[arg(long, value_name = "M", help_heading = LIMITS, value_parser = units::bytes)]
    pub memory_limit: Option<u64>,
    /// Several cases share them out, and a lone case gets them all [default: all cores]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

/// For the solvers that improve a solution over time.
#[derive(Debug, Args)]
pub struct AnytimeArgs {
    /// Stop at a solution proved this close to the optimum: 5%, or `any` for the first found
    #[arg(long, value_name = "GAP", help_heading = LIMITS, value_parser = units::tolerance)]
    #[arg(conflicts_with = "check")]
    pub within: Option<f64>,
}
