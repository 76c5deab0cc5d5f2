//! The outside world: files, standard streams, the terminal and Ctrl-C.

pub mod console;
mod files;
pub mod interrupt;
mod progress;
mod source;
mod utf16;

pub use files::{Target, protect};
pub use source::{Source, decode};
