//! `fewest password`.

mod args;
mod present;

use solvers::password::{Instance, Password};

pub use args::PasswordArgs;

use crate::case::{self, Case, Stream};
use crate::io::Failure;
use crate::job::{Batch, Job};
use crate::run::Limits;

pub fn run(args: &PasswordArgs) -> Result<(), Failure> {
    let limits = Limits::new(&args.solve.limits);
    let mut cases: Stream<'_, Password> = match (args.multiple_of, &args.digits) {
        (Some(modulus), Some(digits)) => case::from_options(
            Instance::parse(modulus, args.base.unwrap_or(10), digits)
                .map_err(|error| Failure::input("--digits", &error))?,
        ),
        _ => case::from_judge_file(args.file.as_deref())?,
    };
    if args.max_digits.is_some() {
        cases = Box::new(cases.map(|case| {
            let case = case?;
            Ok(Case { instance: case.instance.with_max_digits(args.max_digits), ..case })
        }));
    }
    Batch { cases, exports: Vec::new() }.run(&args.solve, &limits)
}
