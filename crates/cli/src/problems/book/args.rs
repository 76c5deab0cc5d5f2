//! The options of `fewest book`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};

use super::genomes::GeneArgs;
use super::settings::{AllowedMoves, Settings, Shape};
use crate::args::{AnytimeArgs, OUTPUT, SolveArgs};

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("input").args(["file", "order", "genomes", "census"]))]
#[command(after_help = "\
A transposition cuts out a run of items and pastes it elsewhere. A reversal turns a run round, and \
flips the sign of each item in it. The sign of a gene is its strand.

Examples:
  fewest gen book --seed 1 | fewest book
  fewest book --order \"2 4 1 5 3 6\" --show --svg moves.svg
  fewest book --order cox1,nad2,atp6,cob --target cox1,atp6,cob,nad2 --circular
  fewest book --order 1,-3,-2,5,4 --moves reversal,transposition --show
  fewest book --census 8")]
pub struct BookArgs {
    /// A judge file [default: standard input]
    pub file: Option<PathBuf>,
    /// Sort this list of distinct whole numbers; with --target, the items may be names
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    #[arg(conflicts_with = "strict")]
    pub order: Option<String>,
    /// The order to reach [default: ascending]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "order")]
    #[arg(conflicts_with_all = ["file", "genomes", "census"])]
    pub target: Option<String>,
    /// Print the matrix of distances between the genomes in these files: GenBank or gene orders, gzipped or not
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["strict", "textbook"])]
    pub genomes: Vec<PathBuf>,
    /// The moves allowed with --order or --genomes: `transposition`, `reversal`, or both with a comma between [default: transposition; for GenBank, both]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', requires = "input")]
    #[arg(conflicts_with_all = ["file", "census"], hide_possible_values = true)]
    moves: Vec<MoveKind>,
    /// The list, or each genome, is a circle: any rotation of the target will do
    #[arg(long, requires = "input", conflicts_with_all = ["file", "census"])]
    pub circular: bool,
    #[command(flatten)]
    pub genes: GeneArgs,
    /// Print how many orders of N items (at most 14) need 0, 1, 2, … transpositions; this has no default time limit
    #[arg(long, value_name = "N", conflicts_with_all = ["case", "svg", "show", "valid_only"])]
    #[arg(conflicts_with_all = ["within", "strict", "textbook"])]
    pub census: Option<usize>,
    #[command(flatten)]
    pub solve: SolveArgs,
    #[command(flatten)]
    pub anytime: AnytimeArgs,
    /// Draw the moves of one case, a row each
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub svg: Option<PathBuf>,
}

impl BookArgs {
    pub fn settings(&self) -> Settings {
        let kinds = [MoveKind::Reversal, MoveKind::Transposition];
        let allowed_moves = match kinds.map(|kind| self.moves.contains(&kind)) {
            [false, false] => None,
            [false, true] => Some(AllowedMoves::Transposition),
            [true, false] => Some(AllowedMoves::Reversal),
            [true, true] => Some(AllowedMoves::Both),
        };
        let shape = (self.circular || self.genes.linear).then(|| Shape::of(self.circular));
        Settings { allowed_moves, shape, ignore_strand: self.genes.ignore_strand }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MoveKind {
    #[value(alias = "transpositions")]
    Transposition,
    #[value(aliases = ["reversals", "inversion", "inversions"])]
    Reversal,
}
