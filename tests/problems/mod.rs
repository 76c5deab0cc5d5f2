//! The answers, under each objective, rule and kind of input.

mod answers;
mod genomes;
mod moduli;
mod objectives;
mod roadmaps;
mod rules;
