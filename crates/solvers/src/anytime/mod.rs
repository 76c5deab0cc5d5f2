//! What solvers share that close in on the optimum from both sides, on one thread or several.

mod bounds;
#[cfg(test)]
mod tests;
pub(crate) mod threads;

pub(crate) use bounds::Bounds;
