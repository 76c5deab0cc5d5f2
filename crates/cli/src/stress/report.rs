//! What a contestant is shown: the small input, both outputs, and our solution.

use super::child::Ending;
use super::trial::{Fault, Trial};
use crate::case::Presented;
use crate::case::words::counted;
use crate::io::interrupt;
use crate::report;

/// Of a long output, this many lines are shown.
const MOST_LINES: usize = 40;

pub fn report<P: Presented>(trial: &Trial<P>, seed: u64, is_flaky: bool) -> String {
    let Some(Fault { description, case }) = &trial.fault else { return String::new() };
    let cases = counted(trial.solved.len() as u64, "case");
    let mut text = format!("Seed {seed} fails. Shrunk to {cases}:\n{description}\n");
    text += &format!("\nInput:\n{}", trial.input);
    text += &section("Expected output", &trial.expected());
    text += &section("Your output", &trial.ran.output);
    if !trial.ran.errors.is_empty() {
        text += &section("Your standard error", &trial.ran.errors);
    }
    if let Some(solved) = trial.solved.get(*case).or(trial.solved.last()) {
        text += &format!("\nOur solution to {}:\n{}", solved.case.name(), report::show(solved));
    }
    if let Some(hint) = hint(trial, is_flaky) {
        text += &format!("\nHint: {hint}\n");
    }
    text
}

fn hint<P: Presented>(trial: &Trial<P>, is_flaky: bool) -> Option<&'static str> {
    let is_silent = trial.ran.output.trim().is_empty();
    Some(match trial.ran.ending {
        _ if is_flaky => {
            "the same input passes on some runs. Look for uninitialised memory, or a random seed."
        }
        Ending::Exited if is_silent => {
            "nothing was printed. A leftover `freopen` would cause that: the program must read \
             standard input and write standard output."
        }
        _ if trial.solved.len() > 1 && !interrupt::happened() => {
            "the fault needs more than one case. Look for state that is not reset between cases."
        }
        Ending::OverMemory { .. } => return None,
        _ if is_silent => {
            "nothing was printed. Buffered output is lost when a program crashes or is stopped; \
             a leftover `freopen` would also cause that."
        }
        _ => return None,
    })
}

fn section(title: &str, text: &str) -> String {
    const LONGEST_LINE: usize = 600;
    let mut section = format!("\n{title}:\n");
    for line in text.lines().take(MOST_LINES) {
        let readable =
            line.chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c });
        section.extend(readable.take(LONGEST_LINE));
        section += if line.chars().nth(LONGEST_LINE).is_some() { "…\n" } else { "\n" };
    }
    match text.lines().count() {
        0 => section + "(nothing)\n",
        1..=MOST_LINES => section,
        _ => section + "…\n",
    }
}
