//! One run of the user's program, within limits on its time, its memory and its output.
//!
//! Its three streams are files, as on a judge: no pipe can fill up, or be held open by a process
//! that it left behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{Family, Usage};
use crate::io::{Failure, Result, decode, interrupt, memory};

/// Debug prints may be long, and are no fault until they threaten the disk.
const LONGEST_ERRORS: u64 = 256 << 20;

/// The least time between two looks at a running program, which are dear. One that takes memory
/// as fast as it can gets some tens of MiB further.
const LOOK_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    /// User plus system time, as a judge counts it.
    pub cpu: Duration,
    /// Ends a program that waits for ever, and so uses no time.
    pub clock: Duration,
}

impl Allowance {
    /// The clock allows for a machine that is busy with other things.
    pub fn of(cpu: Duration) -> Self {
        Self { cpu, clock: cpu.saturating_mul(4).saturating_add(Duration::from_secs(2)) }
    }
}

pub struct Ran {
    pub ending: Ending,
    /// By the clock.
    pub time: Duration,
    /// What it used, if it ended by itself.
    pub usage: Option<Usage>,
    pub output: String,
    /// The start of its standard error.
    pub errors: String,
}

pub enum Ending {
    Exited,
    Crashed(ExitStatus),
    TimedOut { limit: Allowance, by_the_clock: bool },
    OverMemory { limit: u64 },
    Flooded,
    Interrupted,
}

impl Ending {
    /// The ending of a program that has used too much, if this one has.
    fn over_limit(usage: Usage, time: Option<Allowance>, memory: Option<u64>) -> Option<Self> {
        let memory = memory.filter(|&limit| usage.peak_bytes > limit);
        let time = time.filter(|limit| usage.cpu > limit.cpu);
        let timed_out = time.map(|limit| Self::TimedOut { limit, by_the_clock: false });
        memory.map(|limit| Self::OverMemory { limit }).or(timed_out)
    }
}

pub fn run(
    command: &[OsString],
    input: &str,
    time_limit: Option<Allowance>,
    memory_limit: Option<u64>,
    longest_output: u64,
) -> Result<Ran> {
    let scratch =
        |error: io::Error| Failure::file("use a scratch file in", &std::env::temp_dir(), &error);
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]);
    let streams = Streams::attach(&mut process, input).map_err(scratch)?;
    // The program starts as a copy of us, which counts in its final peak. Only more is its own.
    let inherited = memory::resident();
    let start = Instant::now();
    let mut family = Family::start(process).map_err(|error| cannot_start(&command[0], &error))?;
    let look_after = |elapsed: Duration, cpu: Duration| match (time_limit, memory_limit) {
        (_, Some(_)) => elapsed + LOOK_INTERVAL,
        // One thread cannot use up what is left any sooner.
        (Some(limit), None) => elapsed
            .saturating_add(limit.cpu.saturating_sub(cpu).max(LOOK_INTERVAL))
            .min(limit.clock),
        (None, None) => Duration::MAX,
    };
    let mut next_look = look_after(Duration::ZERO, Duration::ZERO);
    let (ending, usage) = loop {
        let exit = family.exit().map_err(|error| cannot_start(&command[0], &error))?;
        let usage = exit.map(|(_, usage)| usage);
        let elapsed = start.elapsed();
        let ending = match exit {
            _ if interrupt::happened() => Ending::Interrupted,
            _ if streams.overflow(longest_output).map_err(scratch)? => Ending::Flooded,
            Some((status, usage)) => {
                let memory_limit = memory_limit.filter(|_| usage.peak_bytes > inherited);
                let own = if status.success() { Ending::Exited } else { Ending::Crashed(status) };
                Ending::over_limit(usage, time_limit, memory_limit).unwrap_or(own)
            }
            None if elapsed >= next_look => {
                let usage = family.usage();
                let waited_out = time_limit.filter(|limit| elapsed >= limit.clock);
                let waited_out =
                    waited_out.map(|limit| Ending::TimedOut { limit, by_the_clock: true });
                next_look = look_after(elapsed, usage.cpu);
                match Ending::over_limit(usage, time_limit, memory_limit).or(waited_out) {
                    Some(ending) => ending,
                    None => continue,
                }
            }
            None => {
                thread::sleep((elapsed / 8).min(Duration::from_millis(5)));
                continue;
            }
        };
        break (ending, usage);
    };
    drop(family);
    let output = start_of(streams.output, longest_output).map_err(scratch)?;
    let errors = start_of(streams.errors, 16 << 10).map_err(scratch)?;
    Ok(Ran { ending, time: start.elapsed(), usage, output, errors })
}

struct Streams {
    output: File,
    errors: File,
}

impl Streams {
    fn attach(process: &mut Command, input: &str) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        process.stdin(stdin).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        Ok(Self { output, errors })
    }

    fn overflow(&self, longest_output: u64) -> io::Result<bool> {
        let (output, errors) = (self.output.metadata()?, self.errors.metadata()?);
        Ok(output.len() > longest_output || errors.len() > LONGEST_ERRORS)
    }
}

fn start_of(mut file: File, length: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}

fn cannot_start(program: &OsString, error: &io::Error) -> Failure {
    let path = Path::new(program);
    let remedy = match error.kind() {
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            Some(format!("for the file in this folder, write ./{}", path.display()))
        }
        ErrorKind::NotFound if program.to_string_lossy().contains(' ') => Some(
            "no shell is used: give the program and each argument as words of their own".into(),
        ),
        ErrorKind::PermissionDenied => {
            Some("name the compiled program, or the interpreter and then the script".into())
        }
        _ => None,
    };
    Failure::file("run", path, error).with_further_remedy(remedy)
}
