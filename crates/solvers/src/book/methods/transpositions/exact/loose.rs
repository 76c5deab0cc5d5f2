//! The slack that loose parts of a ring need: its hurdles, and its pockets.
//!
//! Orders made by many short moves need these, since their loose parts are far apart.

use bitvec::bitvec;
use state_space::Stop;

use super::{ExactSearch, QUICK};
use crate::book::bounds::{LowerBound, Pocket, hurdles};
use crate::book::methods::table::Entry;
use crate::book::model::{Components, CycleGraph};

impl ExactSearch<'_, '_> {
    /// The breakpoints of each hurdle that is known. A ring needs half as much slack as it has
    /// hurdles.
    pub fn hurdles(&mut self, graph: &CycleGraph) -> Result<Vec<Vec<u32>>, Stop> {
        self.with_components(&graph.cycles, |search, components| {
            Ok(search.hurdles_among(graph, components)?.into_iter().map(Vec::from).collect())
        })
    }

    /// The bound that the hurdles or the pockets are shown to give, in about `work` steps.
    pub fn loose_bound(&mut self, graph: &CycleGraph, pockets: &[Pocket], work: u64) -> LowerBound {
        self.effort.allow(u64::MAX);
        let hurdles = self.hurdles(graph).map_or(0, |hurdles| hurdles.len());
        let pockets = self.loose_pockets(graph, pockets, work);
        let cycles = LowerBound::cycles(&graph.cycles);
        cycles.with_hurdles(hurdles).or(cycles.with_pockets(pockets))
    }

    /// Counts loose pockets that share no breakpoint, giving each an equal part of `work`.
    pub fn loose_pockets(&mut self, graph: &CycleGraph, pockets: &[Pocket], work: u64) -> usize {
        let mut taken = bitvec![0; graph.len()];
        let mut count = 0;
        for pocket in pockets {
            if self.effort.pay().is_err() {
                break;
            }
            if pocket.breakpoints().any(|breakpoint| taken[breakpoint as usize])
                || !pocket.is_closed(graph)
            {
                continue;
            }
            self.effort.allow(work / pockets.len() as u64 + 4 * u64::from(pocket.len()));
            let part = graph.ring.part(&pocket.breakpoints().collect::<Vec<_>>());
            if let Ok(Entry::Slack(1..)) = self.decide(part, usize::MAX) {
                pocket.breakpoints().for_each(|breakpoint| taken.set(breakpoint as usize, true));
                count += 1;
            }
        }
        count
    }

    pub(super) fn hurdles_among<'c>(
        &mut self,
        graph: &CycleGraph,
        components: &'c Components,
    ) -> Result<Vec<&'c [u32]>, Stop> {
        let mut loose = Vec::new();
        for breakpoints in components.separable(&graph.cycles) {
            if let Entry::Slack(1..) = self.decide(graph.ring.part(breakpoints), QUICK)? {
                loose.push(breakpoints);
            }
        }
        Ok(hurdles(&loose, &graph.cycles))
    }
}
