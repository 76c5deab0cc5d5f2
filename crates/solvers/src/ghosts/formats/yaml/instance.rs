//! An instance: `map`, with `dimensions` and `obstacles`, or else a `roadmap`; and `agents`, with
//! `start` and `goal`.

use std::sync::Arc;

use bitvec::bitvec;
use grid_core::{Grid, Legend, Position};

use super::keys::{has_key, is_flow, values};
use super::nodes::{Mark, Nodes, error_at};
use super::roadmap;
use crate::ghosts::instance::{End, Floor};
use crate::ghosts::{Instance, Rules};
use crate::input::{InputError, Result};

/// A grid or a roadmap and its agents, as libMultiRobotPlanning writes them. The first so many make
/// an instance.
///
/// ```
/// use solvers::ghosts::YamlScenario;
///
/// let text = "{map: {dimensions: [3, 2], obstacles: [[1, 0]]},
///              agents: [{start: [0, 0], goal: [2, 0]}]}";
/// let scenario = YamlScenario::parse(text, usize::MAX)?;
/// assert_eq!(scenario.instance(1)?.grid().cell_count(), 5);
/// # Ok::<(), solvers::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct YamlScenario {
    floor: Floor,
    /// Never empty.
    agents: Vec<[(Position, Mark); 2]>,
}

/// Other programs' files that hold no instance, each with some keys that it has.
const FOREIGN: [(&str, &[&str]); 3] = [
    ("a ROS map", &["image", "resolution"]),
    ("an Open-RMF graph", &["levels", "lanes"]),
    ("a problem file of the League of Robot Runners", &["mapFile", "teamSize"]),
];

fn foreign(text: &str) -> Option<&'static str> {
    FOREIGN
        .iter()
        .find(|(_, keys)| keys.iter().all(|key| has_key(text, key)))
        .map(|&(name, _)| name)
}

/// A start or a goal, which may come before the map.
enum Place {
    Square(Position),
    Vertex(String),
}

/// The obstacles, which may come before the dimensions.
#[derive(Default)]
struct Obstacles {
    positions: Vec<[u32; 2]>,
    /// The one with the greatest x, and the one with the greatest y.
    farthest: [([u32; 2], Mark); 2],
}

impl YamlScenario {
    /// Whether a file that starts so is meant as YAML, and not as a MovingAI scenario.
    pub fn recognises(start: &str) -> bool {
        let is_movingai = |line: &str| line.split_whitespace().next() == Some("version");
        // An answer may give the number of its agents.
        let lists_agents =
            values(start, "agents").any(|value| !value.starts_with(|c: char| c.is_ascii_digit()));
        (is_flow(start) || !start.lines().any(is_movingai))
            && !has_key(start, "map_name")
            && (has_key(start, "map")
                || has_key(start, "roadmap")
                || lists_agents
                || foreign(start).is_some())
    }

    /// Reads the text of a file, unless that takes more than `memory` bytes.
    pub fn parse(text: &str, memory: usize) -> Result<Self> {
        let (mut map, mut roadmap, mut agents) = (None, None, None);
        Nodes::new(text, memory).document(|nodes, key| match key {
            "map" => nodes.once(key, &mut map, |nodes| read_map(nodes, text, memory)),
            "roadmap" => nodes.once(key, &mut roadmap, |nodes| roadmap::read(nodes, text, memory)),
            "edges" | "vertices" | "undirected" => Err(nodes.misplaced(key, "roadmap")),
            "agents" => nodes.once(key, &mut agents, |nodes| read_agents(nodes, text, memory)),
            _ if key.split_whitespace().any(|word| word == "obstacles") => {
                Err(nodes.misplaced(key, "map"))
            }
            _ => nodes.unknown(key, "`map` or `roadmap`, and `agents`").map_err(|error| {
                let Some(name) = foreign(text) else { return error };
                let error = error.because(format!("this is {name}, which is not read"));
                error.with_remedy("write it as a `roadmap` or a grid, with `agents`")
            }),
        })?;
        let lacks = |what| error_at(text, (1, 0), format!("the file has no {what}"));
        let floor = match (map, roadmap) {
            (Some(grid), None) => Floor::Grid(Arc::new(grid)),
            (None, Some(roadmap)) => Floor::Roadmap(Arc::new(roadmap)),
            (None, None) => return Err(lacks("`map`, and no `roadmap`")),
            _ => return Err(error_at(text, (1, 0), "the file has both a `map` and a `roadmap`")),
        };
        let agents = agents.filter(|agents| !agents.is_empty()).ok_or_else(|| lacks("`agents`"))?;
        let ends = |[start, goal]: &[_; 2]| {
            Ok([locate(&floor, start, text)?, locate(&floor, goal, text)?])
        };
        Ok(Self { agents: agents.iter().map(ends).collect::<Result<_>>()?, floor })
    }

    /// The number of agents.
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// The first `agents` agents on the map.
    pub fn instance(&self, agents: usize) -> Result<Instance> {
        self.instance_of(agents, false)
    }

    /// The same, with agents that [disappear at their goals](Rules::with_disappear_at_goal), and so
    /// may share them.
    pub fn disappearing_instance(&self, agents: usize) -> Result<Instance> {
        self.instance_of(agents, true)
    }

    fn instance_of(&self, agents: usize, disappear: bool) -> Result<Instance> {
        let error = |(line, column): Mark, cause| InputError::at(line, column + 1, cause);
        let most = self.agents.len().min(Instance::MAX_AGENTS);
        if !(1..=most).contains(&agents) {
            let cause = format!("{agents} agents are asked for, but from 1 to {most} can be taken");
            return Err(error(self.agents[most - 1][0].1, cause));
        }
        let ends: Vec<_> = self.agents[..agents].iter().map(|[from, to]| (from.0, to.0)).collect();
        let rules = Rules::DEFAULT.with_disappear_at_goal(disappear);
        Instance::place(self.floor.clone(), &ends, rules).map_err(|wrong| {
            let (_, mark) = self.agents[wrong.agent][usize::from(wrong.end == End::Goal)];
            error(mark, wrong.cause).with_remedy(match wrong.shared_with {
                Some(_) => "move or remove one of the two",
                None => "a position is [x, y]: the column and then the row, both from 0",
            })
        })
    }
}

fn read_agents(nodes: &mut Nodes, text: &str, memory: usize) -> Result<Vec<[(Place, Mark); 2]>> {
    let mut agents = Vec::new();
    nodes.sequence("agents", |nodes| {
        let (mut start, mut goal) = (None, None);
        let mark = nodes.mapping("an agent", |nodes, key| match key {
            "start" => nodes.once(key, &mut start, read_place),
            "goal" => nodes.once(key, &mut goal, read_place),
            "potentialGoals" => nodes.unknown(key, "").map_err(|error| {
                let error = error.because("a choice of goals for each agent is not supported");
                error.with_remedy("give each agent one `goal`")
            }),
            _ => nodes.unknown(key, "`start` and `goal`"),
        })?;
        let Some(ends) = start.zip(goal) else {
            return Err(error_at(text, mark, "an agent needs a `start` and a `goal`"));
        };
        agents.push(ends.into());
        nodes.check_room("the agents", 3 * size_of_val(&agents[..]), memory)
    })?;
    Ok(agents)
}

fn read_place(nodes: &mut Nodes) -> Result<(Place, Mark)> {
    match nodes.is_scalar()? {
        true => nodes.name().map(|(name, mark)| (Place::Vertex(name.into_owned()), mark)),
        false => nodes.pair().map(|([x, y], mark)| (Place::Square(Position::new(x, y)), mark)),
    }
}

fn locate(floor: &Floor, (place, mark): &(Place, Mark), text: &str) -> Result<(Position, Mark)> {
    let found = match (floor, place) {
        (Floor::Grid(_), Place::Square(position)) => Ok(*position),
        (Floor::Grid(_), Place::Vertex(_)) => Err("expected two numbers, as `[x, y]`".to_owned()),
        (Floor::Roadmap(_), Place::Square(_)) => Err("expected the name of a vertex".to_owned()),
        (Floor::Roadmap(roadmap), Place::Vertex(name)) => {
            roadmap.find(name).map_err(|cause| cause.to_string())
        }
    };
    found.map(|position| (position, *mark)).map_err(|cause| error_at(text, *mark, cause))
}

fn read_map(nodes: &mut Nodes, text: &str, memory: usize) -> Result<Grid> {
    let (mut dimensions, mut obstacles) = (None, None);
    let start = nodes.mapping("the map", |nodes, key| match key {
        "dimensions" => nodes.once(key, &mut dimensions, |nodes| read_dimensions(nodes, text)),
        "obstacles" => nodes.once(key, &mut obstacles, |nodes| read_obstacles(nodes, text, memory)),
        _ => nodes.unknown(key, "`dimensions` and `obstacles`"),
    })?;
    let Some(([width, height], mark)) = dimensions else {
        return Err(error_at(text, start, "the map has no `dimensions`"));
    };
    let Obstacles { positions, farthest } = obstacles.unwrap_or_default();
    if let Some(([x, y], mark)) = farthest.iter().find(|([x, y], _)| *x >= width || *y >= height) {
        let cause = format!("the obstacle [{x}, {y}] is off a map {width} wide and {height} high");
        return Err(error_at(text, *mark, cause).with_remedy("`dimensions` is [width, height]"));
    }
    let squares = (width * height) as usize;
    // A grid takes a little over a byte for a square, and four more for an open one.
    let grid = squares * 3 / 2 + 4 * squares.saturating_sub(positions.len());
    nodes.check_room("the map", grid.max(size_of_val(&positions[..]) + squares / 8), memory)?;
    let mut walls = bitvec![0; squares];
    positions.into_iter().for_each(|[x, y]| walls.set((y * width + x) as usize, true));
    let character = |at: Position| if walls[(at.y * width + at.x) as usize] { '@' } else { '.' };
    Grid::from_fn(width, height, &Legend::new("@", "."), character)
        .map_err(|error| error_at(text, mark, error.kind().to_string()))
}

fn read_dimensions(nodes: &mut Nodes, text: &str) -> Result<([u32; 2], Mark)> {
    let (sides, mark) = nodes.pair()?;
    if sides.iter().any(|side| !(1..=Grid::MAX_SIDE).contains(side)) {
        return Err(error_at(text, mark, format!("a side must be from 1 to {}", Grid::MAX_SIDE)));
    }
    Ok((sides, mark))
}

fn read_obstacles(nodes: &mut Nodes, text: &str, memory: usize) -> Result<Obstacles> {
    let mut obstacles = Obstacles::default();
    nodes.sequence("obstacles", |nodes| {
        let (position, mark) = nodes.pair()?;
        if position.iter().any(|&place| place >= Grid::MAX_SIDE) {
            let cause =
                format!("this obstacle is off any map: a side is at most {}", Grid::MAX_SIDE);
            return Err(error_at(text, mark, cause));
        }
        for (axis, farthest) in obstacles.farthest.iter_mut().enumerate() {
            if position[axis] > farthest.0[axis] {
                *farthest = (position, mark);
            }
        }
        obstacles.positions.push(position);
        nodes.check_room("the obstacles", size_of_val(&obstacles.positions[..]), memory)
    })?;
    Ok(obstacles)
}
