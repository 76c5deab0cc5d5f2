//! Whether a peer's answers agree with ours, which `fewest --check` decides.

use std::io::Write;
use std::process::{Command, Stdio};

use super::measure::has_answered;
use crate::Result;

/// A peer's output as `fewest` would print it. Every book can be sorted, so `Case 1: -1` is a peer
/// that ran out of time, and knows no bounds.
pub fn normalise(output: &str) -> String {
    output.replace(": -1", ": 0..")
}

/// How many of the answers are more than bounds.
pub fn settled(answers: &str) -> usize {
    answers.lines().filter(|line| !line.contains("..") && !line.starts_with("at least")).count()
}

/// Gives the answers to `fewest`, which has its input and its limits already.
pub fn check(mut fewest: Command, answers: &str) -> Result {
    fewest.args(["--check", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = fewest.stderr(Stdio::null()).spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(answers.as_bytes())?;
    let findings = child.wait_with_output()?;
    if has_answered(findings.status) {
        return Ok(());
    }
    Err(String::from_utf8_lossy(&findings.stdout).trim_end().into())
}
