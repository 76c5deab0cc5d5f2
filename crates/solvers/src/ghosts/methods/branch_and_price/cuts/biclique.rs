//! Some routes of one agent and some of another, where each of the first conflicts with each of the
//! second. A plan takes at most one of them all, so their fractions should add up to one at most.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{ConflictingPair, LEAST_OVERLOAD};
use crate::ghosts::methods::branch_and_price::support::{Route, Support};
use crate::ones;

/// How many of an agent's heaviest routes are looked at.
const MOST_ROUTES: usize = 16;

/// How many bicliques of a pair are weighed, and how many are given. The heaviest may not lift.
const MOST_WEIGHED: usize = 64;
const MOST_GIVEN: usize = 3;

pub(super) struct Biclique {
    pub agents: [usize; 2],
    /// For each agent, its routes as bits.
    sets: [u64; 2],
    pub load: f64,
    /// Any two of the routes have their first conflict within these times.
    pub times: RangeInclusive<usize>,
}

impl Biclique {
    /// The routes of the first agent or the second.
    pub fn routes<'m>(
        &self,
        support: &Support<'m>,
        which: usize,
    ) -> impl Iterator<Item = Route<'m>> {
        let routes = support.of(self.agents[which]);
        ones(self.sets[which]).map(|number| routes[number])
    }

    /// Whether all its routes use one row already, whose price will part them.
    pub fn shares_a_row(&self, support: &Support) -> bool {
        let all = || self.routes(support, 1).chain(self.routes(support, 0));
        let mut rows = self.routes(support, 0).take(1).flat_map(|first| first.rows);
        rows.any(|row| all().all(|route| route.rows.binary_search(row).is_ok()))
    }
}

/// The heaviest of the maximal bicliques that are overloaded.
pub(super) fn heaviest(pair: &ConflictingPair) -> SmallVec<[Biclique; MOST_GIVEN]> {
    let ConflictingPair { support, agents, conflicts } = *pair;
    // For each route of the first agent, those of the second that it meets, and when.
    let mut meets = [0u64; MOST_ROUTES];
    let mut when = [[0; MOST_ROUTES]; MOST_ROUTES];
    let firsts = agents.map(|agent| support.first_number(agent));
    for conflict in conflicts.iter().rev() {
        let [one, other] = [0, 1].map(|which| (conflict.routes[which] - firsts[which]) as usize);
        if one.max(other) < MOST_ROUTES {
            meets[one] |= 1 << other;
            when[one][other] = conflict.time;
        }
    }
    let meets = &meets[..MOST_ROUTES.min(support.of(agents[0]).len())];
    let weight = |which: usize, set: u64| -> f64 {
        ones(set).map(|number| support.of(agents[which])[number].fraction).sum()
    };
    let mut overloaded: SmallVec<[(f64, [u64; 2]); 8]> = SmallVec::new();
    for others in intersections(meets) {
        let meets_all = |&one: &usize| meets[one] & others == others;
        let own = (0..meets.len()).filter(meets_all).fold(0, |set, one| set | 1 << one);
        let load = weight(0, own) + weight(1, others);
        overloaded.extend((load > 1.0 + LEAST_OVERLOAD).then_some((load, [own, others])));
    }
    overloaded.sort_by(|one, other| other.0.total_cmp(&one.0));
    let biclique = |&(load, sets): &(f64, [u64; 2])| {
        let when = &when;
        let times = ones(sets[0]).flat_map(|one| ones(sets[1]).map(move |other| when[one][other]));
        let (first, last) = times.fold((u32::MAX, 0), |(a, b), time| (a.min(time), b.max(time)));
        Biclique { agents, sets, load, times: first as usize..=last as usize + 1 }
    };
    overloaded.iter().take(MOST_GIVEN).map(biclique).collect()
}

/// What is common to any of `sets`, where that is not nothing.
fn intersections(sets: &[u64]) -> SmallVec<[u64; MOST_WEIGHED]> {
    let mut found: SmallVec<[u64; MOST_WEIGHED]> = SmallVec::new();
    for &set in sets.iter().filter(|&&set| set != 0) {
        for index in 0..=found.len() {
            let common = found.get(index).map_or(set, |earlier| earlier & set);
            if common != 0 && found.len() < MOST_WEIGHED && !found.contains(&common) {
                found.push(common);
            }
        }
    }
    found
}
