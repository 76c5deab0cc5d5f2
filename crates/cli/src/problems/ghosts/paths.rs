//! The `paths` of a record: squares on a grid, and the names of vertices on a roadmap.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use solvers::ghosts::{Instance, Position, Roadmap, Solution};

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "`paths` must hold lists of [x, y], or of names")]
pub enum Paths {
    /// They are signed, so that a negative one is judged, not refused.
    Squares(Vec<Vec<[i32; 2]>>),
    Names(Vec<Vec<String>>),
    /// Written as the names, which are not copied for that.
    #[serde(skip_deserializing)]
    Vertices(Vec<NamedPath>),
}

pub struct NamedPath(Arc<Roadmap>, Vec<Position>);

impl Serialize for NamedPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&vertex| self.0.name(vertex)))
    }
}

impl Paths {
    pub fn of(instance: &Instance, solution: &Solution) -> Self {
        let paths = solution.paths().iter();
        let pairs = |path: &Vec<Position>| path.iter().map(|p| [p.x as i32, p.y as i32]).collect();
        match instance.roadmap() {
            Some(map) => {
                Self::Vertices(paths.map(|it| NamedPath(Arc::clone(map), it.clone())).collect())
            }
            None => Self::Squares(paths.map(pairs).collect()),
        }
    }

    /// The positions on the map of `instance`, or why they are none.
    pub fn positions(&self, instance: &Instance) -> Result<Vec<Vec<Position>>, String> {
        match (self, instance.roadmap()) {
            (Self::Squares(paths), None) => locate(paths, |pair| match pair.map(u32::try_from) {
                [Ok(x), Ok(y)] => Ok(Position::new(x, y)),
                _ => Err(format!("{pair:?}")),
            }),
            (Self::Names(paths), Some(roadmap)) => {
                locate(paths, |name| roadmap.vertex(name).ok_or_else(|| format!("{name:?}")))
            }
            (_, Some(_)) => Err("its paths are on a grid, but the instance is a roadmap".into()),
            (_, None) => Err("its paths are on a roadmap, but the instance is a grid".into()),
        }
    }
}

fn locate<T>(
    paths: &[Vec<T>],
    find: impl Fn(&T) -> Result<Position, String>,
) -> Result<Vec<Vec<Position>>, String> {
    let position = |agent: usize, time: usize, place: &T| {
        find(place)
            .map_err(|place| format!("agent {agent} is off the map at time {time}, at {place}"))
    };
    let paths = paths.iter().enumerate().map(|(agent, path)| {
        path.iter().enumerate().map(|(time, place)| position(agent, time, place)).collect()
    });
    paths.collect()
}
