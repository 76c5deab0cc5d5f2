//! The options of `fewest password`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::Given;
use crate::args::{SolveArgs, units};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen password --seed 1 --cases 5 | fewest password
  fewest password --multiple-of 2079 --digits 01 --show
  fewest password --multiple-of 1..20 99 2079 --digits 012 --csv
  fewest password --multiple-of 1000000007 --digits A-F --base 16")]
pub struct PasswordArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["multiple_of", "digits", "base"])]
    pub file: Option<PathBuf>,
    /// Solve for each N, up to 10^18: 2079, or 7 11 13, or 1..100, or - to read one a line from
    /// standard input
    #[arg(long, value_name = "N", num_args = 1.., requires = "digits", value_parser = Given::parse)]
    #[arg(conflicts_with = "strict")]
    pub multiple_of: Vec<Given>,
    /// The digits allowed, which --multiple-of needs: 0,1,9 or 019 or 1-9 or A-F
    #[arg(long, value_name = "LIST", requires = "multiple_of")]
    pub digits: Option<String>,
    /// The base, from 2 to 36 [default: 10]
    #[arg(long, value_name = "C", requires = "multiple_of")]
    #[arg(value_parser = value_parser!(u8).range(2..=36))]
    pub base: Option<u8>,
    /// Say that there is no answer if it needs more digits [default: 500 for a judge file, otherwise no cap]
    #[arg(long, value_name = "D", value_parser = units::count, conflicts_with = "strict")]
    pub max_digits: Option<u64>,
    #[command(flatten)]
    pub solve: SolveArgs,
}
