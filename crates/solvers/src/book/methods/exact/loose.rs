//! The slack that loose parts of a ring need: its hurdles, and its pockets.

use state_space::Stop;

use super::table::Fact;
use super::{QUICK, Search};
use crate::book::bounds::{Pocket, hurdles};
use crate::book::model::{Components, Graph};

impl Search<'_> {
    /// The gaps of each hurdle that is known. A ring needs half as much slack as it has hurdles.
    pub fn hurdles(&mut self, graph: &Graph) -> Result<Vec<Vec<u32>>, Stop> {
        self.with_components(graph, |search, components| {
            Ok(search.hurdles_among(graph, components)?.into_iter().map(Vec::from).collect())
        })
    }

    /// The slack that the hurdles or the pockets are shown to need, in about `work` steps.
    pub fn slack_needed(&mut self, graph: &Graph, pockets: &[Pocket], work: u64) -> u32 {
        self.examine_parts(graph, work / 2);
        self.effort.allow(u64::MAX);
        let hurdles = self.hurdles(graph).map_or(0, |hurdles| hurdles.len());
        hurdles.max(self.loose_pockets(graph, pockets, work / 2)).div_ceil(2) as u32
    }

    /// Shares `work` among the separable components, to learn which are tight.
    fn examine_parts(&mut self, graph: &Graph, work: u64) {
        self.with_components(graph, |search, components| {
            let mut parts = components.separable(&graph.cycles);
            parts.retain(|gaps| (QUICK + 1..graph.len()).contains(&gaps.len()));
            for gaps in &parts {
                search.effort.allow(work / parts.len() as u64);
                // What is proved goes to the table, and a stop only ends this part's turn.
                let _ = search.decide(graph.ring.part(gaps), usize::MAX);
            }
        });
    }

    /// Counts loose pockets that share no gap, giving each an equal part of `work`.
    pub fn loose_pockets(&mut self, graph: &Graph, pockets: &[Pocket], work: u64) -> usize {
        let mut taken = vec![false; graph.len()];
        let mut count = 0;
        for pocket in pockets {
            if self.effort.purse.spend(0).is_err() {
                break;
            }
            if pocket.gaps().any(|gap| taken[gap as usize]) || !pocket.is_closed(graph) {
                continue;
            }
            self.effort.allow(work / pockets.len() as u64 + 4 * u64::from(pocket.len()));
            let part = graph.ring.part(&pocket.gaps().collect::<Vec<_>>());
            if let Ok(Fact::Slack(1..)) = self.decide(part, usize::MAX) {
                pocket.gaps().for_each(|gap| taken[gap as usize] = true);
                count += 1;
            }
        }
        count
    }

    pub(super) fn hurdles_among<'c>(
        &mut self,
        graph: &Graph,
        components: &'c Components,
    ) -> Result<Vec<&'c [u32]>, Stop> {
        let mut loose = Vec::new();
        for gaps in components.separable(&graph.cycles) {
            if let Fact::Slack(1..) = self.decide(graph.ring.part(gaps), QUICK)? {
                loose.push(gaps);
            }
        }
        Ok(hurdles(&loose, &graph.cycles))
    }
}
