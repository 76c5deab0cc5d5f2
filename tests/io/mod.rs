//! Input, output, errors and limits.

mod errors;
#[cfg(unix)]
mod files;
mod limits;
mod reading;
mod streams;
