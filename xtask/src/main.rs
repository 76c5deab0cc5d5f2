//! Tasks for this workspace.

fn main() {}
