//! The searches, each under its textbook name.

pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod bidirectional;
pub(crate) mod dijkstra;
pub(crate) mod ida;
