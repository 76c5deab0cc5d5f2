#![doc = include_str!("../README.md")]

mod builder;
mod characters;
mod drawn;
mod error;
mod grid;
mod legend;
pub mod movingai;
mod numbering;
pub mod octile;
mod position;
mod text;
mod values;

pub use builder::GridBuilder;
pub use error::{ErrorKind, ParseError};
pub use grid::Grid;
pub use legend::Legend;
pub use position::{Cell, Position};
pub use values::Values;
