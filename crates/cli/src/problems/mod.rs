//! A folder for each problem: `args`, its options; `mod`, from those to its cases; `present`, its
//! answers as text and JSON; `drawing`, as SVG.

pub mod book;
pub mod ghosts;
pub mod meant;
pub mod password;
