//! `fewest ghosts`.

mod answers;
mod args;
mod drawing;
mod paths;
mod present;
mod scenario;
mod settings;
mod show;
mod submission;
mod sweep;

use std::collections::BTreeMap;

use solvers::ghosts::{Ghosts, Instance, Solution};

pub use args::GhostsArgs;
use settings::Settings;
use submission::Submission;
use sweep::Sweep;

use crate::args::SolveArgs;
use crate::case::{self, Case, Stream};
use crate::check::{self, Answers};
use crate::io::{Result, stale};
use crate::job::{Batch, Job};
use crate::report::{Export, svg};
use crate::run::Limits;

type Cases = Stream<'static, Ghosts>;

pub fn run(args: &GhostsArgs) -> Result {
    stale::expect(args.plan.as_deref(), "0:(", || "solved=0\n".into());
    stale::expect(args.plan.as_deref(), "statistics:\n  success: true", || {
        Instance::NO_SCHEDULE.into()
    });
    svg::outdate(args.svg.as_deref());
    args.run(&args.solve, &Limits::new(&args.solve.limits).within(&args.anytime))
}

impl Job for &GhostsArgs {
    fn answer(self, args: &SolveArgs, limits: &Limits) -> Result {
        let settings = match self.tracker {
            Some(_) => self.settings.for_tracker()?,
            None => self.settings,
        };
        let cases = match self.scen.is_empty() {
            true => case::from_judge_file(self.file.as_deref(), args.strict)?,
            false => Sweep::new(self).all(self),
        };
        let (certify, files) = (self.certify, [&self.plan, &self.svg, &self.tracker]);
        let shows_plan =
            args.wants_records() || args.show || files.iter().any(|file| file.is_some());
        let asked = move |case: Case<Ghosts>| Case {
            instance: case.instance.with_certificate(certify).with_polish(shows_plan),
            ..case
        };
        let cases = Box::new(
            with_settings(cases, settings, BTreeMap::new()).map(move |case| case.map(asked)),
        );
        if let Some(path) = &self.tracker {
            return Submission::new(path, self)?.write(cases, self, limits);
        }
        let plan = Export::<Ghosts>::new("--plan", self.plan.as_deref(), |case, plan| {
            let instance = &case.instance;
            if instance.roadmap().is_some() || instance.rules().disappears_at_goal() {
                return Box::new(instance.schedule(plan));
            }
            let none = || format!("agents={}\nsolved=0\n", instance.agent_count());
            Box::new(plan.map_or_else(none, Solution::to_plan))
        })?;
        Batch {
            cases: drawable(cases, self),
            exports: plan.into_iter().chain(svg(self)?).collect(),
        }
        .answer(args, limits)
    }

    fn check(self, given: Answers, args: &SolveArgs, limits: &Limits) -> Result {
        if !given.is_judge_output
            && let Some(plans) = answers::written_plans(&given)?
        {
            let name = given.name.clone();
            drop(given);
            let settings = self.settings.for_planner(plans[0].objective(), args.valid_only)?;
            let (cases, plans) = answers::match_plans(plans, settings, name, self)?;
            return check::saved(drawable(cases, self), plans, svg(self)?, args, limits);
        }
        let saved = answers::saved_cases(&given, self)?;
        let mut settings = BTreeMap::new();
        for saved in &saved {
            settings.insert(saved.case, self.settings.with_saved(saved.settings, saved.case)?);
        }
        let cases = match self.scen.is_empty() {
            true => case::from_judge_file(self.file.as_deref(), args.strict)?,
            false => answers::sweep_of_saved(&saved, self)?,
        };
        let cases = drawable(with_settings(cases, self.settings, settings), self);
        check::run(cases, &given, svg(self)?, args, limits)
    }
}

fn svg(args: &GhostsArgs) -> Result<Option<Export<Ghosts>>> {
    Export::drawing(args.svg.as_deref(), |case, plan| drawing::draw(&case.instance, plan))
}

/// Refuses, before any solving, a case that `--svg` could not draw.
fn drawable(cases: Cases, args: &GhostsArgs) -> Cases {
    match args.svg {
        Some(_) => Box::new(
            cases.map(|case| case.and_then(|it| drawing::check(&it.instance).map(|()| it))),
        ),
        None => cases,
    }
}

/// `saved` holds the settings of those cases that do not take the options'.
fn with_settings(cases: Cases, options: Settings, saved: BTreeMap<u64, Settings>) -> Cases {
    Box::new(cases.map(move |case| {
        let case = case?;
        let settings = saved.get(&case.number).unwrap_or(&options);
        Ok(Case { instance: settings.apply(case.instance)?, ..case })
    }))
}
