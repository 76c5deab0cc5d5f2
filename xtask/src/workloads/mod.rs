//! Benchmark inputs, made from a seed.

mod book;
mod ghosts;
mod password;

use fastrand::Rng;
use solvers::Invalid;

use book::{inverted, moved_locally, shuffled};
use ghosts::Maze;

/// Makes a judge file, the same for the same seed.
type Workload = fn(&mut Rng) -> Result<String, Invalid>;

/// Each name starts with that of its problem.
const WORKLOADS: &[(&str, Workload)] = &[
    ("ghosts-judge", ghosts::legal),
    ("ghosts-mazes", |random| ghosts::file(random, Maze::tree)),
    ("ghosts-loops", |random| ghosts::file(random, Maze::with_loops)),
    ("ghosts-corridors", |random| ghosts::file(random, Maze::corridor)),
    ("book-9", |random| book::file(random, shuffled, &[(200, 9, 1)])),
    ("book-30", |random| book::file(random, shuffled, &[(1000, 30, 1)])),
    ("book-100", |random| book::file(random, shuffled, &[(500, 100, 1)])),
    ("book-1000", |random| book::file(random, shuffled, &[(30, 1000, 1)])),
    ("book-10000", |random| book::file(random, shuffled, &[(1, 10_000, 1)])),
    ("book-inverted", |random| {
        book::file(random, inverted, &[(10, 37, 4), (10, 100, 3), (10, 300, 10)])
    }),
    ("book-local", |random| book::file(random, moved_locally, &[(10, 200, 200), (10, 1000, 500)])),
    ("password", password::small),
    ("password-1e9", |random| password::large(random, 9, 10)),
    ("password-1e12", |random| password::large(random, 12, 5)),
    ("password-1e15", |random| password::large(random, 15, 1)),
];

/// The workloads' names, with commas between.
pub fn names() -> String {
    WORKLOADS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// The judge file of this name, if there is such a workload.
pub fn make(name: &str, seed: u64) -> Option<Result<String, Invalid>> {
    let (_, workload) = WORKLOADS.iter().find(|&&(known, _)| known == name)?;
    Some(workload(&mut Rng::with_seed(seed)))
}

/// `count` of `items`, in random order.
fn sample<T>(random: &mut Rng, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    random.shuffle(&mut items);
    items.truncate(count);
    items
}
