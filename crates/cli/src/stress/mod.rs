//! `fewest stress`: runs somebody's solution on generated files until it fails on one.

mod args;
mod child;
mod family;
pub mod generate;
mod report;
mod shrink;
mod trial;

use std::path::Path;
use std::time::{Duration, Instant};

pub use args::{GenArgs, ProblemName, StressArgs};
use child::Ending;
use report::report;
use trial::Trial;

use crate::args::LimitArgs;
use crate::case::Presented;
use crate::case::words::counted;
use crate::io::{self, Destination, Failure, Status, console, interrupt};
use crate::run::Limits;

pub fn run<P: Presented>(args: &StressArgs) -> Result<(), Failure> {
    args.command.iter().for_each(|word| io::protect(Path::new(word)));
    let destination =
        args.save.as_deref().map(|path| Destination::new("--save", path)).transpose()?;
    family::adopt();
    let limits = Limits::new(&LimitArgs::default());
    let (mut cases, mut unsettled) = (0, 0);
    for run in 0..args.runs {
        console::progress(0, Some(format!("file {} of {}", run + 1, args.runs)));
        let seed = args.file.seed.wrapping_add(run);
        let instances = generate::instances::<P>(&args.file, seed)?;
        let trial = Trial::<P>::run(instances, &args.command, args.time_limit.0, &limits)?;
        if interrupt::happened() {
            console::print(&format!("Interrupted, with no fault in {}.\n", counted(run, "file")));
            return Ok(());
        }
        if trial.fault.is_some() {
            Status::Wrong.raise();
            let small = shrink_trial(trial, args, &limits)?;
            let is_flaky = is_flaky(&small, args, &limits)?;
            console::progress(0, None);
            console::print(&report(&small, seed, is_flaky));
            return destination.map_or(Ok(()), |destination| save(&small.input, &destination));
        }
        cases += trial.solved.len() as u64;
        unsettled += trial.solved.iter().filter_map(|solved| solved.outcome.stop()).count() as u64;
    }
    let (files, cases) = (counted(args.runs, "file"), counted(cases, "case"));
    console::print(&format!("No fault in {files}, with {cases}.\n"));
    if unsettled > 0 {
        Status::Unsettled.raise();
        let cases = counted(unsettled, "case");
        console::note(format!("we could not settle {cases}, nor confirm yours; lower --size"));
    }
    Ok(())
}

fn save(input: &str, destination: &Destination) -> Result<(), Failure> {
    destination.write(input)?;
    console::print(&format!("\nThe input is saved as {}.\n", destination.path().display()));
    Ok(())
}

/// Whether the same input passes on another run. A hang is not waited out again.
fn is_flaky<P: Presented>(
    trial: &Trial<P>,
    args: &StressArgs,
    limits: &Limits,
) -> Result<bool, Failure> {
    let reruns = if let Ending::TimedOut(_) = trial.ran.ending { 0 } else { 3 };
    for _ in (0..reruns).take_while(|_| !interrupt::happened()) {
        let again = Trial::<P>::run(trial.instances(), &args.command, args.time_limit.0, limits)?;
        if again.fault.is_none() && !interrupt::happened() {
            return Ok(true);
        }
    }
    Ok(false)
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
        Ending::TimedOut(limit) => (limit / 40).max(Duration::from_millis(250)),
        _ => (trial.ran.time * 4).max(Duration::from_secs(1)),
    };
    let brief = brief.min(full.unwrap_or(Duration::MAX));
    let attempt = |instances: &[P::Instance], limit: Option<Duration>| {
        console::progress(
            0,
            Some(format!("shrinking: {}", counted(instances.len() as u64, "case"))),
        );
        let trial = Trial::<P>::run(instances.to_vec(), &args.command, limit, limits)?;
        Ok::<_, Failure>(Some(trial).filter(|trial| trial.kind() == kind && !interrupt::happened()))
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
