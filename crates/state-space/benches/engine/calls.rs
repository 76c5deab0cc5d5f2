//! The one-call searches where an engine is at its worst: on states that own memory, and on
//! searches that are over before they have begun.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::hint::black_box;

use pathfinding::prelude as peer;

use crate::race::{Race, race};

#[derive(Clone, Copy)]
pub enum Call {
    Bfs,
    Dijkstra,
    AStar,
    IdaStar,
}

/// A cost or a length, and the path.
type Found<S> = Option<(u32, Vec<S>)>;

/// Makes `call` so many `times`, from each of `starts` to the state whose `bound` is 0.
fn race_calls<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, u32)>>(
    call: Call,
    (starts, times): (&[S], usize),
    moves: impl Fn(&S) -> I + Copy,
    bound: impl Fn(&S) -> u32 + Copy,
) -> Race {
    let steps = |state: &S| moves(state).into_iter().map(|(next, _)| next);
    let is_goal = |state: &S| bound(state) == 0;
    let length = |path: Vec<S>| (path.len() as u32, path);
    let cost = |(path, cost)| (cost, path);
    let total = |search: &dyn Fn(&S) -> Found<S>| -> u32 {
        let starts = starts.iter().cycle().take(times * starts.len());
        starts.filter_map(|start| black_box(search(black_box(start)))).map(|found| found.0).sum()
    };
    let ours = |start: &S| match call {
        Call::Bfs => state_space::bfs(start, steps, is_goal).map(length),
        Call::Dijkstra => state_space::dijkstra(start, moves, is_goal).map(cost),
        Call::AStar => state_space::astar(start, moves, bound, is_goal).map(cost),
        Call::IdaStar => state_space::idastar(start, moves, bound, is_goal).map(cost),
    };
    let theirs = |start: &S| match call {
        Call::Bfs => peer::bfs(start, steps, is_goal).map(length),
        Call::Dijkstra => peer::dijkstra(start, moves, is_goal).map(cost),
        Call::AStar => peer::astar(start, moves, bound, is_goal).map(cost),
        Call::IdaStar => peer::idastar(start, moves, bound, is_goal).map(cost),
    };
    race(|| total(&ours), || total(&theirs))
}

/// To the corner of a board of `side` squares a side, from each of the others.
pub fn tiny(call: Call, side: u8) -> Race {
    let squares = (0..side).flat_map(|x| (0..side).map(move |y| (x, y)));
    let starts: Vec<_> = squares.skip(1).collect();
    let moves = |&(x, y): &(u8, u8)| {
        let sides = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        let sides = sides.into_iter().filter(move |&(x, y)| x < side && y < side);
        sides.map(|(x, y)| ((x, y), 1 + u32::from(x ^ y) % 2))
    };
    race_calls(call, (&starts, 100_000 / starts.len()), moves, |&(x, y)| u32::from(x + y))
}

/// Lights Out on a ring of 14, where a state is the `BTreeSet` of the lamps that are lit.
pub fn sets(call: Call) -> Race {
    const LAMPS: u32 = 14;
    let moves = |lit: &BTreeSet<u32>| -> Vec<_> {
        let press = |lamp: u32| {
            let mut lit = lit.clone();
            for lamp in [lamp, (lamp + 1) % LAMPS, (lamp + 2) % LAMPS] {
                if !lit.remove(&lamp) {
                    lit.insert(lamp);
                }
            }
            (lit, 1 + lamp % 3)
        };
        (0..LAMPS).map(press).collect()
    };
    let starts = [BTreeSet::from([0]), BTreeSet::from([2, 3])];
    race_calls(call, (&starts, 1), moves, |lit| lit.len().div_ceil(3) as u32)
}

/// Sorting the letters of a `String` by swapping neighbours.
pub fn words(call: Call) -> Race {
    let moves = |word: &String| -> Vec<_> {
        let swap = |at: usize| {
            let parts = [&word[..at], &word[at + 1..at + 2], &word[at..at + 1], &word[at + 2..]];
            (parts.concat(), 1 + at as u32 % 2)
        };
        (0..word.len() - 1).map(swap).collect()
    };
    let descents = |word: &String| word.as_bytes().windows(2).filter(|two| two[0] > two[1]).count();
    let starts = ["hgfedcba", "dhcgbfae", "cafbed"].map(String::from);
    race_calls(call, (&starts, 1), moves, |word| descents(word) as u32)
}
