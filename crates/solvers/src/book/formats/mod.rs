//! The texts that orders come in.

mod genomes;
mod judge;
mod lists;
mod names;

pub use genomes::{GenomeOptions, Genomes};
pub use lists::ListError;
