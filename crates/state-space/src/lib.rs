#![doc = include_str!("../README.md")]

pub mod adapters;
mod budget;
mod budgeted;
mod closures;
mod cost;
mod engines;
mod functions;
mod outcome;
mod queue;
mod space;
mod visited;

pub use budget::{Budget, Cancel, Meter, Reservation, SharedMeter};
pub use budgeted::{BudgetedHeap, BudgetedMap, BudgetedVec};
pub use closures::{moves, weighted_moves};
pub use cost::Cost;
pub use engines::astar::{AStar, AllPaths};
pub use engines::bfs::Bfs;
pub use engines::bidirectional::Bidirectional;
pub use engines::dijkstra::{Dijkstra, Distances};
pub use engines::ida::{Plan, Puzzle, ida, ida_within};
pub use functions::{astar, bfs, dijkstra, idastar};
pub use outcome::{Counters, Exhausted, Outcome, Path, Proof, Result, Stop, Verdict};
pub use queue::{BucketQueue, Layers};
pub use space::Space;
