//! The JSON objects that `--json` writes and `--check` reads. Saved ones must always load.

use std::io::{BufWriter, Write};

use serde::{Deserialize, Serialize};
use solvers::{Proof, Verdict};

use crate::case::{Origin, Presented, Solved};
use crate::io::console;

/// The version of the format that is written.
pub const FORMAT: u64 = 1;

/// One case.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Record<'a, P: Presented> {
    format: u64,
    problem: &'static str,
    case: u64,
    #[serde(flatten)]
    name: Option<&'a P::Name>,
    status: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    length: Option<u64>,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    #[serde(flatten)]
    fields: P::Fields,
    stats: Stats,
}

/// A record's `status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Optimal,
    Unsolvable,
    Bounded,
}

#[derive(Serialize)]
struct Stats {
    seconds: f64,
    expanded: u64,
    generated: u64,
}

impl<'a, P: Presented> Record<'a, P> {
    pub fn new(solved: &'a Solved<P>) -> Self {
        let Solved { case, outcome, time } = solved;
        let (status, reason) = match outcome.verdict() {
            Verdict::Optimal(_) => (Standing::Optimal, None),
            Verdict::Unsolvable(reason) => (Standing::Unsolvable, Some(reason.to_string())),
            Verdict::Stopped { stop, .. } => (Standing::Bounded, Some(stop.to_string())),
        };
        let mut fields = P::summary(&case.instance, outcome.best());
        if let Some(solution) = outcome.best() {
            P::save(&case.instance, solution, &mut fields);
        }
        Self {
            format: FORMAT,
            problem: P::NAME,
            case: case.number,
            name: match &case.origin {
                Origin::Judge | Origin::Options => None,
                Origin::Named(name) => Some(name),
            },
            status,
            reason,
            length: outcome.best().map(P::length),
            lower_bound: solved.lower_bound(),
            proof: solved.proof().map(Proof::to_string),
            fields,
            stats: Stats {
                seconds: time.as_micros() as f64 / 1e6,
                expanded: outcome.counters().expanded,
                generated: outcome.counters().generated,
            },
        }
    }
}

/// Prints a record as a line of JSON, without holding all its text.
pub fn print_json(record: &impl Serialize) {
    let mut out = BufWriter::with_capacity(1 << 10, console::Printer);
    let written = serde_json::to_writer(&mut out, record).map_err(Into::into);
    written.and_then(|()| writeln!(out)).expect("a record holds only strings, numbers and lists");
}
