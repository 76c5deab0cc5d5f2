//! Three reasons why a search need not go on from a configuration. Each rubs some members out, which
//! leaves the others a plan that costs no more.
//!
//! - Alone, a member still needs its distance.
//! - Alone together, two still need what their table says. In a sum of costs, what pairs need beyond
//!   their distances adds up if no member is in two of them.
//! - Members that have retired never move again, so each of the others must go round them.

use state_space::Meter;

use super::{Configuration, RETIRED, Search};
use crate::ghosts::check::Result;
use crate::ghosts::check::map::{Cell, FAR, Way};

/// What the members that have chosen their steps are known to cost.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    /// As a sum of costs, were each member alone.
    alone: u64,
    /// What some pairs add to that. No member is in two of them, and these are their bits.
    added: u64,
    paired: u32,
}

impl Estimate {
    pub fn alone(alone: u64) -> Self {
        Self { alone, ..Self::default() }
    }
}

impl Search<'_> {
    /// The estimate once the last of the members in `after` has stepped there `from` a cell, unless
    /// that reaches the bound.
    pub fn estimate(
        &self,
        mut known: Estimate,
        cost: u64,
        from: Cell,
        after: &[Cell],
    ) -> Option<Estimate> {
        let member = after.len() - 1;
        let distance = |who: usize| self.distance(who, after[who]);
        if distance(member) == u64::from(FAR) {
            return None;
        }
        known.alone = known.alone + u64::from(after[member] < RETIRED) + distance(member)
            - self.distance(member, from);
        let mut least = if self.adds_costs { known.alone } else { cost + 1 + distance(member) };
        let mut best = (0, 0);
        for &(other, ref table) in &self.pairs[member] {
            let needs = table.from([after[other], after[member]])?;
            if self.adds_costs {
                let added = needs - distance(member) - distance(other);
                least = least.max(known.alone + added);
                if added > best.0 && known.paired >> other & 1 == 0 {
                    best = (added, 1 << other | 1 << member);
                }
            } else {
                least = least.max(cost + 1 + needs);
            }
        }
        (known.added, known.paired) = (known.added + best.0, known.paired | best.1);
        let least = if self.adds_costs { least.max(known.alone + known.added) } else { least };
        (least < self.bound).then_some(known)
    }

    /// What the members need in all to go round those that have retired, or 0 if none has. `None` if
    /// one is walled in.
    pub fn detours(&mut self, cells: &[Cell], meter: &mut Meter) -> Result<Option<u64>> {
        let closed: Configuration = cells.iter().filter_map(|it| it.checked_sub(RETIRED)).collect();
        if closed.is_empty() {
            return Ok(Some(0));
        } else if !self.detours.contains_key(&closed) {
            let flood = |&agent: &usize| {
                self.map.flood(Way::Backward, self.map.goals[agent], &closed, meter)
            };
            let tables = self.agents.iter().map(flood).collect::<Result<_>>()?;
            self.detours.insert(closed.clone(), tables);
        }
        let moving = self.detours[&closed].iter().zip(cells).filter(|(_, cell)| **cell < RETIRED);
        Ok(moving
            .map(|(table, &cell)| (table.to(cell) != FAR).then(|| u64::from(table.to(cell))))
            .sum())
    }
}
