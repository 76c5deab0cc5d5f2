//! The options of `fewest password`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::args::{Series, SolveArgs, units};

const LARGEST_MODULUS: u64 = 1_000_000_000_000_000_000;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen password --seed 1 --cases 5 | fewest password
  fewest password --multiple-of 2079 --digits 01 --show
  fewest password --multiple-of 1..20 --digits 012 --csv
  fewest password --multiple-of 1000000007 --digits A-F --base 16")]
pub struct PasswordArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["multiple_of", "digits", "base"])]
    pub file: Option<PathBuf>,
    /// Solve for this N (at most 10^18), or for each in a range: 1..10000
    #[arg(long, value_name = "N", requires = "digits", value_parser = moduli)]
    #[arg(conflicts_with = "strict")]
    pub multiple_of: Option<Series>,
    /// The digits allowed: 0,1,9 or 019 or 1-9 or A-F
    #[arg(long, value_name = "LIST", requires = "multiple_of")]
    pub digits: Option<String>,
    /// The base, from 2 to 36 [default: 10]
    #[arg(long, value_name = "C", requires = "multiple_of")]
    #[arg(value_parser = value_parser!(u8).range(2..=36))]
    pub base: Option<u8>,
    /// Count a longer answer as none [default: 500 for a judge file, otherwise no cap]
    #[arg(long, value_name = "D", value_parser = units::count, conflicts_with = "strict")]
    pub max_digits: Option<u64>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

fn moduli(text: &str) -> Result<Series, String> {
    if text.contains(',') {
        return Err("write one number with no commas, or a range such as 1..10000".into());
    }
    Series::parse(text, modulus)
}

fn modulus(text: &str) -> Result<u64, String> {
    match text.trim().parse() {
        Ok(modulus) if modulus <= LARGEST_MODULUS => Ok(modulus),
        _ => Err("write a whole number from 0 to 10^18, in decimal digits alone".into()),
    }
}
