//! What the agents move on, and where on it a position is drawn.

use std::collections::HashSet;
use std::fmt::{self, Formatter};

use solvers::ghosts::{Grid, Instance, Position, Roadmap};

use super::{WALL, walls};
use crate::report::svg::Text;

/// The colour of names and arrows.
const SIGNS: &str = "#98a2d0";

/// The most cells across a roadmap, however short its edges are.
const LONGEST_SIDE: f64 = 4096.0;

/// The most vertices whose names are written beside them, and the most edges in one element.
const NAMED: usize = 100;
const PIECE: usize = 8192;

pub(super) enum Ground<'a> {
    Grid(&'a Grid),
    /// With the centre of each vertex.
    Roadmap(&'a Roadmap, Vec<(i64, i64)>),
}

impl<'a> Ground<'a> {
    pub(super) fn of(instance: &'a Instance) -> Self {
        match instance.roadmap() {
            Some(roadmap) => Self::Roadmap(roadmap, centres(roadmap)),
            None => Self::Grid(instance.grid()),
        }
    }

    /// Its width and its height, in cells.
    pub(super) fn size(&self) -> (f64, f64) {
        match self {
            Self::Grid(grid) => (grid.width().into(), grid.height().into()),
            Self::Roadmap(_, centres) => {
                let (x, y) =
                    centres.iter().fold((0, 0), |most, it| (most.0.max(it.0), most.1.max(it.1)));
                (x as f64 / 100.0 + 1.5, y as f64 / 100.0 + 1.5)
            }
        }
    }

    /// A position off a grid, on whichever side, is drawn at its edge.
    pub(super) fn centre(&self, Position { x, y }: Position) -> (i64, i64) {
        let along = |at: u32, side: u32| {
            (100 * i64::from(at as i32)).clamp(-60, 100 * i64::from(side) - 40)
        };
        match self {
            Self::Grid(grid) => (along(x, grid.width()), along(y, grid.height())),
            Self::Roadmap(_, centres) => centres[x as usize],
        }
    }

    /// Whether two vertices are drawn at one place.
    pub(super) fn has_overlaps(&self) -> bool {
        let Self::Roadmap(_, centres) = self else { return false };
        HashSet::<_>::from_iter(centres).len() < centres.len()
    }

    /// What a position is called, as XML.
    pub(super) fn name(&self, position: Position) -> String {
        match self {
            Self::Grid(_) => position.to_string(),
            Self::Roadmap(roadmap, _) => {
                Text(roadmap.name(position).unwrap_or_default()).to_string()
            }
        }
    }

    /// `ends` is the shape of a wall's ends.
    pub(super) fn draw(&self, f: &mut Formatter, ends: &str) -> fmt::Result {
        match self {
            Self::Grid(grid) => walls::draw(f, grid, ends),
            Self::Roadmap(roadmap, _) => {
                self.edges(f, roadmap).and_then(|()| self.vertices(f, roadmap))
            }
        }
    }

    fn edges(&self, f: &mut Formatter, roadmap: &Roadmap) -> fmt::Result {
        writeln!(f, r#"<g class="edges" fill="none" stroke="{WALL}" stroke-width="10">"#)?;
        let edges = roadmap.edges().map(|(from, to)| (from, to, !roadmap.has_edge(to, from)));
        let mut edges =
            edges.filter(|&(from, to, is_one_way)| is_one_way || from.x < to.x).peekable();
        while edges.peek().is_some() {
            let piece = Vec::from_iter(edges.by_ref().take(PIECE));
            let ends =
                |&(from, to, _): &(Position, Position, bool)| (self.centre(from), self.centre(to));
            write!(f, r#"<path d=""#)?;
            piece
                .iter()
                .map(ends)
                .try_for_each(|(from, to)| write!(f, "M{} {}L{} {}", from.0, from.1, to.0, to.1))?;
            write!(f, r#""/><path class="arrows" stroke="{SIGNS}" stroke-width="6" d=""#)?;
            piece
                .iter()
                .filter(|edge| edge.2)
                .map(ends)
                .try_for_each(|(from, to)| arrow(f, from, to))?;
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn vertices(&self, f: &mut Formatter, roadmap: &Roadmap) -> fmt::Result {
        writeln!(f, r#"<g class="vertices" fill="{SIGNS}" font-size="26" font-weight="400">"#)?;
        for piece in Vec::from_iter(roadmap.vertices()).chunks(PIECE) {
            write!(f, r#"<path stroke="{WALL}" stroke-width="34" d=""#)?;
            piece
                .iter()
                .map(|&it| self.centre(it))
                .try_for_each(|(x, y)| write!(f, "M{x} {y}h0"))?;
            writeln!(f, r#""/>"#)?;
        }
        for vertex in roadmap.vertices().filter(|_| roadmap.vertex_count() <= NAMED) {
            let (x, y) = self.centre(vertex);
            writeln!(f, r#"<text x="{x}" y="{}">{}</text>"#, y + 72, self.name(vertex))?;
        }
        writeln!(f, "</g>")
    }
}

/// An arrowhead in the middle of an edge.
fn arrow(f: &mut Formatter, from: (i64, i64), to: (i64, i64)) -> fmt::Result {
    let (dx, dy) = ((to.0 - from.0) as f64, (to.1 - from.1) as f64);
    let scale = 14.0 / dx.hypot(dy).max(1.0);
    let [dx, dy] = [dx, dy].map(|it| (it * scale) as i64);
    let (x, y) = ((from.0 + to.0 + dx) / 2, (from.1 + to.1 + dy) / 2);
    write!(f, "M{} {}L{x} {y}L{} {}", x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx)
}

/// The y axis points up, as in libMultiRobotPlanning's drawings, and a third axis up and to the
/// right. The median edge is two cells long.
fn centres(roadmap: &Roadmap) -> Vec<(i64, i64)> {
    let flat = |vertex| {
        // Scaled down first, so that no sum or difference overflows.
        let [x, y, z] = roadmap.coordinates(vertex).unwrap_or_default().map(|it| it / 8.0);
        (x + 0.4 * z, -y - 0.3 * z)
    };
    let points = Vec::from_iter(roadmap.vertices().map(flat));
    let length = |(from, to): (Position, Position)| {
        let (from, to) = (points[from.x as usize], points[to.x as usize]);
        (to.0 - from.0).hypot(to.1 - from.1)
    };
    let mut lengths = Vec::from_iter(roadmap.edges().map(length).filter(|&it| it > 0.0));
    lengths.sort_unstable_by(f64::total_cmp);
    let (left, top) = points
        .iter()
        .fold((f64::MAX, f64::MAX), |least, it| (least.0.min(it.0), least.1.min(it.1)));
    let extent =
        points.iter().map(|it| (it.0 - left).max(it.1 - top)).fold(f64::MIN_POSITIVE, f64::max);
    let cell = (lengths.get(lengths.len() / 2).unwrap_or(&extent) / 2.0).max(extent / LONGEST_SIDE);
    let units = |length: f64| (length / cell * 100.0).round() as i64 + 25;
    points.iter().map(|it| (units(it.0 - left), units(it.1 - top))).collect()
}
