//! Measuring both sides of one workload.

use std::alloc::System;
use std::fmt::{self, Debug, Display};

use cpu_time::ProcessTime;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::system();

/// The sides take turns, and each is judged by its fastest run.
const ROUNDS: usize = 3;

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

/// Runs both sides, which must give the same answer.
pub fn race<T: PartialEq + Debug>(ours: impl Fn() -> T, theirs: impl Fn() -> T) -> Race {
    let unmeasured = Cost { seconds: f64::INFINITY, bytes: 0 };
    let mut race = Race { ours: unmeasured, theirs: unmeasured };
    for _ in 0..ROUNDS {
        let answers = (measure(&ours, &mut race.ours), measure(&theirs, &mut race.theirs));
        assert_eq!(answers.0, answers.1, "the two sides disagree");
    }
    race
}

fn measure<T>(side: impl Fn() -> T, cost: &mut Cost) -> T {
    let start = ProcessTime::now();
    HEAP.reset_peak_memory();
    let (answer, bytes) = (side(), HEAP.get_peak_memory());
    *cost = Cost { seconds: cost.seconds.min(start.elapsed().as_secs_f64()), bytes };
    answer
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
