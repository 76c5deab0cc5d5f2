//! `fewest ghosts --scen`: finds a scenario's map, and makes cases of the two.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use solvers::Format;
use solvers::ghosts::{Ghosts, Grid, Scenario};

use super::present::ScenarioCase;
use crate::case::{Case, Origin, Stream};
use crate::io::{Failure, Source};

/// The bytes that numbering a map's cells adds for each of its text.
const GROWTH: u64 = 5;

/// A scenario with its map.
pub struct Benchmark {
    path: PathBuf,
    scenario: Scenario,
    map: Arc<Grid>,
}

impl Benchmark {
    /// `map` is the map's file, or its folder.
    pub fn open(path: &Path, map: Option<&Path>) -> Result<Self, Failure> {
        let scenario = Source::open(Some(path))?.read_as(Format::Scenario, 0, Scenario::read)?;
        let map = match map {
            Some(file) if !file.is_dir() => file.to_owned(),
            Some(folder) => find_map(folder, scenario.map_name())?,
            None => find_map(path.parent().unwrap_or(path), scenario.map_name())?,
        };
        let map = Source::open(Some(&map))?.read_as(Format::Map, GROWTH, Scenario::read_map)?;
        Ok(Self { path: path.to_owned(), scenario, map })
    }

    /// `counts` holds the agent count of each case. If it is empty, one case has every agent.
    pub fn cases(self, mut counts: BTreeMap<u64, u64>) -> Stream<'static, Ghosts> {
        if counts.is_empty() {
            counts.insert(1, self.scenario.agent_count() as u64);
        }
        let file = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Box::new(counts.into_iter().map(move |(number, agents)| {
            let agents = usize::try_from(agents).unwrap_or(usize::MAX);
            let instance = (self.scenario.instance(&self.map, agents))
                .map_err(|error| Failure::input(&self.path.display().to_string(), &error))?;
            let name = ScenarioCase { scenario: file.clone(), agents: agents as u64 };
            Ok(Case { number, instance, origin: Origin::Named(name) })
        }))
    }
}

/// A scenario may name its map with the folders that it had on its author's machine.
fn find_map(folder: &Path, name: &str) -> Result<PathBuf, Failure> {
    let bare_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let candidates = [folder.join(name), folder.join(bare_name)];
    candidates.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        let path = folder.join(bare_name);
        Failure::new(format!("the scenario's map is not at {}", path.display()))
            .with_remedy("give the map, or its folder, with --map")
    })
}
