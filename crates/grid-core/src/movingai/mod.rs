//! The map and scenario files of the MovingAI benchmarks.
//!
//! Any line ends will do. A byte-order mark, a final Ctrl-Z, blank lines and trailing spaces are
//! ignored, and the `type` and `version` lines may be left out. Prose may stand above and below a
//! file's contents, but not among its rows.
//!
//! ```
//! use grid_core::{Position, movingai};
//!
//! let grid = movingai::parse_map("type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n")?;
//! let entries = movingai::parse_scenario("version 1\n0 tiny.map 3 2 0 0 2 1 2.41\n")?;
//! assert_eq!(entries[0].goal(), Position::new(2, 1));
//! assert!(grid.is_open(entries[0].goal()));
//! # Ok::<(), grid_core::ParseError>(())
//! ```

mod map;
mod scenario;

pub use map::{LEGEND, MapReader, parse_map, print_map};
pub use scenario::{Entry, Field, ScenarioReader, parse_scenario};
