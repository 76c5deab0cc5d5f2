//! What researchers use.

mod certificates;
mod planners;
mod submissions;
mod sweeps;
mod verdicts;
