//! What is done to a ring before its moves are tried: it is ruled out, or parts of it are sorted.

use std::mem;

use state_space::Stop;

use super::table::Fact;
use super::{Ending, Search};
use crate::book::bounds::{LARGEST_FOR_PARITY, odd_pocket};
use crate::book::effort::Effort;
use crate::book::model::{Components, Cut, Graph, Ring};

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

    /// Sorts a small ring by two-gain moves, if that can be done.
    pub fn finish_off(&mut self, ring: &Ring) -> Result<Option<Vec<Cut>>, Stop> {
        Ok(match self.decide(Ring::numbered(ring.links.clone()), usize::MAX)? {
            Fact::Tight(cuts) => Some(cuts.into_iter().map(|cut| ring.cut_at(cut)).collect()),
            Fact::Slack(_) => None,
        })
    }

    pub(super) fn with_components<T>(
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
        let mut facts = vec![Fact::Slack(0); parts.len()];
        for reach in [QUICK, reach].into_iter().take(1 + usize::from(reach > QUICK)) {
            let open = facts.iter_mut().zip(&parts).filter(|(fact, _)| **fact == Fact::Slack(0));
            for (fact, gaps) in open {
                *fact = self.decide(graph.ring.part(gaps), reach)?;
                if let Fact::Slack(1..) = fact {
                    return Ok(Screening::Hopeless);
                }
            }
        }
        // Sorting a part shuffles the parts in its arcs, so those must not be among the rest.
        let all_tight = !facts.contains(&Fact::Slack(0));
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
    pub(super) fn decide(&mut self, part: Ring, reach: usize) -> Result<Fact, Stop> {
        self.effort.spend_on_ring(part.len())?;
        let in_reach = part.len() <= reach;
        match self.table.get(&part.links) {
            Some(Fact::Slack(0)) if in_reach => {}
            Some(fact) => return Ok(fact),
            None => {}
        }
        let graph = Graph::of(part);
        let bound = graph.cycles.bound();
        let fact = if in_reach {
            match self.deepen(&graph, bound..bound + 1) {
                (Ending::Sorted(cuts), _) => Fact::Tight(cuts),
                (Ending::Needs(_), stop) => stop.map(|()| Fact::Slack(1))?,
            }
        } else {
            Fact::Slack(u32::from(!passes(&graph, 0, &mut false, &mut self.effort)?))
        };
        self.table.record(&graph.ring.links, &fact, self.effort.purse.budget);
        Ok(fact)
    }
}
