//! `fewest book --census`.

use solvers::Problem;
use solvers::book::{Book, CensusError, census};

use crate::args::{SolveArgs, TimeLimit};
use crate::check::{Answers, quoted};
use crate::failure::Failure;
use crate::io::console;
use crate::present::{CensusRecord, Record};
use crate::run::Limits;
use crate::status::Status;

pub fn run(items: usize, args: &SolveArgs) -> Result<(), Failure> {
    let given = args.check.as_deref().map(|path| read(&Answers::open(path)?)).transpose()?;
    let limits = Limits::with_default_time(&args.limits, TimeLimit(None));
    let counted = census(items, &limits.start_clock(limits.share(1)), |done, total| {
        let percent = done as f64 / total as f64 * 100.0;
        console::progress(0, Some(format!("{percent:.1}% of {total} orders")));
    });
    console::progress(0, None);
    let counts = match counted {
        Ok(counts) => counts,
        Err(CensusError::Stopped(stop)) => {
            console::note(format_args!("the census is not complete: {}", limits.explain(stop)));
            Status::Unsettled.raise();
            return Ok(());
        }
        Err(error) => return Err(Failure::new(error)),
    };
    let ours = line(&counts);
    let report = match given {
        Some(given) if given == ours => "the census is right".into(),
        Some(given) => {
            let (ours, given) = (quoted(&ours), quoted(&given));
            Status::Wrong.raise();
            format!("wrong answer: expected {ours}, given {given}")
        }
        None if args.json => {
            CensusRecord { format: Record::FORMAT, problem: Book::NAME.into(), counts }.to_line()
        }
        None => ours,
    };
    console::print(&(report + "\n"));
    Ok(())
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
