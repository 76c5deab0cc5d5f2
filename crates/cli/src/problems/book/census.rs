//! `fewest book --census`.

use serde::{Deserialize, Serialize};
use solvers::Problem;
use solvers::book::{Book, CensusError, census};

use crate::args::SolveArgs;
use crate::check::{Answers, quoted};
use crate::io::{Failure, Status, console};
use crate::job::Job;
use crate::report::{self, FORMAT};
use crate::run::Limits;

pub struct Census {
    pub items: usize,
}

#[derive(Serialize, Deserialize)]
struct CensusRecord {
    format: u64,
    problem: String,
    counts: Vec<u64>,
}

impl Job for Census {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let Some(counts) = self.count(limits)? else { return Ok(()) };
        if args.json {
            report::print_json(&CensusRecord {
                format: FORMAT,
                problem: Book::NAME.into(),
                counts,
            });
        } else {
            console::print(&(line(&counts) + "\n"));
        }
        Ok(())
    }

    fn check(self, answers: Answers, _: &SolveArgs, limits: &Limits) -> Result<(), Failure> {
        let given = read(&answers)?;
        let Some(counts) = self.count(limits)? else { return Ok(()) };
        if given == line(&counts) {
            console::print("the census is right\n");
        } else {
            let (ours, given) = (quoted(&line(&counts)), quoted(&given));
            Status::Wrong.raise();
            console::print(&format!("wrong answer: expected {ours}, given {given}\n"));
        }
        Ok(())
    }
}

impl Census {
    /// The counts, unless a limit stops them.
    fn count(&self, limits: &Limits) -> Result<Option<Vec<u64>>, Failure> {
        let counted = census(self.items, &limits.start_clock(limits.share(1)), |done, total| {
            let percent = done as f64 / total as f64 * 100.0;
            console::progress(0, Some(format!("{percent:.1}% of {total} orders")));
        });
        console::progress(0, None);
        match counted {
            Ok(counts) => Ok(Some(counts)),
            Err(CensusError::Stopped(stop)) => {
                console::note(format_args!("the census is not complete: {}", limits.explain(stop)));
                Status::Unsettled.raise();
                Ok(None)
            }
            Err(error) => Err(Failure::new(error)),
        }
    }
}

fn line(counts: &[u64]) -> String {
    counts.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

/// Saved counts, as they would be printed.
fn read(answers: &Answers) -> Result<String, Failure> {
    if !answers.is_json() {
        return Ok(answers.text.strip_suffix('\n').unwrap_or(&answers.text).to_owned());
    }
    let records: Vec<CensusRecord> = answers.objects(Book::NAME)?;
    Ok(records.iter().map(|record| line(&record.counts)).collect::<Vec<_>>().join("\n"))
}
