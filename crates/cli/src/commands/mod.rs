//! A file for each command: from its options to its cases.

mod book;
mod census;
mod generate;
mod ghosts;
mod matrix;
mod password;
mod scenario;

use clap::CommandFactory;
use solvers::book::Book;
use solvers::ghosts::Ghosts;
use solvers::password::Password;

pub use generate::instances;

use crate::args::{Cli, Command, CompletionsArgs, ProblemName};
use crate::failure::Failure;
use crate::io::console;
use crate::stress;

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Ghosts(args) => ghosts::run(args),
        Command::Book(args) => book::run(args),
        Command::Password(args) => password::run(args),
        Command::Gen(args) => match args.file.problem {
            ProblemName::Ghosts => generate::run::<Ghosts>(args),
            ProblemName::Book => generate::run::<Book>(args),
            ProblemName::Password => generate::run::<Password>(args),
        },
        Command::Stress(args) => match args.file.problem {
            ProblemName::Ghosts => stress::run::<Ghosts>(args),
            ProblemName::Book => stress::run::<Book>(args),
            ProblemName::Password => stress::run::<Password>(args),
        },
        Command::Completions(args) => {
            completions(args);
            Ok(())
        }
    }
}

fn completions(args: &CompletionsArgs) {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fewest", &mut script);
    console::print(&String::from_utf8_lossy(&script));
}
