//! The outside world: files, standard streams, the terminal, signals and the exit status.

pub mod console;
mod failure;
mod files;
pub mod interrupt;
mod progress;
mod source;
mod status;
mod utf16;

pub use failure::Failure;
pub use files::{Destination, protect};
pub use source::{Source, decode};
pub use status::Status;
