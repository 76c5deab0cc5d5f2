//! Finding an agent's conflicts, and remembering where they were.

use std::ops::Range;

use state_space::{Meter, Result};

use super::reservations::{Usage, Vertex, headings};
use super::{Routes, congestion};
use crate::ghosts::model::Claim;

/// Nothing fades until there has been a conflict for every so many vertices with a history. The last
/// conflict may have hundreds of places to move to, and must make them all dear.
const VERTICES_PER_CONFLICT: usize = 16;

impl Routes<'_> {
    /// Makes each vertex dearer at which `agent` has a conflict in `steps`, and counts them. `rival`
    /// hears of the other agent wherever there is just one.
    pub(crate) fn blame(
        &mut self,
        agent: usize,
        steps: Range<usize>,
        mut rival: impl FnMut(usize),
    ) -> Result<usize> {
        let (mut found, mut next) = (0, steps.start);
        while let Some(step) = self.suspects.first(agent, next..steps.end) {
            next = step + 1;
            let Some((vertex, other)) = self.conflict(agent, step) else {
                self.suspects.set(agent, step, false);
                continue;
            };
            found += 1;
            other.map(&mut rival);
            self.contested.extend((self.table.get(vertex).history == 0).then_some(vertex))?;
            self.update(vertex, |usage| usage.history = congestion::raised(usage.history))?;
        }
        self.blamed += found;
        Ok(found)
    }

    /// Lets the history of unused vertices fade, so that old conflicts do not close them for good.
    pub(crate) fn forget(&mut self, meter: &mut Meter) -> Result {
        if self.blamed * VERTICES_PER_CONFLICT < self.contested.len() {
            return Ok(());
        }
        let work = self.table.work(self.contested.len());
        let fade = |usage: &mut Usage| {
            if usage.users == 0 {
                usage.history = congestion::faded(usage.history);
            }
        };
        for index in (0..self.contested.len()).rev() {
            if self.update(self.contested[index], fade)?.history == 0 {
                self.contested.swap_remove(index);
            }
        }
        self.blamed = 0;
        meter.spend(work)
    }

    /// Marks the conflict that a newly booked step may have, for both parties.
    ///
    /// A third agent on a vertex finds the other two marked already. An exchange may be hidden while
    /// one of its vertices is shared, but then the agents there are marked until it shows.
    pub(super) fn mark(&mut self, agent: usize, step: usize) {
        if let Some((_, other)) = self.conflict(agent, step) {
            for agent in other.into_iter().chain([agent]) {
                self.suspects.set(agent, step, true);
            }
        }
    }

    /// Where `agent` meets another in `step`, and which, if there is only one. An exchange of cells
    /// counts as a conflict on the vertex that the other moves to.
    fn conflict(&self, agent: usize, step: usize) -> Option<(Vertex, Option<usize>)> {
        let (from, to) = (self.paths[agent][step], self.paths[agent][step + 1]);
        let (ahead, behind) = (Vertex::new(step + 1, to), Vertex::new(step + 1, from));
        let shared = |vertex| {
            let Usage { users, agents, .. } = self.table.get(vertex);
            (users > 1).then(|| (vertex, (users == 2).then(|| usize::from(agents) ^ agent)))
        };
        shared(ahead).or_else(|| match self.crowd.graph.rules.left_behind([from, to])? {
            Claim::Cell(_) => shared(behind),
            Claim::Edge(_) => {
                let usage = self.table.get(behind);
                let [_, oncoming] = headings(self.crowd, from, to);
                let other = (usage.users == 1).then_some(usage.agents.into());
                (usage.headings & oncoming != 0).then_some((behind, other))
            }
        })
    }
}
