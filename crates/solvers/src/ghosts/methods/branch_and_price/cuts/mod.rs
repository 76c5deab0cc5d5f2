//! Rows that every plan obeys and the master problem's flows do not.
//!
//! Claims alone make a weak bound: two agents that each split in half pass through one another. The
//! cuts forbid that, for one pair of agents at a time. Without any one kind, proofs take a fifth
//! longer or more.

mod claims;
mod clique;
mod goal;
mod lateness;
mod rectangle;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;
use state_space::{Budget, BudgetedVec, Meter, Stop};

use self::lateness::Lateness;
use super::row::{Event, Row};
use super::support::{Clash, Support};

/// The overload that makes a cut worth adding.
const LEAST_OVERLOAD: f64 = 0.04;

/// The work of one round's searches for lateness cuts, besides a step for each clash.
const SEARCH_WORK: u64 = 100_000;

/// Two agents whose routes conflict.
struct ConflictingPair<'s> {
    support: &'s Support<'s>,
    agents: [usize; 2],
    /// In order of time.
    clashes: &'s [Clash],
}

impl ConflictingPair<'_> {
    /// The cut that the flows overload the most, if any by enough.
    fn worst(&self, cuts: impl IntoIterator<Item = Box<[(usize, Event)]>>) -> Option<Row> {
        let overloads = cuts.into_iter().map(|events| {
            let missing =
                events.iter().map(|(agent, event)| 1.0 - self.support.share(*agent, event));
            (1.0 - missing.sum::<f64>(), events)
        });
        let (overload, events) = overloads.max_by(|one, other| one.0.total_cmp(&other.0))?;
        (overload > LEAST_OVERLOAD).then_some(Row::Cut(events))
    }

    /// Whether the routes in these clashes have enough flow to overload a cut.
    fn is_heavy(&self, clashes: &[Clash]) -> bool {
        let mut routes = SmallVec::<[u32; 16]>::new();
        for route in clashes.iter().flat_map(|clash| clash.routes) {
            if !routes.contains(&route) {
                routes.push(route);
            }
        }
        let flows = routes.iter().map(|&route| self.support.routes[route as usize].flow);
        flows.sum::<f64>() > 1.0 + LEAST_OVERLOAD
    }
}

pub(super) struct Separator {
    lateness: Lateness,
}

impl Separator {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { lateness: Lateness::new(budget) }
    }

    /// New claims, and for each pair of agents the cuts that are the cheapest to find.
    pub(super) fn overloaded(
        &mut self,
        support: &Support,
        is_known: impl Fn(&Row) -> bool,
        meter: &mut Meter,
    ) -> Result<BudgetedVec<Row>, Stop> {
        let mut rows = claims::overloaded(support, is_known, meter)?;
        self.lateness.allow(SEARCH_WORK + support.clashes.len() as u64);
        for clashes in support.clashes.chunk_by(|one, other| one.agents == other.agents) {
            let agents = clashes[0].agents.map(|agent| agent as usize);
            let pair = ConflictingPair { support, agents, clashes };
            if !pair.is_heavy(clashes) {
                continue;
            }
            meter.spend(16 * clashes.len() as u64)?;
            let before = rows.len();
            rows.extend(goal::cut(&pair).into_iter().chain(rectangle::cut(&pair)))?;
            if rows.len() == before {
                rows.extend(clique::cut(&pair))?;
            }
            if rows.len() == before {
                rows.extend(self.lateness.cut(&pair, meter)?)?;
            }
        }
        Ok(rows)
    }
}
