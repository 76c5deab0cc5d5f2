//! Bundles of ways through space and time, which a path either keeps to or leaves.

use std::fmt::{self, Debug, Formatter};
use std::hash::{Hash, Hasher};
use std::ptr;

use state_space::{Budget, Reservation, Result};

use super::row::OVERHEAD;
use crate::ghosts::model::cell_at;

/// A path *passes* a tube if it is in the first layer at the tube's start, and in each next layer a
/// step later, up to an exit.
#[derive(Debug)]
pub(super) struct Tube {
    pub agent: usize,
    pub start: usize,
    /// Where each layer begins among the nodes, and where the last ends.
    offsets: Box<[u32]>,
    nodes: Box<[TubeNode]>,
}

/// A cell, and in the lowest bit whether it is an exit.
#[derive(Clone, Copy, Debug)]
pub(super) struct TubeNode(u32);

impl TubeNode {
    pub fn new(cell: u32, is_exit: bool) -> Self {
        Self(cell << 1 | u32::from(is_exit))
    }

    pub fn cell(self) -> u32 {
        self.0 >> 1
    }

    pub fn is_exit(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Tube {
    /// It ends before the first empty layer.
    pub fn new(agent: usize, start: usize, layers: &[impl AsRef<[TubeNode]>]) -> Self {
        let (mut offsets, mut nodes) = (vec![0], Vec::new());
        for layer in layers.iter().map(AsRef::as_ref).take_while(|layer| !layer.is_empty()) {
            nodes.extend_from_slice(layer);
            offsets.push(nodes.len() as u32);
        }
        Self { agent, start, offsets: offsets.into(), nodes: nodes.into() }
    }

    /// The time after its last layer.
    pub fn end(&self) -> usize {
        self.start + self.offsets.len() - 1
    }

    /// The nodes of a time, which is not before its start.
    pub fn layer(&self, time: usize) -> &[TubeNode] {
        match self.offsets.get(time - self.start..time - self.start + 2) {
            Some(&[first, end]) => &self.nodes[first as usize..end as usize],
            _ => &[],
        }
    }

    pub fn is_passed_by(&self, path: &[u32]) -> bool {
        self.leads_out(self.start, path)
    }

    /// Whether `path` keeps to the tube from this time on, up to an exit.
    pub fn leads_out(&self, from: usize, path: &[u32]) -> bool {
        let node = |time| {
            let cell = cell_at(path, time);
            self.layer(time).iter().find(|node| node.cell() == cell)
        };
        (from..).map_while(node).any(|node| node.is_exit())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.offsets) + size_of_val(&*self.nodes) + 2 * OVERHEAD
    }
}

/// Two tubes with one start, of which no plan passes both. It equals only itself.
pub(super) struct TubeCut {
    pub tubes: [Tube; 2],
    /// Many nodes of the tree share a cut, so it counts its own memory.
    _memory: Reservation,
}

impl TubeCut {
    pub fn new(tubes: [Tube; 2], budget: &Budget) -> Result<Self> {
        let _memory =
            budget.reserve(tubes.iter().map(Tube::bytes).sum::<usize>() + 2 * OVERHEAD)?;
        Ok(Self { tubes, _memory })
    }
}

impl PartialEq for TubeCut {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for TubeCut {}

impl Hash for TubeCut {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self, state);
    }
}

impl Debug for TubeCut {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        self.tubes.fmt(formatter)
    }
}
