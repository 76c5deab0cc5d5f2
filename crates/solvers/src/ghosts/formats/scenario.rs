//! Instances from the files of the MovingAI benchmarks.

use std::io::BufRead;
use std::sync::Arc;

use grid_core::movingai::{Entry, Field, MapReader, ScenarioReader};
use grid_core::{ErrorKind, Grid, ParseError, Position};

use crate::ghosts::instance::{End, Floor, Misplaced, WATER};
use crate::ghosts::{Instance, Rules};
use crate::input::{InputError, Lines, Result};

/// The starts and goals of a MovingAI scenario. Its first so many agents make an instance.
///
/// ```
/// use solvers::ghosts::Scenario;
///
/// let scenario = Scenario::parse("version 1\n0 hall.map 3 1 0 0 2 0 2\n")?;
/// assert_eq!(scenario.map_name(), "hall.map");
/// let map = Scenario::parse_map("height 1\nwidth 3\nmap\n...\n")?;
/// assert_eq!(scenario.instance(&map, 1)?.agent_count(), 1);
/// # Ok::<(), solvers::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Never empty. They stop at the first that is past [`Instance::MAX_AGENTS`].
    entries: Vec<Entry>,
    agents: usize,
}

impl Scenario {
    /// Reads the text of a `.scen` file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text.as_bytes())
    }

    /// Reads the text of a `.map` file, to be shared by the instances made on it.
    pub fn parse_map(text: &str) -> Result<Arc<Grid>> {
        Self::read_map(text.as_bytes())
    }

    /// Reads a `.scen` file in UTF-8. Rows that no instance could take are checked and counted,
    /// but not kept.
    pub fn read(source: impl BufRead) -> Result<Self> {
        let mut lines = Lines::new(source);
        let mut reader = ScenarioReader::default();
        let (mut entries, mut agents) = (Vec::new(), 0);
        while lines.advance()? {
            let Some(entry) = reader.line(lines.text()).map_err(located)? else { continue };
            agents += 1;
            if entries.len() <= Instance::MAX_AGENTS {
                entries.push(entry);
            }
        }
        reader.finish().map_err(located)?;
        Ok(Self { entries, agents })
    }

    /// Reads a `.map` file in UTF-8, without holding its text.
    pub fn read_map(source: impl BufRead) -> Result<Arc<Grid>> {
        let mut lines = Lines::new(source);
        let mut reader = MapReader::default();
        while lines.advance()? {
            reader.line(lines.text()).map_err(located)?;
        }
        Ok(Arc::new(reader.finish().map_err(located)?))
    }

    /// The file name of the map, as the scenario has it.
    pub fn map_name(&self) -> &str {
        self.entries[0].map()
    }

    /// The number of agents.
    pub fn agent_count(&self) -> usize {
        self.agents
    }

    /// The first `agents` agents on `map`. An error's place is in the scenario.
    pub fn instance(&self, map: &Arc<Grid>, agents: usize) -> Result<Instance> {
        self.instance_on(map, agents, false)
    }

    /// The same, with agents that [disappear at their goals](Rules::with_disappear_at_goal), and so
    /// may share them.
    pub fn disappearing_instance(&self, map: &Arc<Grid>, agents: usize) -> Result<Instance> {
        self.instance_on(map, agents, true)
    }

    fn instance_on(&self, map: &Arc<Grid>, agents: usize, disappear: bool) -> Result<Instance> {
        let entries = self.first(agents)?;
        for entry in entries {
            self.check_map(entry, map)?;
        }
        let ends: Vec<_> = entries.iter().map(|entry| (entry.start(), entry.goal())).collect();
        let rules = Rules::DEFAULT.with_disappear_at_goal(disappear);
        Instance::place(Floor::of(Arc::clone(map)), &ends, rules)
            .map_err(|wrong| misplaced(entries, map, &wrong))
    }

    fn first(&self, agents: usize) -> Result<&[Entry]> {
        let (has, most) = (self.agents, Instance::MAX_AGENTS);
        let (entry, cause) = match agents {
            0 => (0, "at least one agent is needed".to_owned()),
            _ if agents > has => {
                let cause =
                    format!("{agents} agents are asked for, but the scenario has only {has}");
                (self.entries.len() - 1, cause)
            }
            _ if agents > most => (most, format!("{agents} agents are past the limit of {most}")),
            _ => return Ok(&self.entries[..agents]),
        };
        let remedy = format!("ask for 1 to {} agents", has.min(most));
        Err(error(&self.entries[entry], Field::Start, cause).with_remedy(remedy))
    }

    fn check_map(&self, entry: &Entry, map: &Grid) -> Result {
        if entry.map() != self.map_name() {
            let cause = format!("this agent is not on `{}`, as the first is", self.map_name());
            return Err(error(entry, Field::Map, cause).with_remedy("keep one map to a scenario"));
        }
        let size @ (width, height) = (map.width(), map.height());
        let Some((wide, high)) = entry.map_size().filter(|&declared| declared != size) else {
            return Ok(());
        };
        let cause = format!(
            "the scenario is for a map {wide} wide and {high} high, \
             but the map is {width} wide and {height} high"
        );
        Err(error(entry, Field::MapSize, cause).with_remedy(if (high, wide) == size {
            "the width comes first: the two may be exchanged, and x and y with them"
        } else {
            "check that this is the right map, or write 0 for both sides"
        }))
    }
}

fn misplaced(entries: &[Entry], map: &Grid, wrong: &Misplaced) -> InputError {
    let field = match wrong.end {
        End::Start => Field::Start,
        End::Goal => Field::Goal,
    };
    let entry = &entries[wrong.agent];
    let exchanged = Position::new(wrong.position.y, wrong.position.x);
    let remedy = match wrong.shared_with {
        Some(other) => {
            format!("move or remove one of the two: the other is on line {}", entries[other].line())
        }
        _ if map.character(wrong.position) == Some(WATER) => {
            "`W` is blocked here: move the agent, or write `.` for water that is open".to_owned()
        }
        _ if map.is_open(exchanged) => {
            format!("x and y may be exchanged: x is the column, y the row, and {exchanged} is open")
        }
        _ => "x is the column and y the row, both from 0; the two are often exchanged".to_owned(),
    };
    error(entry, field, wrong.cause.clone()).with_remedy(remedy)
}

fn error(entry: &Entry, field: Field, cause: String) -> InputError {
    let (text, span) = entry.excerpt(field);
    InputError::within(entry.line(), text, span, cause)
}

fn located(error: ParseError) -> InputError {
    let (text, span) = error.excerpt();
    let located = InputError::within(error.line(), text, span, error.kind().to_string());
    match error.kind() {
        ErrorKind::UnknownCharacter(_) | ErrorKind::Tab => located
            .with_remedy("`.`, `G`, `S` and `E` are open, and `@`, `O`, `T` and `W` are blocked"),
        ErrorKind::ShortRow { .. } | ErrorKind::LongRow { .. } => {
            located.with_remedy("check the `width` line, and write `.` for each open cell")
        }
        ErrorKind::Indented => located.with_remedy("remove the white space before each row"),
        ErrorKind::MissingRows { .. } | ErrorKind::ExtraRow { .. } => {
            located.with_remedy("check the `height` line")
        }
        _ => located,
    }
}
