//! A file that is made from the solution of one case.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use solvers::Problem;

use crate::case::{Case, Presented};
use crate::io::console::{self, Impatient};
use crate::io::{Destination, Result};

pub struct Export<P: Presented> {
    /// The option that asks for it.
    pub option: &'static str,
    destination: Destination,
    render: Render<P>,
    /// It only illustrates the answer, so Ctrl-C does not wait for it.
    is_drawing: bool,
}

/// The text is written as it is made: a drawing is several times the size of its solution. With no
/// solution it says so, lest an older file be taken for the answer.
type Render<P> =
    for<'a> fn(&'a Case<P>, Option<&'a <P as Problem>::Solution>) -> Box<dyn Display + 'a>;

impl<P: Presented> Export<P> {
    /// The export, if the option was given. Call it once the inputs are open.
    pub fn new(
        option: &'static str,
        path: Option<&Path>,
        render: Render<P>,
    ) -> Result<Option<Self>> {
        let destination = path.map(|path| Destination::new(option, path)).transpose()?;
        Ok(destination.map(|destination| Self { option, destination, render, is_drawing: false }))
    }

    /// The same, for `--svg`.
    pub fn drawing(path: Option<&Path>, render: Render<P>) -> Result<Option<Self>> {
        Ok(Self::new("--svg", path, render)?.map(|export| Self { is_drawing: true, ..export }))
    }

    pub fn is_standard_output(&self) -> bool {
        self.destination.is_standard_output()
    }

    /// A failure is reported at once, so that the other exports are still written.
    pub fn write(&self, case: &Case<P>, solution: Option<&P::Solution>) {
        let contents = (self.render)(case, solution);
        let may_give_up = self.is_drawing && solution.is_some();
        let written = self.destination.write_with(|out| match may_give_up {
            true => write!(Impatient(out), "{contents}"),
            false => write!(out, "{contents}"),
        });
        match written {
            Ok(()) => {}
            Err(_) if may_give_up && console::is_past_grace() => {
                console::note("interrupted before the solution was drawn");
                if self.destination.is_replaced() {
                    self.write(case, None);
                }
            }
            Err(failure) => console::report(&failure),
        }
    }
}
