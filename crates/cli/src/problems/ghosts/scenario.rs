//! A file that `--scen` names, with its map.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use solvers::ghosts::{Grid, Instance, Scenario, YamlScenario};

use super::present::grid_bytes;
use crate::io::{self, Failure, Format, Result, Source, memory};

/// The bytes that numbering a map's cells adds for each of its text.
const GROWTH: u64 = 5;

pub struct ScenarioFile {
    /// What messages call it.
    name: String,
    contents: Contents,
}

enum Contents {
    MovingAi(Scenario, Arc<Grid>),
    Yaml(YamlScenario),
}

impl ScenarioFile {
    pub fn open(path: &Path, maps: &mut Maps) -> Result<Self> {
        let mut source = Source::open(Some(path))?;
        let name = source.name.clone();
        let has_extension = path.extension().is_some_and(|end| end == "yaml" || end == "yml");
        let start = source.peek()?;
        let is_json = start.trim_ascii_start().starts_with(b"{");
        if !has_extension && !is_json && !YamlScenario::recognises(&io::decode(&start)) {
            let scenario = source.read_as(Format::Scenario, 0, Scenario::read)?;
            let map = maps.of(path, scenario.map_name())?;
            return Ok(Self { name, contents: Contents::MovingAi(scenario, map) });
        }
        if maps.given.as_deref().is_some_and(|map| !map.is_dir()) {
            return Err(Failure::new(format!("{name} has its own map")).with_remedy("drop --map"));
        }
        let text = source.read_all(0)?;
        let scenario = io::within_memory(|room| YamlScenario::parse(&text, room));
        let scenario = scenario.map_err(|error| Format::Scenario.explain(&name, &start, &error))?;
        Ok(Self { name, contents: Contents::Yaml(scenario) })
    }

    pub fn is_yaml(&self) -> bool {
        matches!(self.contents, Contents::Yaml(_))
    }

    /// The file name of the map that its rows name, unless it holds its own.
    pub fn map_name(&self) -> Option<&str> {
        match &self.contents {
            Contents::MovingAi(scenario, _) => Some(without_folders(scenario.map_name())),
            Contents::Yaml(_) => None,
        }
    }

    pub fn agent_count(&self) -> u64 {
        match &self.contents {
            Contents::MovingAi(scenario, _) => scenario.agent_count() as u64,
            Contents::Yaml(scenario) => scenario.agent_count() as u64,
        }
    }

    /// The `remedy` is offered if the only fault is that agents share a goal.
    pub fn instance(&self, agents: u64, disappear: bool, remedy: &str) -> Result<Instance> {
        let agents = usize::try_from(agents).unwrap_or(usize::MAX);
        let instance = |disappear| match (&self.contents, disappear) {
            (Contents::MovingAi(scenario, map), false) => scenario.instance(map, agents),
            (Contents::MovingAi(scenario, map), true) => {
                scenario.disappearing_instance(map, agents)
            }
            (Contents::Yaml(scenario), false) => scenario.instance(agents),
            (Contents::Yaml(scenario), true) => scenario.disappearing_instance(agents),
        };
        instance(disappear).map_err(|error| {
            let remedy = instance(true).is_ok().then(|| remedy.to_owned());
            Failure::input(&self.name, &error).with_further_remedy(remedy)
        })
    }
}

/// The maps that have been read. Each is read once, while the memory limit has room for them.
pub struct Maps {
    /// The one map, or the folder of them all.
    given: Option<PathBuf>,
    kept: HashMap<PathBuf, Arc<Grid>>,
}

impl Maps {
    pub fn new(given: Option<PathBuf>) -> Self {
        Self { given, kept: HashMap::new() }
    }

    fn of(&mut self, scenario: &Path, name: &str) -> Result<Arc<Grid>> {
        let path = match &self.given {
            Some(file) if !file.is_dir() => file.clone(),
            Some(folder) => find_map(folder, name)?,
            None => find_map(scenario.parent().unwrap_or(scenario), name)?,
        };
        let key = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if let Some(map) = self.kept.get(&key) {
            return Ok(Arc::clone(map));
        }
        if self.kept.values().map(|map| grid_bytes(map)).sum::<usize>() > memory::allowance() {
            self.kept.clear();
        }
        let map = Source::open(Some(&path))?.read_as(Format::Map, GROWTH, Scenario::read_map)?;
        self.kept.insert(key, Arc::clone(&map));
        Ok(map)
    }
}

/// A scenario may name its map with the folders that it had on its author's machine.
fn without_folders(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn find_map(folder: &Path, name: &str) -> Result<PathBuf> {
    let bare_name = without_folders(name);
    let candidates = [folder.join(name), folder.join(bare_name)];
    candidates.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        let path = folder.join(bare_name);
        Failure::new(format!("the scenario's map is not at {}", path.display()))
            .with_remedy("give the map, or its folder, with --map")
    })
}
