//! Outcomes as the user gets them: lines, JSON, CSV, and files such as drawings.

mod export;
mod lines;
mod record;
pub mod svg;
mod table;

pub use export::Export;
pub use lines::{answer_line, show};
pub use record::{FORMAT, Heading, Record, Standing, Stats, print_json};
pub use table::Table;
