//! Outcomes as the user gets them: lines, JSON, and files such as drawings.

mod export;
mod lines;
mod record;
pub mod svg;

pub use export::Export;
pub use lines::{answer_line, show};
pub use record::{FORMAT, Record, Standing, print_json};
