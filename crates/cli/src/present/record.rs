//! The JSON objects that `--json` writes and `--check` reads. Saved ones must always load.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use solvers::Verdict;

use super::Presented;
use crate::case::Origin;
use crate::solved::Solved;

/// One case. Numbers in a solution are signed, so that a negative one is judged, not refused.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    pub problem: String,
    pub case: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agents: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    pub status: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub length: Option<u64>,
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paths: Option<Vec<Vec<[i32; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum_of_costs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<[i64; 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated: Option<String>,
    #[serde(skip_deserializing)]
    stats: Stats,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Optimal,
    Unsolvable,
    #[default]
    Bounded,
}

#[derive(Debug, Default, Serialize)]
struct Stats {
    seconds: f64,
    expanded: u64,
    generated: u64,
}

impl Record {
    /// The version of the format that is written.
    pub const FORMAT: u64 = 1;

    pub fn new<P: Presented>(Solved { case, outcome }: &Solved<P>, time: Duration) -> Self {
        let length = outcome.best().map(P::length);
        let (status, reason, lower_bound) = match outcome.verdict() {
            Verdict::Optimal(_) => (Standing::Optimal, None, length),
            Verdict::Unsolvable(reason) => (Standing::Unsolvable, Some(reason.to_string()), None),
            Verdict::Stopped { stop, lower_bound, .. } => {
                (Standing::Bounded, Some(stop.to_string()), Some(*lower_bound))
            }
        };
        let mut record = Self {
            format: Self::FORMAT,
            problem: P::NAME.into(),
            case: case.number,
            status,
            reason,
            length,
            lower_bound,
            stats: Stats {
                seconds: time.as_micros() as f64 / 1e6,
                expanded: outcome.counters().expanded,
                generated: outcome.counters().generated,
            },
            ..Self::default()
        };
        match case.origin.clone() {
            Origin::Judge | Origin::Options => {}
            Origin::Scenario { file, agents } => {
                (record.scenario, record.agents) = (Some(file), Some(agents as u64));
            }
            Origin::Genomes { from, to } => (record.from, record.to) = (Some(from), Some(to)),
        }
        if let Some(solution) = outcome.best() {
            P::save(solution, &mut record);
        }
        record
    }

    pub fn to_line(&self) -> String {
        to_line(self)
    }
}

/// A census.
#[derive(Debug, Serialize, Deserialize)]
pub struct CensusRecord {
    pub format: u64,
    pub problem: String,
    pub counts: Vec<u64>,
}

impl CensusRecord {
    pub fn to_line(&self) -> String {
        to_line(self)
    }
}

fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record holds only strings, numbers and lists")
}
