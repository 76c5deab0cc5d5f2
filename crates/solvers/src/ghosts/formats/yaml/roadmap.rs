//! A `roadmap`: its `edges` between named vertices, whether they are `undirected`, and perhaps the
//! `vertices` with their coordinates.

use super::nodes::{Nodes, error_at};
use crate::ghosts::Roadmap;
use crate::ghosts::instance::RoadmapDraft;
use crate::input::{Result, abridge};

pub(super) fn read(nodes: &mut Nodes, text: &str, memory: usize) -> Result<Roadmap> {
    let mut draft = RoadmapDraft::default();
    let (mut is_undirected, mut allows_waits, mut edges, mut vertices) = (None, None, None, None);
    let start = nodes.mapping("the roadmap", |nodes, key| match key {
        "undirected" => nodes.once(key, &mut is_undirected, Nodes::boolean),
        "allow_wait_actions" => {
            nodes.once(key, &mut allows_waits, |nodes| match nodes.boolean()? {
                true => Ok(()),
                false => Err(nodes
                    .error("`allow_wait_actions: false` is not supported: agents can always wait")
                    .with_remedy("if they may, write `true`")),
            })
        }
        "edges" => nodes.once(key, &mut edges, |nodes| read_edges(nodes, &mut draft, memory)),
        "vertices" => {
            nodes.once(key, &mut vertices, |nodes| read_vertices(nodes, &mut draft, memory))
        }
        "conflicts" => Err(nodes.error("`conflicts` between edges are not supported").with_remedy(
            "delete them if it is enough that agents neither share a vertex nor exchange two",
        )),
        _ => nodes.unknown(key, "`edges`, `undirected`, `vertices` and `allow_wait_actions`"),
    })?;
    edges.ok_or_else(|| error_at(text, start, "the roadmap has no `edges`"))?;
    let is_undirected = is_undirected.ok_or_else(|| {
        error_at(text, start, "the roadmap does not say whether its edges are `undirected`")
            .with_remedy("add `undirected: true`, or `undirected: false` for one-way edges")
    })?;
    Ok(draft.finish(is_undirected))
}

fn read_edges(nodes: &mut Nodes, draft: &mut RoadmapDraft, memory: usize) -> Result {
    nodes.sequence("edges", |nodes| {
        let (mut from, mut ends) = (None, 0);
        nodes.sequence("the two vertices of an edge", |nodes| {
            ends += 1;
            if ends > 2 {
                nodes.skip()?;
                let error = nodes.error("an edge has just two vertices");
                return Err(error.with_remedy("every edge takes one step: split a longer one"));
            }
            let (name, _) = nodes.name()?;
            match from.replace(name.clone()) {
                Some(from) => {
                    draft.add_edge(&from, &name).map_err(|cause| nodes.error(cause.to_string()))
                }
                None => Ok(()),
            }
        })?;
        if ends < 2 {
            return Err(nodes.error("an edge needs two vertices, as `[from, to]`"));
        }
        nodes.check_room("the roadmap", draft.bytes(), memory)
    })
}

fn read_vertices(nodes: &mut Nodes, draft: &mut RoadmapDraft, memory: usize) -> Result {
    if nodes.is_null()? {
        return nodes.skip();
    }
    let vertex = |nodes: &mut Nodes, name: &str| {
        let number = draft.vertex(name).map_err(|cause| nodes.error(cause.to_string()))? as usize;
        if draft.coordinates[number].is_some() {
            return Err(nodes.error(format!("`{}` is given twice", abridge(name))));
        }
        let (mut place, mut axes) = ([0.0; 3], 0);
        nodes.sequence("coordinates", |nodes| {
            let value = nodes.real()?;
            *place
                .get_mut(axes)
                .ok_or_else(|| nodes.error("a vertex has at most three coordinates"))? = value;
            axes += 1;
            Ok(())
        })?;
        draft.coordinates[number] = (axes > 0).then_some(place);
        nodes.check_room("the roadmap", draft.bytes(), memory)
    };
    nodes.mapping("the vertices, as `name: [x, y]`", vertex).map(drop)
}
