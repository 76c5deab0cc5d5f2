#![doc = include_str!("../README.md")]

mod account;
mod astar;
mod bfs;
mod bidirectional;
mod budget;
mod budgeted;
mod cancel;
mod closures;
mod dijkstra;
mod ida;
mod memory;
mod meter;
mod outcome;
mod path;
mod proof;
mod queue;
mod space;
mod visited;

pub use astar::AStar;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use budget::Budget;
pub use budgeted::{BudgetedHeap, BudgetedMap, BudgetedVec};
pub use cancel::Cancel;
pub use closures::{moves, weighted_moves};
pub use dijkstra::{Dijkstra, Distances};
pub use ida::{Plan, Puzzle, ida, ida_within};
pub use memory::Reservation;
pub use meter::{Meter, SharedMeter};
pub use outcome::{Counters, Exhausted, Outcome, Stop, Verdict};
pub use path::Path;
pub use proof::Proof;
pub use queue::{BucketQueue, Layers};
pub use space::Space;
