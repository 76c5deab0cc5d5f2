//! The texts that orders come in.

mod genomes;
mod judge;
mod lists;
mod names;
pub(super) mod strict;

pub use genomes::{GeneOrders, GenomeOptions, Genomes, SharedGenes};
pub use lists::ListError;
