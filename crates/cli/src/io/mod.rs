//! The outside world: files, standard streams, the terminal and Ctrl-C.

pub mod console;
mod progress;
mod source;
mod utf16;

use std::fs;
use std::path::Path;

pub use source::{Source, decode};

use crate::failure::Failure;

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, contents).map_err(|error| Failure::file("write", path, &error))
}
