//! A file that is made from the solution of one case.

use std::fmt::Display;
use std::path::Path;

use solvers::Problem;

use crate::case::Presented;
use crate::io::{Destination, Failure, console};

pub struct Export<P: Problem> {
    /// The option that asks for it.
    pub option: &'static str,
    destination: Destination,
    render: Render<P>,
}

/// The text is written as it is made: a drawing is several times the size of its solution.
type Render<P> =
    for<'a> fn(&'a <P as Problem>::Instance, &'a <P as Problem>::Solution) -> Box<dyn Display + 'a>;

impl<P: Presented> Export<P> {
    /// The export, if the option was given. Call it once the inputs are open.
    pub fn new(
        option: &'static str,
        path: Option<&Path>,
        render: Render<P>,
    ) -> Result<Option<Self>, Failure> {
        let destination = path.map(|path| Destination::new(option, path)).transpose()?;
        Ok(destination.map(|destination| Self { option, destination, render }))
    }

    pub fn is_standard_output(&self) -> bool {
        self.destination.is_standard_output()
    }

    /// A failure is reported at once, so that the other exports are still written.
    pub fn write(&self, instance: &P::Instance, solution: Option<&P::Solution>) {
        let Some(solution) = solution else {
            let path = self.destination.path().display();
            return console::note(format!("with no solution, {path} is not written"));
        };
        let contents = (self.render)(instance, solution);
        if let Err(failure) = self.destination.write_with(|out| write!(out, "{contents}")) {
            console::report(&failure);
        }
    }
}
