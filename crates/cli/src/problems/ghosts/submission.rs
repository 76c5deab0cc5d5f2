//! `--tracker`: the cases of `--scen` as a submission to the MAPF Tracker (Shen et al., 2023).

use std::collections::HashMap;
use std::io;
use std::path::Path;

use serde::Serialize;
use solvers::ghosts::Ghosts;

use super::Cases;
use super::args::GhostsArgs;
use super::sweep::Sweep;
use crate::case::{self, Origin, Solved};
use crate::io::{Destination, Failure, Result, console};
use crate::report::{self, Record};
use crate::run::{self, Limits, Worker};

const HEADER: [&str; 8] = [
    "map_name",
    "scen_type",
    "type_id",
    "agents",
    "lower_cost",
    "solution_cost",
    "solution_plan",
    "flip_up_down",
];

/// How the benchmark names a scenario.
#[derive(Serialize)]
struct BenchmarkName {
    map: String,
    kind: String,
    number: u8,
}

impl BenchmarkName {
    /// That of a file whose rows name this `map`, if the benchmark has such a name.
    fn of(path: &Path, map: &str) -> Option<Self> {
        let map = map.rsplit(['/', '\\']).next()?.strip_suffix(".map")?;
        let stem = path.file_stem()?.to_str()?;
        let (kind, digits) = stem.strip_prefix(map)?.strip_prefix('-')?.split_once('-')?;
        let number = (1..=25).find(|number: &u8| number.to_string() == digits)?;
        ["random", "even"].contains(&kind).then(|| Self {
            map: map.into(),
            kind: kind.into(),
            number,
        })
    }
}

pub struct Submission {
    destination: Destination,
    /// By the names that the cases give their scenarios.
    names: HashMap<String, BenchmarkName>,
}

impl Submission {
    /// Refuses what the Tracker would, before any time is spent on solving.
    pub fn new(path: &Path, args: &GhostsArgs) -> Result<Self> {
        let mut sweep = Sweep::new(args);
        let mut names = HashMap::new();
        for (place, path) in args.scen.iter().enumerate() {
            let name = sweep.file(place)?.map_name().and_then(|map| BenchmarkName::of(path, map));
            let name = name.ok_or_else(|| {
                Failure::new(format!("{} is not named as a scenario of the benchmark", path.display()))
                    .with_remedy("the Tracker knows MAP-random-N.scen and MAP-even-N.scen, with N from 1 to 25 and rows that name MAP.map")
            })?;
            names.insert(sweep.name(place).to_owned(), name);
        }
        let destination = Destination::new("--tracker", path)?;
        if args.solve.json && destination.is_standard_output() {
            return Err(Failure::new("--tracker and --json would both go to standard output")
                .with_remedy("name a file, as in --tracker submission.csv"));
        }
        Ok(Self { destination, names })
    }

    /// Solves the cases. If the input breaks off, the rows up to there are kept.
    pub fn write(&self, cases: Cases, args: &GhostsArgs, limits: &Limits) -> Result {
        let cases = case::select(cases, args.solve.case)?;
        let mut ending = Ok(());
        self.destination.write_with(|out| {
            let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
            let mut written = table.write_record(HEADER).map_err(io::Error::from);
            ending = run::each_case(cases, limits, Worker::solve, |solved| {
                if args.solve.json {
                    report::print_json(&Record::whole(&solved));
                }
                limits.note(&solved);
                if written.is_ok() {
                    written = self.add_row(&solved, &mut table);
                }
            });
            written.and_then(|()| table.flush())
        })?;
        ending
    }

    fn add_row(
        &self,
        solved: &Solved<Ghosts>,
        table: &mut csv::Writer<impl io::Write>,
    ) -> io::Result<()> {
        let (Origin::Named(case), Some(plan)) = (&solved.case.origin, solved.outcome.best()) else {
            // The Tracker refuses a whole table for one row without a plan.
            console::note(format_args!("{} has no plan, and so no row", solved.case.name()));
            return Ok(());
        };
        // It counts one wait for an agent that never moves.
        let mut lines = plan.to_moves();
        let mut cost = plan.sum_of_costs();
        for line in lines.iter_mut().filter(|line| line.is_empty()) {
            line.push('w');
            cost += 1;
        }
        let name = &self.names[&case.scenario];
        table.serialize((
            name,
            case.agents,
            solved.lower_bound(),
            cost,
            lines.join("\n"),
            false,
        ))?;
        table.flush()
    }
}
