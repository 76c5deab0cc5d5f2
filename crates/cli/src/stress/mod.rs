//! `fewest stress`: runs somebody's solution on generated files until it fails on one.

mod child;
mod family;
mod report;
mod shrink;
mod trial;

use std::time::{Duration, Instant};

use child::Ending;
use report::report;
use trial::Trial;

use crate::args::StressArgs;
use crate::commands;
use crate::failure::Failure;
use crate::io::{self, console};
use crate::present::{Presented, counted};
use crate::run::Limits;
use crate::status::Status;

pub fn run<P: Presented>(args: &StressArgs) -> Result<Status, Failure> {
    family::adopt();
    let limits = Limits::new(&Default::default());
    let time_limit = args.time_limit.0;
    let mut status = Status::Settled;
    let mut cases = 0;
    for run in 0..args.runs {
        console::progress(0, Some(format!("file {} of {}", run + 1, args.runs)));
        let seed = args.file.seed.wrapping_add(run);
        let instances = commands::instances::<P>(&args.file, seed)?;
        let trial = Trial::<P>::run(instances, &args.command, time_limit, &limits)?;
        if console::interrupted() {
            console::print(&format!("Interrupted, with no fault in {}.\n", counted(run, "file")));
            return Ok(Status::Interrupted);
        }
        if trial.fault.is_some() {
            let small = shrink_trial(trial, args, &limits)?;
            console::progress(0, None);
            console::print(&report(&small, seed));
            if let Some(path) = &args.save {
                io::write_file(path, &small.input)?;
                console::print(&format!("\nThe input is saved as {}.\n", path.display()));
            }
            return Ok(Status::Wrong);
        }
        cases += trial.solved.len() as u64;
        status =
            trial.solved.iter().map(|solved| solved.note_limit(&limits)).fold(status, Ord::max);
    }
    let (files, cases) = (counted(args.runs, "file"), counted(cases, "case"));
    console::print(&format!("No fault in {files}, with {cases}.\n"));
    Ok(status)
}

/// The trial of the smallest input found that has the same kind of fault.
fn shrink_trial<P: Presented>(
    trial: Trial<P>,
    args: &StressArgs,
    limits: &Limits,
) -> Result<Trial<P>, Failure> {
    let (full, kind) = (args.time_limit.0, trial.kind());
    // Shrinking takes hundreds of runs, too many to wait out each that hangs.
    let brief = match trial.ran.ending {
        Ending::TimedOut(limit) => limit / 40,
        _ => trial.ran.time * 4,
    };
    let brief = brief.max(Duration::from_millis(250)).min(full.unwrap_or(Duration::MAX));
    let attempt = |instances: &[P::Instance], limit: Option<Duration>| {
        console::progress(
            0,
            Some(format!("shrinking: {}", counted(instances.len() as u64, "case"))),
        );
        let trial = Trial::<P>::run(instances.to_vec(), &args.command, limit, limits)?;
        Ok::<_, Failure>(
            Some(trial).filter(|trial| trial.kind() == kind && !console::interrupted()),
        )
    };
    let small =
        shrink::shrink::<P, _>(trial.instances(), |instances| attempt(instances, Some(brief)))?;
    let Some(small) = small else { return Ok(trial) };
    if !matches!(small.ran.ending, Ending::TimedOut(limit) if Some(limit) != full) {
        return Ok(small);
    }
    if let Some(confirmed) = attempt(&small.instances(), full)? {
        return Ok(confirmed);
    }
    // The program is slow, not stuck. Only the full limit tells, so there is time for few runs.
    let (start, patience) = (Instant::now(), full.unwrap_or_default().saturating_mul(10));
    let small = shrink::shrink::<P, _>(trial.instances(), |instances| {
        if start.elapsed() < patience { attempt(instances, full) } else { Ok(None) }
    })?;
    Ok(small.unwrap_or(trial))
}
