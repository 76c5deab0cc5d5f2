//! What the runs that passed add up to.

use std::time::Duration;

use super::trial::Trial;
use crate::case::Presented;
use crate::case::words::counted;
use crate::io::memory::MIB;

#[derive(Default)]
pub struct Summary {
    files: u64,
    cases: u64,
    /// The cases that we could not settle ourselves.
    pub unsettled: u64,
    /// The most CPU time of a run, and its seed.
    slowest: Option<(Duration, u64)>,
    peak_bytes: u64,
}

impl Summary {
    pub fn add<P: Presented>(&mut self, trial: &Trial<P>, seed: u64) {
        self.files += 1;
        self.cases += trial.solved.len() as u64;
        self.unsettled += trial.solved.iter().filter_map(|one| one.outcome.stop()).count() as u64;
        if let Some(usage) = trial.ran.usage {
            self.slowest = self.slowest.max(Some((usage.cpu, seed)));
            self.peak_bytes = self.peak_bytes.max(usage.peak_bytes);
        }
    }

    pub fn finished(&self) -> String {
        let (files, cases) = (counted(self.files, "file"), counted(self.cases, "case"));
        format!("No fault in {files}, with {cases}.\n{}", self.usage())
    }

    pub fn interrupted(&self) -> String {
        format!("Interrupted, with no fault in {}.\n{}", counted(self.files, "file"), self.usage())
    }

    fn usage(&self) -> String {
        let Some((cpu, seed)) = self.slowest else { return String::new() };
        let (seconds, mib) = (cpu.as_secs_f64(), self.peak_bytes as f64 / MIB as f64);
        format!(
            "Slowest run: {seconds:.3} s of CPU time, on seed {seed}. Peak memory: {mib:.1} MiB.\n"
        )
    }
}
