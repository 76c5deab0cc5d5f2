//! Measuring both sides of one workload.

use std::fmt::{self, Debug, Display};
use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::heap;

/// The sides take turns, and each is judged by its fastest run. A short race gets more rounds.
const ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_secs(1);

pub struct Race {
    pub ours: Cost,
    pub theirs: Cost,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: usize,
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>7.3} s {:>7} KiB", self.seconds, self.bytes.div_ceil(1024))
    }
}

/// Runs both sides, which must give the same answer, and compares their CPU time.
pub fn race<T: PartialEq + Debug>(ours: impl Fn() -> T, theirs: impl Fn() -> T) -> Race {
    race_by(|| ProcessTime::now().as_duration(), [&ours, &theirs])
}

/// The same by the wall clock, for a side that has several threads.
pub fn race_by_wall<T: PartialEq + Debug>(ours: impl Fn() -> T, theirs: impl Fn() -> T) -> Race {
    let start = Instant::now();
    race_by(|| start.elapsed(), [&ours, &theirs])
}

fn race_by<T: PartialEq + Debug>(clock: impl Fn() -> Duration, sides: [&dyn Fn() -> T; 2]) -> Race {
    let [ours, theirs] = sides.map(heap::peak);
    assert_eq!(ours.0, theirs.0, "the two sides disagree");
    let mut costs = [ours.1, theirs.1].map(|bytes| Cost { seconds: f64::INFINITY, bytes });
    let end = clock() + LEAST_TIME;
    for _ in (0..).take_while(|&round| round < ROUNDS || clock() < end) {
        for (side, cost) in sides.iter().zip(&mut costs) {
            let start = clock();
            black_box(side());
            cost.seconds = cost.seconds.min((clock() - start).as_secs_f64());
        }
    }
    Race { ours: costs[0], theirs: costs[1] }
}

/// Numbers that are the same in every run.
pub struct Random(Pcg32);

impl Random {
    pub fn new() -> Self {
        Self(Pcg32::new(1, 1))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }
}
