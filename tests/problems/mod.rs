//! The answers, under each objective, rule and kind of input.

mod answers;
mod genomes;
mod objectives;
mod roadmaps;
mod rules;
