//! A graph of named vertices, in place of a grid.

use grid_core::Position;
use rustc_hash::FxHashMap;

use crate::Invalid;
use crate::input::abridge;

/// Named vertices, and edges that each take one step. An agent can wait on any vertex.
///
/// The vertices are numbered from 0 in the order of their names. Wherever a [`Position`] stands for
/// one, its `x` is that number and its `y` is 0.
///
/// ```
/// use solvers::ghosts::{Ghosts, Instance, Roadmap, Rules};
/// use solvers::{Budget, Problem};
///
/// let ring = Roadmap::directed([("dock", "shelf"), ("shelf", "lift"), ("lift", "dock")])?;
/// let instance = Instance::on_roadmap(ring, [("shelf", "dock")], Rules::default())?;
/// let outcome = Ghosts::default().solve(&instance, &Budget::unlimited());
/// let path = &outcome.optimal().unwrap().paths()[0];
/// let names = path.iter().filter_map(|&vertex| instance.roadmap()?.name(vertex));
/// assert_eq!(Vec::from_iter(names), ["shelf", "lift", "dock"]);
/// # Ok::<(), solvers::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roadmap {
    names: Vec<Box<str>>,
    coordinates: Vec<Option<[f64; 3]>>,
    /// The ends of all edges, in rising order. One that is two-way is here twice.
    edges: Vec<[u32; 2]>,
    /// Where the edges of each vertex begin, and where the last end.
    offsets: Vec<u32>,
    is_two_way: bool,
}

impl Roadmap {
    /// The most vertices.
    pub const MAX_VERTICES: usize = 1 << 22;
    /// The most edges, as they are listed.
    pub const MAX_EDGES: usize = 1 << 24;

    /// Each edge leads one way, from its first vertex to its second.
    pub fn directed(
        edges: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Invalid> {
        RoadmapDraft::of(edges).map(|draft| draft.finish(false))
    }

    /// Each edge can be taken both ways.
    pub fn undirected(
        edges: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Invalid> {
        RoadmapDraft::of(edges).map(|draft| draft.finish(true))
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// Every vertex, in order.
    pub fn vertices(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        (0..self.vertex_count() as u32).map(position)
    }

    /// The vertex of this name.
    pub fn vertex(&self, name: &str) -> Option<Position> {
        let number = self.names.binary_search_by(|own| (**own).cmp(name)).ok()?;
        Some(position(number as u32))
    }

    pub(in crate::ghosts) fn find(&self, name: &str) -> Result<Position, Invalid> {
        let unknown = || Invalid::new(format!("the roadmap has no vertex `{}`", abridge(name)));
        self.vertex(name).ok_or_else(unknown)
    }

    /// The name of a vertex.
    pub fn name(&self, vertex: Position) -> Option<&str> {
        self.number(vertex).map(|number| &*self.names[number as usize])
    }

    /// Where a file has put a vertex. In a plane, the third is 0. They matter only to a drawing.
    pub fn coordinates(&self, vertex: Position) -> Option<[f64; 3]> {
        self.coordinates[self.number(vertex)? as usize]
    }

    /// Every move from a vertex to another, once.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (Position, Position)> + Clone {
        self.edges.iter().map(|&[from, to]| (position(from), position(to)))
    }

    /// Whether an edge leads from one vertex to another.
    pub fn has_edge(&self, from: Position, to: Position) -> bool {
        let ends = self.number(from).zip(self.number(to));
        ends.is_some_and(|(from, to)| self.leaving(from).binary_search(&[from, to]).is_ok())
    }

    pub(in crate::ghosts) fn is_two_way(&self) -> bool {
        self.is_two_way
    }

    pub(super) fn number(&self, Position { x, y }: Position) -> Option<u32> {
        (y == 0 && (x as usize) < self.vertex_count()).then_some(x)
    }

    pub(in crate::ghosts) fn leaving(&self, vertex: u32) -> &[[u32; 2]] {
        let [first, end] = [vertex, vertex + 1].map(|it| self.offsets[it as usize] as usize);
        &self.edges[first..end]
    }
}

/// Roadmaps are equal if their names and their edges are.
impl PartialEq for Roadmap {
    fn eq(&self, other: &Self) -> bool {
        (&self.names, &self.edges) == (&other.names, &other.edges)
    }
}

pub(super) fn position(number: u32) -> Position {
    Position::new(number, 0)
}

/// A roadmap as it is read, with its vertices numbered as they come.
#[derive(Default)]
pub(in crate::ghosts) struct RoadmapDraft {
    numbers: FxHashMap<Box<str>, u32>,
    pub coordinates: Vec<Option<[f64; 3]>>,
    edges: Vec<[u32; 2]>,
    text: usize,
}

impl RoadmapDraft {
    fn of(
        edges: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Invalid> {
        let mut draft = Self::default();
        edges.into_iter().try_for_each(|(from, to)| draft.add_edge(from.as_ref(), to.as_ref()))?;
        Ok(draft)
    }

    /// The number of a vertex, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> Result<u32, Invalid> {
        let new = self.coordinates.len();
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        } else if new == Roadmap::MAX_VERTICES {
            return Err(Invalid::new(format!("a roadmap has at most {new} vertices")));
        }
        self.numbers.insert(name.into(), new as u32);
        self.coordinates.push(None);
        self.text += name.len();
        Ok(new as u32)
    }

    pub fn add_edge(&mut self, from: &str, to: &str) -> Result<(), Invalid> {
        if self.edges.len() == Roadmap::MAX_EDGES {
            return Err(Invalid::new(format!("a roadmap has at most {} edges", self.edges.len())));
        }
        let edge = [self.vertex(from)?, self.vertex(to)?];
        self.edges.push(edge);
        Ok(())
    }

    /// About the most memory that it takes, up to the end of [`finish`](Self::finish).
    pub fn bytes(&self) -> usize {
        self.text + 192 * self.coordinates.len() + 3 * size_of_val(&self.edges[..])
    }

    /// An edge from a vertex to itself is a wait, which needs none.
    pub fn finish(self, is_undirected: bool) -> Roadmap {
        let Self { numbers, coordinates, mut edges, .. } = self;
        let mut vertices = Vec::from_iter(numbers);
        vertices.sort_unstable();
        let mut ranks = vec![0; vertices.len()];
        vertices.iter().zip(0..).for_each(|(&(_, number), rank)| ranks[number as usize] = rank);
        edges.retain(|[from, to]| from != to);
        edges.iter_mut().flatten().for_each(|end| *end = ranks[*end as usize]);
        if is_undirected {
            let listed = edges.len();
            edges.extend_from_within(..);
            edges[listed..].iter_mut().for_each(|edge| edge.reverse());
        }
        edges.sort_unstable();
        edges.dedup();
        let offset = |vertex| edges.partition_point(|&[from, _]| from < vertex) as u32;
        let offsets = (0..=vertices.len() as u32).map(offset).collect();
        let is_two_way = is_undirected
            || edges.iter().all(|&[from, to]| edges.binary_search(&[to, from]).is_ok());
        let coordinates =
            vertices.iter().map(|&(_, number)| coordinates[number as usize]).collect();
        let names = vertices.into_iter().map(|(name, _)| name).collect();
        Roadmap { names, coordinates, edges, offsets, is_two_way }
    }
}
