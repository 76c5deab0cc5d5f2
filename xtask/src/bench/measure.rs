//! The CPU time and peak memory of a whole process.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use wait4::Wait4;

use crate::Result;

/// A program that has used this much time gets no further runs.
const ENOUGH: Duration = Duration::from_secs(3);

/// Whether a program ended well, or as `fewest` does when a limit stopped a case.
pub fn has_answered(status: ExitStatus) -> bool {
    matches!(status.code(), Some(0 | 3))
}

/// The runs of one program on one input.
pub struct Samples {
    command: Command,
    times: Vec<Duration>,
    peak_bytes: u64,
    output: String,
}

impl Samples {
    pub fn new(command: Command) -> Self {
        Self { command, times: Vec::new(), peak_bytes: 0, output: String::new() }
    }

    pub fn name(&self) -> String {
        let program = Path::new(self.command.get_program());
        program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn add_run(&mut self, input: &Path) -> Result {
        if self.times.iter().sum::<Duration>() >= ENOUGH {
            return Ok(());
        }
        let name = self.name();
        let command = self.command.stdin(File::open(input)?).stdout(Stdio::piped());
        let mut child = (command.stderr(Stdio::null()).spawn())
            .map_err(|error| format!("cannot run {name}: {error}"))?;
        self.output.clear();
        child.stdout.take().ok_or("no pipe")?.read_to_string(&mut self.output)?;
        let used = child.wait4()?;
        if !has_answered(used.status) {
            return Err(format!("on {}, {name} ended with {}", input.display(), used.status).into());
        }
        self.times.push(used.rusage.utime + used.rusage.stime);
        self.times.sort();
        self.peak_bytes = self.peak_bytes.max(used.rusage.maxrss);
        Ok(())
    }

    /// The median of user plus system time.
    pub fn cpu_time(&self) -> Duration {
        self.times[self.times.len() / 2]
    }

    /// Linux counts a child from its parent's size, so nothing shows as smaller than `xtask`.
    pub fn peak_mib(&self) -> f64 {
        self.peak_bytes as f64 / f64::from(1 << 20)
    }

    pub fn output(&self) -> &str {
        &self.output
    }
}
