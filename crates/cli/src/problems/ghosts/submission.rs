//! `--tracker`: the cases of `--scen` as a submission to the MAPF Tracker (Shen et al., 2023).

use std::collections::HashMap;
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

const HEADER: &str =
    "map_name,scen_type,type_id,agents,lower_cost,solution_cost,solution_plan,flip_up_down\n";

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
        let map = map.strip_suffix(".map")?;
        let stem = path.file_name()?.to_str()?.strip_suffix(".scen")?;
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
    has_header: bool,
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
            // The bounds of another map would be false, though the plans might pass.
            let own = format!("{}.map", name.map);
            if let Some(map) = args.map.as_ref().filter(|map| !map.is_dir() && !map.ends_with(&own))
            {
                let cause = format!("{} is for {own}, not for {}", path.display(), map.display());
                return Err(Failure::new(cause).with_remedy("give --map that file, or its folder"));
            }
            names.insert(sweep.name(place).to_owned(), name);
        }
        let destination = Destination::new("--tracker", path)?;
        if args.solve.json && destination.is_standard_output() {
            return Err(Failure::new("--tracker and --json would both go to standard output")
                .with_remedy("name a file, as in --tracker submission.csv"));
        }
        Ok(Self { destination, names, has_header: false })
    }

    /// Solves the cases. Each row is written at once, so that none is lost however the run ends.
    pub fn write(mut self, cases: Cases, args: &GhostsArgs, limits: &Limits) -> Result {
        run::each_case(case::select(cases, args.solve.case)?, limits, Worker::solve, |solved| {
            self.add_row(&solved).unwrap_or_else(|failure| console::report(&failure));
            if args.solve.json {
                report::print_json(&Record::whole(&solved));
            }
            limits.note(&solved);
        })?;
        self.begin()
    }

    /// Writes the header, unless that is done. It waits for a row, so that a refusal writes none.
    fn begin(&mut self) -> Result {
        if !self.has_header {
            self.destination.write_with(|out| out.write_all(HEADER.as_bytes()))?;
            self.has_header = true;
        }
        Ok(())
    }

    fn add_row(&mut self, solved: &Solved<Ghosts>) -> Result {
        let (Origin::Named(case), Some(plan)) = (&solved.case.origin, solved.outcome.best()) else {
            // The Tracker refuses a whole table for one row without a plan.
            let lack =
                if solved.outcome.stop().is_some() { "has no plan yet" } else { "is unsolvable" };
            console::note(format_args!("{} {lack}, and gets no row", solved.case.name()));
            return Ok(());
        };
        // It counts one wait for an agent that never moves.
        let mut lines = plan.to_moves();
        let mut cost = plan.sum_of_costs();
        for line in lines.iter_mut().filter(|line| line.is_empty()) {
            line.push('w');
            cost += 1;
        }
        self.begin()?;
        let name = &self.names[&case.scenario];
        let row = (name, case.agents, solved.lower_bound(), cost, lines.join("\n"), false);
        self.destination.append_with(|out| {
            let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
            table.serialize(row)?;
            table.flush()
        })
    }
}
