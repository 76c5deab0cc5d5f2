//! Each agent's distances to its goal, for each set of other agents that rest on theirs for good.
//!
//! In a tight place most such sets wall somebody in, and this shows it at once.

use state_space::{Bfs, BudgetedVec, Meter, Stop};

use crate::ghosts::model::crowd::Crowd;

pub(super) struct Detours {
    distances: BudgetedVec<u16>,
    members: usize,
    cells: usize,
}

impl Detours {
    pub(super) fn new(crowd: &Crowd, agents: &[usize], meter: &mut Meter) -> Result<Self, Stop> {
        let (graph, members, mut bfs) = (crowd.graph, agents.len(), Bfs::default());
        let (cells, goal) = (graph.cell_count(), |member: usize| graph.goals()[agents[member]]);
        let distances =
            BudgetedVec::filled(meter.budget(), (members << members) * cells, u16::MAX)?;
        let mut detours = Self { distances, members, cells };
        for resting in 0..1 << members {
            let (closed, moving): (Vec<_>, Vec<_>) =
                (0..members).partition(|member| resting & 1 << member != 0);
            let closed: Vec<_> = closed.into_iter().map(goal).collect();
            for member in moving {
                let layers = graph.flood(&[goal(member)], &closed, &mut bfs, meter)?;
                for (layer, distance) in layers.iter().zip(0..) {
                    for &cell in layer {
                        let index = detours.index(resting, member, cell);
                        detours.distances[index] = distance;
                    }
                }
            }
        }
        Ok(detours)
    }

    /// The steps that `member` needs from `cell`, round the goals of the bits of `resting`.
    #[inline]
    pub(super) fn distance(&self, resting: usize, member: usize, cell: u32) -> Option<u64> {
        let distance = self.distances[self.index(resting, member, cell)];
        (distance != u16::MAX).then_some(distance.into())
    }

    #[inline]
    fn index(&self, resting: usize, member: usize, cell: u32) -> usize {
        (resting * self.members + member) * self.cells + cell as usize
    }
}
