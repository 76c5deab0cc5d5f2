//! The bounds beyond the cycle bound, and the components that can be sorted on their own.

use std::mem;

use state_space::Stop;

use super::table::Fact;
use super::{Ending, Search};
use crate::book::effort::Effort;
use crate::book::graph::{
    Components, Cut, Graph, LARGEST_FOR_PARITY, Pocket, Ring, hurdles, odd_pocket,
};

/// Whether a ring of up to this size is tight is settled on sight.
pub(crate) const QUICK: usize = 20;

pub(crate) enum Screening {
    /// The slack is too little.
    Hopeless,
    /// Nothing is known against the ring.
    Open,
    /// These two-gain moves sort some components, and the ring is tight if the rest is.
    Reduced(Vec<Cut>, Ring),
}

/// Whether the descent bound and the parity bound allow so little slack.
pub(super) fn passes(
    graph: &Graph,
    slack: u32,
    even_parity: &mut bool,
    effort: &mut Effort<'_>,
) -> Result<bool, Stop> {
    if graph.descent_bound() > graph.cycles.bound() + slack {
        return Ok(false);
    }
    if slack > 0 || *even_parity || graph.len() > LARGEST_FOR_PARITY {
        return Ok(true);
    }
    if !graph.cycles.all_odd() {
        let pocket = odd_pocket(graph).map(|gaps| Graph::of(graph.ring.part(&gaps)));
        return pocket.map_or(Ok(true), |pocket| passes(&pocket, 0, &mut false, effort));
    }
    effort.spend_on_scan(graph.len().pow(2) * (1 + graph.len() / 512) / 4)?;
    *even_parity = !graph.has_odd_parity();
    Ok(*even_parity)
}

impl Search<'_> {
    /// Holds a ring against every bound. Without slack, it also sorts the separable components of
    /// up to `reach` gaps, or of `QUICK` gaps if that is more.
    pub fn screen(
        &mut self,
        graph: &Graph,
        slack: u32,
        even_parity: &mut bool,
        reach: usize,
    ) -> Result<Screening, Stop> {
        let screening = self.with_components(graph, |search, components| {
            if components.count() <= (2 * slack as usize).max(1) {
                Ok(Screening::Open)
            } else if slack == 0 {
                search.sort_parts(graph, components, reach.max(QUICK))
            } else if search.hurdles_among(graph, components)?.len() > 2 * slack as usize {
                Ok(Screening::Hopeless)
            } else {
                Ok(Screening::Open)
            }
        })?;
        Ok(match screening {
            Screening::Open if !passes(graph, slack, even_parity, &mut self.effort)? => {
                Screening::Hopeless
            }
            _ => screening,
        })
    }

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
            if let Ok(Fact::Needs(1..)) = self.decide(part, usize::MAX) {
                pocket.gaps().for_each(|gap| taken[gap as usize] = true);
                count += 1;
            }
        }
        count
    }

    /// Sorts a small ring by two-gain moves, if that can be done.
    pub fn finish_off(&mut self, ring: &Ring) -> Result<Option<Vec<Cut>>, Stop> {
        let numbered = Ring { links: ring.links.clone(), names: (0..ring.len() as u32).collect() };
        Ok(match self.decide(numbered, usize::MAX)? {
            Fact::Tight(cuts) => Some(cuts.into_iter().map(|cut| ring.cut_at(cut)).collect()),
            Fact::Needs(_) => None,
        })
    }

    fn with_components<T>(
        &mut self,
        graph: &Graph,
        work: impl FnOnce(&mut Self, &Components) -> T,
    ) -> T {
        let mut components = mem::take(&mut self.stack.components);
        components.find(&graph.cycles, graph.len());
        let result = work(self, &components);
        self.stack.components = components;
        result
    }

    fn hurdles_among<'c>(
        &mut self,
        graph: &Graph,
        components: &'c Components,
    ) -> Result<Vec<&'c [u32]>, Stop> {
        let mut loose = Vec::new();
        for gaps in components.separable(&graph.cycles) {
            if let Fact::Needs(1..) = self.decide(graph.ring.part(gaps), QUICK)? {
                loose.push(gaps);
            }
        }
        Ok(hurdles(&loose, &graph.cycles))
    }

    fn sort_parts(
        &mut self,
        graph: &Graph,
        components: &Components,
        reach: usize,
    ) -> Result<Screening, Stop> {
        let mut parts = components.separable(&graph.cycles);
        parts.sort_by_key(|gaps| gaps.len());
        // The largest stays, so that searches within searches at least halve in size.
        if graph.cycles.all_odd() {
            parts.pop();
        }
        // Every part gets a quick look before any gets a long one.
        let mut facts = vec![Fact::Needs(0); parts.len()];
        for reach in [QUICK, reach].into_iter().take(1 + usize::from(reach > QUICK)) {
            let open = facts.iter_mut().zip(&parts).filter(|(fact, _)| **fact == Fact::Needs(0));
            for (fact, gaps) in open {
                *fact = self.decide(graph.ring.part(gaps), reach)?;
                if let Fact::Needs(1..) = fact {
                    return Ok(Screening::Hopeless);
                }
            }
        }
        // Sorting a part shuffles the parts in its arcs, so those must not be among the rest.
        let all_tight = !facts.contains(&Fact::Needs(0));
        let encloses_nothing = |gaps: &[u32]| (gaps[gaps.len() - 1] - gaps[0]) < gaps.len() as u32;
        let mut moves = Vec::new();
        let mut stays = vec![true; graph.len()];
        for (fact, gaps) in facts.into_iter().zip(parts) {
            if let Fact::Tight(cuts) = fact
                && (all_tight || encloses_nothing(gaps))
            {
                let in_whole = |cut: Cut| graph.ring.cut_at(cut.map(|at| gaps[at as usize]));
                moves.extend(cuts.into_iter().map(in_whole));
                gaps.iter().for_each(|&gap| stays[gap as usize] = false);
            }
        }
        if moves.is_empty() {
            return Ok(Screening::Open);
        }
        let rest: Vec<u32> = (0..graph.len() as u32).filter(|&gap| stays[gap as usize]).collect();
        Ok(Screening::Reduced(moves, graph.ring.named_part(&rest)))
    }

    /// What can be said of a ring whose gaps are named by their numbers. It is searched only if
    /// it has at most `reach` gaps.
    fn decide(&mut self, part: Ring, reach: usize) -> Result<Fact, Stop> {
        self.effort.spend_on_ring(part.len())?;
        let in_reach = part.len() <= reach;
        match self.table.get(&part.links) {
            Some(Fact::Needs(0)) if in_reach => {}
            Some(fact) => return Ok(fact),
            None => {}
        }
        let graph = Graph::of(part);
        let bound = graph.cycles.bound();
        let fact = if in_reach {
            match self.deepen(&graph, bound..bound + 1) {
                (Ending::Sorted(cuts), _) => Fact::Tight(cuts),
                (Ending::Needs(_), stop) => stop.map(|()| Fact::Needs(1))?,
            }
        } else {
            Fact::Needs(u32::from(!passes(&graph, 0, &mut false, &mut self.effort)?))
        };
        self.table.record(&graph.ring.links, &fact, self.effort.purse.budget);
        Ok(fact)
    }
}
