//! `fewest gen`.

use std::path::Path;

use solvers::Problem;

use super::args::{FileArgs, GenArgs};
use crate::io::{Destination, Failure, interrupt};

/// A file is made whole before it is written, so its size has a limit.
const MOST_CASES: u64 = 1_000_000;

pub fn run<P: Problem>(args: &GenArgs) -> Result<(), Failure> {
    let file = interrupt::abandonable(|| -> Result<String, Failure> {
        Ok(P::write(&instances::<P>(&args.file, args.file.seed)?)?)
    })?;
    if interrupt::happened() {
        return Ok(());
    }
    Destination::new("--save", args.save.as_deref().unwrap_or(Path::new("-")))?.write(&file)
}

/// The cases of the file for `seed`; fewer after Ctrl-C.
pub fn instances<P: Problem>(args: &FileArgs, seed: u64) -> Result<Vec<P::Instance>, Failure> {
    let size = args.size.unwrap_or(P::JUDGE_SIZE);
    let cases = args.cases.unwrap_or(P::JUDGE_CASES);
    if cases > MOST_CASES {
        return Err(Failure::new(format!("--cases is at most {MOST_CASES}, not {cases}")));
    }
    let indices = (0..cases).take_while(|_| !interrupt::happened());
    Ok(indices.map(|index| P::generate(seed, index, size)).collect::<Result<_, _>>()?)
}
