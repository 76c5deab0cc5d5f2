//! `fewest stress`: runs somebody's solution on generated files until it fails on one.

mod args;
mod child;
mod family;
pub mod generate;
mod report;
mod shrink;
mod summary;
mod trial;

use std::path::Path;
use std::time::{Duration, Instant};

pub use args::{GenArgs, ProblemName, StressArgs};
use child::{Allowance, Ending};
use report::report;
use summary::Summary;
use trial::Trial;

use crate::args::LimitArgs;
use crate::case::Presented;
use crate::case::words::counted;
use crate::io::{self, Destination, Failure, Result, Status, console, interrupt};
use crate::run::Limits;

pub fn run<P: Presented>(args: &StressArgs) -> Result {
    args.command.iter().for_each(|word| io::protect(Path::new(word)));
    let destination =
        args.save.as_deref().map(|path| Destination::new("--save", path)).transpose()?;
    family::adopt();
    interrupt::hold_main();
    let limits = Limits::new(&LimitArgs::default());
    let mut summary = Summary::default();
    for run in 0..args.runs {
        console::progress(0, Some(format!("file {} of {}", run + 1, args.runs)));
        let seed = args.file.seed.wrapping_add(run);
        let instances = generate::instances::<P>(&args.file, seed)?;
        let instances = instances.take_while(|_| !interrupt::happened()).collect();
        let trial = Trial::<P>::run(instances, args, allowance(args), &limits)?;
        if interrupt::happened() {
            console::print(&summary.interrupted());
            return Ok(());
        }
        if trial.fault.is_some() {
            Status::Wrong.raise();
            let small = shrink_trial(trial, args, &limits)?;
            let is_flaky = is_flaky(&small, args, &limits)?;
            console::progress(0, None);
            console::print(&report(&small, seed, is_flaky));
            let Some(destination) = destination else { return Ok(()) };
            destination.write_with(|out| out.write_all(small.input.as_bytes()))?;
            console::print(&format!("\nThe input is saved as {}.\n", destination.path.display()));
            return Ok(());
        }
        summary.add(&trial, seed);
    }
    console::print(&summary.finished());
    if summary.unsettled > 0 {
        Status::Unsettled.raise();
        let cases = counted(summary.unsettled, "case");
        console::note(format!("we could not settle {cases}, nor confirm yours; lower --size"));
    }
    Ok(())
}

fn allowance(args: &StressArgs) -> Option<Allowance> {
    args.time_limit.0.map(Allowance::of)
}

/// Whether the same input passes on another run. A hang is not waited out again, and an input
/// that was shrunk to the edge of the memory limit may well pass.
fn is_flaky<P: Presented>(trial: &Trial<P>, args: &StressArgs, limits: &Limits) -> Result<bool> {
    let is_limit = matches!(trial.ran.ending, Ending::TimedOut { .. } | Ending::OverMemory { .. });
    let reruns = if is_limit { 0 } else { 3 };
    for _ in (0..reruns).take_while(|_| !interrupt::happened()) {
        let again = Trial::<P>::run(trial.instances(), args, allowance(args), limits)?;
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
) -> Result<Trial<P>> {
    let full = allowance(args);
    let kind = trial.kind();
    // Shrinking takes hundreds of runs, too many to wait out each that hangs.
    let brief = match trial.ran.ending {
        Ending::TimedOut { limit, .. } => (limit.cpu / 40).max(Duration::from_millis(250)),
        _ => (trial.ran.time * 4).max(Duration::from_secs(1)),
    };
    let cpu = brief.min(full.map_or(Duration::MAX, |full| full.cpu));
    let brief = Allowance { cpu, clock: brief * 2 };
    let attempt = |instances: &[P::Instance], limit: Option<Allowance>| {
        let cases = counted(instances.len() as u64, "case");
        console::progress(0, Some(format!("shrinking: {cases}")));
        let trial = Trial::<P>::run(instances.to_vec(), args, limit, limits)?;
        Ok::<_, Failure>(Some(trial).filter(|trial| trial.kind() == kind && !interrupt::happened()))
    };
    let small =
        shrink::shrink::<P, _>(trial.instances(), |instances| attempt(instances, Some(brief)))?;
    let Some(small) = small else { return Ok(trial) };
    if !matches!(small.ran.ending, Ending::TimedOut { limit, .. } if Some(limit) != full) {
        return Ok(small);
    }
    if let Some(confirmed) = attempt(&small.instances(), full)? {
        return Ok(confirmed);
    }
    // The program is slow, not stuck. Only the full limit tells, so there is time for few runs.
    let start = Instant::now();
    let patience = full.map_or(Duration::ZERO, |full| full.cpu.saturating_mul(10));
    let small = shrink::shrink::<P, _>(trial.instances(), |instances| {
        if start.elapsed() < patience { attempt(instances, full) } else { Ok(None) }
    })?;
    Ok(small.unwrap_or(trial))
}
