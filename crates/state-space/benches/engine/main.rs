//! Races the engines against the `pathfinding` crate, by CPU time and peak heap memory.
//!
//! Both sides get the same successor function, packed states and no allocation in the callbacks.
//! Their answers must agree. Pass `--json` for a line a row, or workloads' names to run only those.

mod grid;
mod maze;
mod race;
mod tiles;

use std::process::ExitCode;

use race::Race;

type Workload = (&'static str, fn() -> Race);

const WORKLOADS: [Workload; 4] = [
    ("bfs-dense", maze::dense),
    ("bfs-hashed", maze::hashed),
    ("astar", grid::astar),
    ("ida", tiles::ida),
];

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let known = WORKLOADS.map(|(name, _)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("error: there is no workload `{name}`; there are {}", known.join(", "));
        return ExitCode::from(2);
    }
    let json = flags.iter().any(|flag| flag == "--json");
    if !json {
        println!("workload      state-space           pathfinding            faster   smaller");
    }
    for (name, run) in WORKLOADS {
        if !names.is_empty() && !names.iter().any(|chosen| chosen == name) {
            continue;
        }
        let Race { ours, theirs } = run();
        let speedup = theirs.seconds / ours.seconds;
        let memory_ratio = theirs.bytes as f64 / ours.bytes as f64;
        if json {
            println!(
                r#"{{"workload":"{name}","speedup":{speedup:.2},"memory_ratio":{memory_ratio:.2}}}"#
            );
        } else {
            println!("{name:<10} {ours} {theirs} {speedup:>7.1}× {memory_ratio:>8.1}×");
        }
    }
    ExitCode::SUCCESS
}
