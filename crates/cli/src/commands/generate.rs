//! `fewest gen`.

use solvers::Problem;

use crate::args::{FileArgs, GenArgs};
use crate::failure::Failure;
use crate::io::{self, console};
use crate::status::Status;

/// A file is made whole before it is written, so its size has a limit.
const MOST_CASES: u64 = 1_000_000;

pub fn run<P: Problem>(args: &GenArgs) -> Result<Status, Failure> {
    let instances = instances::<P>(&args.file, args.file.seed)?;
    if console::interrupted() {
        return Ok(Status::Interrupted);
    }
    let file = P::write(&instances)?;
    match &args.save {
        Some(path) => io::write_file(path, file)?,
        None => console::print(&file),
    }
    Ok(Status::Settled)
}

/// The cases of the file for `seed`; fewer after Ctrl-C.
pub fn instances<P: Problem>(args: &FileArgs, seed: u64) -> Result<Vec<P::Instance>, Failure> {
    let size = args.size.unwrap_or(P::JUDGE_SIZE);
    let cases = args.cases.unwrap_or(P::JUDGE_CASES);
    if cases > MOST_CASES {
        return Err(Failure::new(format!("--cases is at most {MOST_CASES}, not {cases}")));
    }
    let indices = (0..cases).take_while(|_| !console::interrupted());
    Ok(indices.map(|index| P::generate(seed, index, size)).collect::<Result<_, _>>()?)
}
