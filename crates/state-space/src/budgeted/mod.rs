//! Containers that reserve from a budget before they grow, and give it all back when dropped.
//!
//! They count their own allocation, not what their items own on the heap. One that is refused
//! room stays as it was.

mod heap;
mod map;
mod vec;

pub use heap::BudgetedHeap;
pub use map::BudgetedMap;
pub use vec::BudgetedVec;
