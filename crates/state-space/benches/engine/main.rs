//! Races the engines against the `pathfinding` crate, by CPU time and peak heap memory.
//!
//! Both sides get the same successor function, and their answers must agree. In `astar-by-hand` the
//! other side is a loop written for that grid, and the rows of two threads go by the wall clock.
//! Pass `--json` for a line a row, or workloads' names to run only those.

mod by_hand;
mod calls;
mod grid;
mod heap;
mod maze;
mod puzzles;
mod race;
mod terrain;
mod tiles;

use std::process::ExitCode;

use calls::Call;
use race::Race;
use terrain::Setup;

type Workload = (&'static str, fn() -> Race);

const WORKLOADS: &[Workload] = &[
    ("bfs-dense", maze::dense),
    ("bfs-hashed", maze::hashed),
    ("astar", grid::astar),
    ("astar-by-hand", grid::against_hand),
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
    ("dijkstra-floats", || terrain::floats(false)),
    ("astar-floats", || terrain::floats(true)),
    ("within-5", grid::within_five),
    ("bfs-grid", grid::long_bfs),
    ("blocks", || puzzles::blocks(1)),
    ("blocks-2-threads", || puzzles::blocks(2)),
    ("sokoban", || puzzles::sokoban(1)),
    ("sokoban-2-threads", || puzzles::sokoban(2)),
    ("short-reused", grid::short_reused),
    ("short-new", grid::short_new),
    ("short-call", grid::short_call),
    ("short-bfs-new", || grid::short_bfs(true)),
    ("short-bfs-call", || grid::short_bfs(false)),
    ("all-paths", grid::all_paths),
    ("sets-bfs", || calls::sets(Call::Bfs)),
    ("sets-dijkstra", || calls::sets(Call::Dijkstra)),
    ("sets-astar", || calls::sets(Call::AStar)),
    ("words-bfs", || calls::words(Call::Bfs)),
    ("words-dijkstra", || calls::words(Call::Dijkstra)),
    ("words-astar", || calls::words(Call::AStar)),
    ("tiny-4-bfs", || calls::tiny(Call::Bfs, 2)),
    ("tiny-4-dijkstra", || calls::tiny(Call::Dijkstra, 2)),
    ("tiny-4-astar", || calls::tiny(Call::AStar, 2)),
    ("tiny-4-idastar", || calls::tiny(Call::IdaStar, 2)),
    ("tiny-9-bfs", || calls::tiny(Call::Bfs, 3)),
    ("tiny-9-dijkstra", || calls::tiny(Call::Dijkstra, 3)),
    ("tiny-9-astar", || calls::tiny(Call::AStar, 3)),
    ("tiny-9-idastar", || calls::tiny(Call::IdaStar, 3)),
];

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let known = Vec::from_iter(WORKLOADS.iter().map(|&(name, _)| name));
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("error: there is no workload `{name}`; there are {}", known.join(", "));
        return ExitCode::from(2);
    }
    let json = flags.iter().any(|flag| flag == "--json");
    if !json {
        println!(
            "workload                    state-space           the other side         faster   smaller"
        );
    }
    for &(name, run) in WORKLOADS {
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
            println!("{name:<24} {ours} {theirs} {speedup:>7.2}× {memory_ratio:>8.1}×");
        }
    }
    ExitCode::SUCCESS
}
