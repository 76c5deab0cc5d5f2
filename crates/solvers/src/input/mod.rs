//! Reading text as people save and type it: lines, then tokens, then the cases of a judge file.

mod cases;
mod error;
mod lines;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;

pub use cases::Cases;
pub(crate) use cases::{Framing, JudgeFormat, write};
pub use error::InputError;
pub(crate) use lines::Lines;
pub(crate) use tokens::Tokens;
