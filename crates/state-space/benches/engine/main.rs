//! Races the engines against the `pathfinding` crate, by CPU time and peak heap memory.
//!
//! Both sides get the same successor function, and their answers
//! must agree. Pass `--json` for a line a row, or workloads' names to run only those.

mod grid;
mod maze;
mod puzzles;
mod race;
mod terrain;
mod tiles;

use std::process::ExitCode;

use race::Race;
use terrain::Setup;

type Workload = (&'static str, fn() -> Race);

const WORKLOADS: [Workload; 22] = [
    ("bfs-dense", maze::dense),
    ("bfs-hashed", maze::hashed),
    ("astar", grid::astar),
    ("ida", || tiles::ida(true)),
    ("ida-call", || tiles::ida(false)),
    ("dijkstra-octile-dense", || terrain::octile(Setup { guided: false, ranked: true })),
    ("dijkstra-octile-hashed", || terrain::octile(Setup { guided: false, ranked: false })),
    ("astar-octile-dense", || terrain::octile(Setup { guided: true, ranked: true })),
    ("astar-octile-hashed", || terrain::octile(Setup { guided: true, ranked: false })),
    ("dijkstra-weights-dense", || terrain::weights(Setup { guided: false, ranked: true })),
    ("dijkstra-weights-hashed", || terrain::weights(Setup { guided: false, ranked: false })),
    ("astar-weights-dense", || terrain::weights(Setup { guided: true, ranked: true })),
    ("astar-weights-hashed", || terrain::weights(Setup { guided: true, ranked: false })),
    ("bfs-grid", grid::long_bfs),
    ("blocks", puzzles::blocks),
    ("sokoban", puzzles::sokoban),
    ("short-reused", grid::short_reused),
    ("short-new", grid::short_new),
    ("short-call", grid::short_call),
    ("short-bfs-new", || grid::short_bfs(true)),
    ("short-bfs-call", || grid::short_bfs(false)),
    ("all-paths", grid::all_paths),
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
        println!(
            "workload                    state-space           pathfinding            faster   smaller"
        );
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
            println!("{name:<24} {ours} {theirs} {speedup:>7.1}× {memory_ratio:>8.1}×");
        }
    }
    ExitCode::SUCCESS
}
