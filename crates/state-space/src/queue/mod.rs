//! The order in which a search expands its states.

mod bucket;
mod fifo;
mod layers;
mod lineage;
mod priority;
mod radix;
mod short;

pub use bucket::BucketQueue;
pub(crate) use fifo::Fifo;
pub use layers::Layers;
pub(crate) use priority::PriorityQueue;
