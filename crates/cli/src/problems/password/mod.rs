//! `fewest password`.

mod args;
mod moduli;
mod present;

use solvers::password::{Instance, Password};

pub use args::PasswordArgs;
pub use moduli::Given;
use present::Modulus;

use crate::case::{self, Case, Origin, Stream};
use crate::io::{Failure, Result};
use crate::job::{Batch, Job};
use crate::run::Limits;

pub fn run(args: &PasswordArgs) -> Result {
    let limits = Limits::new(&args.solve.limits);
    let mut cases: Stream<'_, Password> = match &args.digits {
        Some(digits) => from_options(args, digits)?,
        None => case::from_judge_file(args.file.as_deref(), args.solve.strict)?,
    };
    if args.max_digits.is_some() {
        cases = Box::new(cases.map(|case| {
            let case = case?;
            Ok(Case { instance: case.instance.with_max_digits(args.max_digits), ..case })
        }));
    }
    Batch { cases, exports: Vec::new() }.run(&args.solve, &limits)
}

fn from_options<'a>(args: &'a PasswordArgs, digits: &'a str) -> Result<Stream<'a, Password>> {
    let instance = move |modulus| {
        Instance::parse(modulus, args.base.unwrap_or(10), digits)
            .map_err(|error| Failure::input("--digits", &error))
    };
    // Bad digits are refused before any wait for input.
    instance(0)?;
    Ok(Box::new(moduli::numbered(&args.multiple_of, args.solve.case)?.map(move |numbered| {
        let (number, multiple_of) = numbered?;
        let origin = Origin::Named(Modulus { multiple_of });
        Ok(Case { number, instance: instance(multiple_of)?, origin })
    })))
}
