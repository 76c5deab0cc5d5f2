//! Small solutions to the three problems, each right but for the mistake that it is told to make:
//! `planted PROBLEM MISTAKE`.

mod book;
mod ghosts;
mod password;

use std::process::Command;
use std::time::Duration;
use std::{env, io, thread};

fn main() {
    let args: Vec<String> = env::args().collect();
    let input = io::read_to_string(io::stdin()).unwrap();
    match (args[1].as_str(), args[2].as_str()) {
        (_, "silent") => {}
        (_, "endless") => loop {
            println!("{}", input.repeat(100));
        },
        // Only the first run finds no file.
        (_, "flaky") if std::fs::File::create_new("has-run").is_ok() => println!("0"),
        (_, "lingers") => thread::sleep(Duration::from_secs(600)),
        (_, "dawdles") => {
            thread::sleep(Duration::from_millis(600));
            book::run(&input, "none");
        }
        (_, "hoards") => {
            std::hint::black_box(vec![1_u8; 64 << 20]);
            book::run(&input, "none");
        }
        // Only a list of five items or more takes memory, and then the program waits.
        (_, "swells") if input.lines().any(|line| line.split(' ').count() >= 5) => {
            let _held = std::hint::black_box(vec![1_u8; 64 << 20]);
            thread::sleep(Duration::from_secs(600));
        }
        (_, "swells") => println!("0"),
        (_, "daemon") => start_daemon(&args[0]),
        ("ghosts", mistake) => ghosts::run(&input, mistake),
        ("book", mistake) => book::run(&input, mistake),
        (_, mistake) => password::run(&input, mistake),
    }
}

fn start_daemon(program: &str) {
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let daemon = command.args(["", "lingers"]).spawn().map(|daemon| daemon.id());
    std::fs::write(format!("daemon-{}", daemon.unwrap()), "").unwrap();
}
