//! The `fewest` command. It is a library only so that its man pages can be made from [`command`].
//!
//! A module uses only those that come after it here:
//!
//! | Module | Its job |
//! |---|---|
//! | `problems` | A folder each: its options, its inputs, and how its solutions look |
//! | `stress` | `gen` and `stress` |
//! | `job` | Answers cases, or hands them to `check` |
//! | `check` | Judges somebody's answers |
//! | `run` | Gives each case a thread and a budget, and keeps the results in order |
//! | `report` | Outcomes as lines, JSON and files |
//! | `case` | Streams of cases, and what the command must know of a problem |
//! | `args`, `io` | The shared options; files, the terminal, signals and the exit status |

mod args;
mod case;
mod check;
mod io;
mod job;
mod problems;
mod report;
mod run;
mod stress;

use clap::{Args, CommandFactory, Parser, Subcommand};
use solvers::book::Book;
use solvers::ghosts::Ghosts;
use solvers::password::Password;

use crate::io::Result;
use io::console::{self, Printer};
use io::memory;
use problems::book::{self, BookArgs};
use problems::ghosts::{self, GhostsArgs};
use problems::meant;
use problems::password::{self, PasswordArgs};
use stress::{GenArgs, ProblemName, StressArgs, generate};

/// Finds the shortest solution, and proves that none is shorter
#[derive(Debug, Parser)]
#[command(name = "fewest", bin_name = "fewest", version, max_term_width = 100)]
#[command(after_help = "\
UVa and HDU are online judges. A judge file is an input in the format of their problem.

Exit status:
  0    Every case is answered, if only by a proof that it has no solution
  1    --check or stress found a wrong answer
  2    Bad usage or input
  3    A limit stopped a case, which then prints its bounds, such as 58..70
  4    A bug in fewest
  130  Ctrl-C

Examples:
  fewest book --order \"2 4 1 5 3 6\" --show
  fewest password --multiple-of 2079 --digits 01
  fewest gen ghosts --seed 1 | fewest ghosts")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// The fewest steps that bring all agents to their goals without collision (UVa 1601)
    Ghosts(GhostsArgs),
    /// The fewest cut-and-pastes that sort a sequence (UVa 11212)
    Book(BookArgs),
    /// The smallest multiple of N that is written with given digits (HDU 1226)
    Password(PasswordArgs),
    /// Write a random judge file, with edge cases mixed in
    Gen(GenArgs),
    /// Find a small input on which your own program fails
    Stress(StressArgs),
    /// Print shell completions
    Completions(CompletionsArgs),
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest completions bash > fewest.bash
  fewest completions zsh > _fewest")]
struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// The whole command line.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Does what the process's arguments ask, and ends the process.
pub fn main() -> ! {
    let parsed = Cli::try_parse();
    memory::start();
    console::start();
    let meant = || meant::option(&command());
    let result = match parsed {
        Ok(cli) => dispatch(&cli.command).map_err(|failure| meant().unwrap_or(failure)),
        Err(error) if error.use_stderr() => Err(meant().unwrap_or_else(|| error.exit())),
        Err(help) => help.exit(),
    };
    if let Err(failure) = result {
        console::report(&failure);
    }
    console::exit()
}

fn dispatch(command: &Command) -> Result {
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
            clap_complete::generate(args.shell, &mut Cli::command(), "fewest", &mut Printer);
            Ok(())
        }
    }
}
