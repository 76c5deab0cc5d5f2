//! The command line. `xtask` compiles this folder too, for the man pages and completions.

mod units;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};

pub use units::TimeLimit;

const LIMITS: &str = "Limits";
const OUTPUT: &str = "Output";
const CHECKING: &str = "Checking answers";

/// Finds the shortest solution, and proves that none is shorter
#[derive(Debug, Parser)]
#[command(name = "fewest", bin_name = "fewest", version, max_term_width = 100)]
#[command(after_help = "\
Exit status:
  0 settled, 1 a wrong answer was found, 2 bad usage or input, 3 a limit was reached, 130 Ctrl-C

Examples:
  fewest book --order \"2 4 1 5 3 6\" --show
  fewest password --multiple-of 2079 --digits 01
  fewest gen ghosts --seed 1 | fewest ghosts")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// The fewest simultaneous steps that bring agents to their goals (UVa 1601)
    Ghosts(GhostsArgs),
    /// The fewest cut-and-pastes that sort a sequence (UVa 11212)
    Book(BookArgs),
    /// The smallest multiple of N that is written with given digits (HDU 1226)
    Password(PasswordArgs),
    /// Write a valid judge file, with the cases that break solutions mixed in
    Gen(GenArgs),
    /// Find a small input on which your own solution is wrong
    Stress(StressArgs),
    /// Print shell completions
    Completions(CompletionsArgs),
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen ghosts --seed 1 --save mazes.in
  fewest ghosts mazes.in
  fewest ghosts mazes.in --case 2 --show --svg plan.svg --plan plan.txt
  fewest ghosts mazes.in --case 2 --check plan.txt")]
pub struct GhostsArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["scen", "map", "agents"])]
    pub file: Option<PathBuf>,
    /// Solve a MovingAI scenario
    #[arg(long, value_name = "FILE")]
    pub scen: Option<PathBuf>,
    /// The scenario's map, or the folder that holds it [default: beside the scenario]
    #[arg(long, value_name = "PATH", requires = "scen")]
    pub map: Option<PathBuf>,
    /// Take the scenario's first N agents; 50,100,200 makes three cases [default: all]
    #[arg(long, value_name = "N", requires = "scen", value_delimiter = ',')]
    #[arg(value_parser = units::count)]
    pub agents: Vec<u64>,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Draw the solution of one case, as an animation
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub svg: Option<PathBuf>,
    /// Write the plan of one case, as mapf-visualizer reads it
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub plan: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("input").args(["file", "order", "genomes", "census"]))]
#[command(after_help = "\
Only transpositions are counted: no move reverses a run or flips a gene.

Examples:
  fewest gen book --seed 1 | fewest book
  fewest book --order \"2 4 1 5 3 6\" --show --svg moves.svg
  fewest book --order cox1,nad2,atp6,cob --target cox1,atp6,cob,nad2 --circular
  fewest book --census 8")]
pub struct BookArgs {
    /// A judge file [default: standard input]
    pub file: Option<PathBuf>,
    /// Sort distinct whole numbers, or turn distinct names into --target
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub order: Option<String>,
    /// The order to reach [default: ascending]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "order")]
    #[arg(conflicts_with_all = ["file", "genomes", "census"])]
    pub target: Option<String>,
    /// Print the matrix of distances between the gene orders in a file
    #[arg(long, value_name = "FILE")]
    pub genomes: Option<PathBuf>,
    /// The list, or each genome, is a circle: any rotation of the target will do
    #[arg(long, requires = "input", conflicts_with_all = ["file", "census"])]
    pub circular: bool,
    #[command(flatten)]
    pub genes: GeneArgs,
    /// Print how many orders of N items (at most 14) need 0, 1, 2, … moves; it has no default time limit
    #[arg(long, value_name = "N", conflicts_with_all = ["case", "svg", "show", "valid_only"])]
    pub census: Option<usize>,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Draw the moves of one case, a row each
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub svg: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[group(requires = "genomes", conflicts_with_all = ["file", "order", "census"])]
pub struct GeneArgs {
    /// Each genome is a line, with two ends
    #[arg(long, conflicts_with = "circular")]
    pub linear: bool,
    /// Drop the genes that are repeated or not in every genome
    #[arg(long)]
    pub shared_genes: bool,
    /// Go on when a gene's strand differs between genomes
    #[arg(long)]
    pub ignore_strand: bool,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen password --seed 1 --cases 5 | fewest password
  fewest password --multiple-of 2079 --digits 01 --show
  fewest password --multiple-of 1000000007 --digits A-F --base 16")]
pub struct PasswordArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["multiple_of", "digits", "base"])]
    pub file: Option<PathBuf>,
    /// Solve one case, for this N (at most 10^18)
    #[arg(long, value_name = "N", requires = "digits", value_parser = units::modulus)]
    pub multiple_of: Option<u64>,
    /// The digits allowed: 0,1,9 or 019 or 1-9 or A-F
    #[arg(long, value_name = "LIST", requires = "multiple_of")]
    pub digits: Option<String>,
    /// The base, from 2 to 36 [default: 10]
    #[arg(long, value_name = "C", requires = "multiple_of")]
    #[arg(value_parser = value_parser!(u8).range(2..=36))]
    pub base: Option<u8>,
    /// Count a longer answer as none [default: 500 for a judge file, otherwise no cap]
    #[arg(long, value_name = "D", value_parser = units::count)]
    pub max_digits: Option<u64>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

/// The options of all three solvers.
#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Only case K, counted from 1
    #[arg(long, value_name = "K", value_parser = units::count)]
    pub case: Option<u64>,
    /// Also show the solution step by step, or why there is none
    #[arg(long, help_heading = OUTPUT)]
    pub show: bool,
    /// Print one JSON object a case, a line each
    #[arg(long, help_heading = OUTPUT, conflicts_with_all = ["show", "check"])]
    pub json: bool,
    /// Judge these answers instead of printing ours: judge output, saved --json, or a ghosts' plan
    #[arg(long, value_name = "ANSWERS", help_heading = CHECKING)]
    pub check: Option<PathBuf>,
    /// Replay the answers without solving
    #[arg(long, help_heading = CHECKING, requires = "check")]
    pub valid_only: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Debug, Default, Args)]
pub struct LimitArgs {
    /// For each case: 10, 1.5s, 2m or none [default: 60s]
    #[arg(long, value_name = "T", help_heading = LIMITS, value_parser = units::time)]
    pub time_limit: Option<TimeLimit>,
    /// For the whole process: 512MiB, 2G [default: half of what the machine allows]
    #[arg(long, value_name = "M", help_heading = LIMITS, value_parser = units::bytes)]
    pub memory_limit: Option<u64>,
    /// Several cases get a thread each; a lone case gets them all [default: all cores]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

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
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen book --seed 7
  fewest gen ghosts --cases 3 --size 8 --save small.in")]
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
    /// For each run of COMMAND: 10, 1.5s, 2m or none
    #[arg(long, value_name = "T", default_value = "10s", value_parser = units::time)]
    pub time_limit: TimeLimit,
    /// Write the small failing input to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Your solution, which reads standard input, and its arguments
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest completions bash > fewest.bash
  fewest completions zsh > _fewest")]
pub struct CompletionsArgs {
    /// The shell
    pub shell: clap_complete::Shell,
}
