//! Cancels a search from another thread, and shows what it had proved by then.
//!
//! ```text
//! cargo run --release -p state-space --example cancel
//! ```

use std::thread;
use std::time::Duration;

use state_space::{Bfs, Budget, Cancel, Space, Verdict, moves};

/// A stack of pancakes, the top first. There are too many stacks for breadth-first search.
type Stack = [u8; 16];

fn flips(&stack: &Stack) -> impl Iterator<Item = Stack> + use<> {
    (2..=stack.len()).map(move |top| {
        let mut flipped = stack;
        flipped[..top].reverse();
        flipped
    })
}

fn main() {
    let cancel = Cancel::new();
    let budget = Budget::unlimited()
        .with_cancel(&cancel)
        .with_memory(1 << 30)
        .with_progress(|bound, _| println!("at least {bound} flips"));
    let search = thread::spawn(move || {
        let pancakes = moves(flips).with_goal(|stack| stack.is_sorted());
        let start = [1, 3, 5, 7, 9, 11, 13, 15, 2, 4, 6, 8, 10, 12, 14, 16];
        Bfs::new().search(&pancakes, [start], &budget)
    });

    thread::sleep(Duration::from_millis(200));
    cancel.raise();

    let outcome = search.join().expect("the search does not panic");
    match outcome.verdict() {
        Verdict::Optimal(path) => println!("sorted in {} flips", path.cost()),
        Verdict::Unsolvable(reason) => println!("{reason}"),
        Verdict::Stopped { stop, lower_bound, .. } => {
            println!("{stop}, having proved that it takes at least {lower_bound} flips");
        }
    }
    println!("{} stacks expanded", outcome.counters().expanded);
}
