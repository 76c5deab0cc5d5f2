//! The `fewest` command.
//!
//! Data flows one way: bytes and text (`io`), cases (`commands`, `case`), outcomes (`run`,
//! `solved`), and reports (`answer`, `check`, `present`).

mod answer;
mod args;
mod case;
mod check;
mod commands;
mod failure;
mod io;
mod present;
mod run;
mod solved;
mod status;
mod stress;
mod svg;

use clap::Parser;

use io::console;

fn main() {
    let command = args::Cli::parse().command;
    console::start();
    if let Err(failure) = commands::run(&command) {
        console::report(&failure);
    }
    console::exit()
}
