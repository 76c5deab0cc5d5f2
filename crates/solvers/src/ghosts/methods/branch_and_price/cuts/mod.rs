//! Rows that every plan obeys and the master problem's fractions do not.
//!
//! Claims alone make a weak bound: two agents that each split in half pass through one another. The
//! cuts forbid that, for one pair of agents at a time.

mod biclique;
mod claims;
mod goal;
mod lifting;
mod reach;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;
use state_space::{BudgetedVec, Meter, Result};

use self::biclique::Biclique;
pub(super) use self::lifting::Lifter;
use super::master::Master;
use super::row::Row;
use super::support::{Conflict, Support};
use crate::ghosts::{Technique, work};

/// The overload that makes a cut worth adding.
const LEAST_OVERLOAD: f64 = 0.04;

/// The most tube cuts of a round, for each agent. In a crowd there are far more, most of which the
/// next prices make idle.
const TUBES_EACH: f64 = 0.15;

/// Two agents whose routes conflict.
struct ConflictingPair<'s> {
    support: &'s Support<'s>,
    agents: [usize; 2],
    /// In order of time.
    conflicts: &'s [Conflict],
}

/// The claims that `master` lacks, and a new cut for each pair of agents that needs one the most.
pub(super) fn overloaded(
    support: &Support,
    master: &Master,
    lifter: &mut Lifter,
    meter: &mut Meter,
) -> Result<BudgetedVec<Row>> {
    let mut rows = claims::overloaded(support, master, meter)?;
    let mut bicliques: BudgetedVec<Biclique> = BudgetedVec::new(meter.budget());
    for conflicts in support.conflicts.chunk_by(|one, other| one.agents == other.agents) {
        meter.spend(work::touches(conflicts.len()))?;
        let agents = conflicts[0].agents.map(|agent| agent as usize);
        let pair = ConflictingPair { support, agents, conflicts };
        let heaviest = biclique::heaviest(&pair);
        if heaviest.is_empty() {
            continue;
        }
        meter.spend(work::lookups(heaviest.len()))?;
        match goal::cut(&pair).filter(|row| Technique::GoalCuts.is_on() && !master.has(row)) {
            Some(row) => rows.push(row)?,
            None if Technique::TubeCuts.is_on() => {
                bicliques.extend(heaviest.into_iter().filter(|it| !it.shares_a_row(support)))?;
            }
            None => {}
        }
    }
    bicliques.sort_by(|one, other| other.load.total_cmp(&one.load));
    let mut served = FxHashSet::default();
    for biclique in &bicliques {
        if served.len() as f64 >= TUBES_EACH * support.crowd.len() as f64 {
            break;
        }
        if !served.contains(&biclique.agents)
            && let Some(row) =
                lifter.lift(support, biclique, master.tube_cuts(biclique.agents), meter)?
        {
            served.insert(biclique.agents);
            rows.push(row)?;
        }
    }
    Ok(rows)
}
