//! The options that only gene orders have.

use clap::Args;

use crate::args::{GENOMES, units};
use crate::problems::book::settings::SharedBy;

#[derive(Debug, Args)]
#[group(requires = "genomes", conflicts_with_all = ["file", "order", "census"])]
pub struct GeneArgs {
    /// Each genome is a line, with two ends
    #[arg(long, help_heading = GENOMES, conflicts_with = "circular")]
    pub linear: bool,
    /// Compare only shared genes: `all`, or no value, takes those that every genome has once; `pair` those that both of a pair have, with copies matched [default: pair for GenBank, else off]
    #[arg(long, help_heading = GENOMES, value_name = "BY", num_args = 0..=1)]
    #[arg(default_missing_value = "all", hide_possible_values = true)]
    pub shared_genes: Option<SharedBy>,
    /// Refuse a pair that shares fewer genes [default: half of its smaller genome]
    #[arg(long, help_heading = GENOMES, value_name = "N", value_parser = units::count)]
    pub min_genes: Option<u64>,
    /// Drop the signs, and count transpositions in the better of the two reading directions
    #[arg(long, help_heading = GENOMES)]
    pub ignore_strand: bool,
    /// Print the gene orders as they were understood, in place of their distances
    #[arg(long, help_heading = GENOMES, conflicts_with_all = ["case", "show", "json", "csv", "check", "svg"])]
    pub list_genes: bool,
}
