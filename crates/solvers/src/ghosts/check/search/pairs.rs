//! What two agents alone still need, from any two cells: Dijkstra's search backwards from their goals.

use std::collections::BTreeMap;

use state_space::{BudgetedVec, Meter};

use super::RETIRED;
use crate::ghosts::check::Result;
use crate::ghosts::check::map::{Cell, FAR, Map};

pub struct PairCosts {
    /// The cells, and one more place for an agent that has retired.
    places: usize,
    costs: BudgetedVec<u32>,
}

impl PairCosts {
    /// Costs from `bound` on may be given as [`FAR`].
    pub fn new(
        map: &Map,
        goals: [Cell; 2],
        adds_costs: bool,
        bound: u64,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (budget, places) = (meter.budget(), map.cell_count() + 1);
        let mut pair = Self { places, costs: BudgetedVec::filled(budget, places * places, FAR)? };
        let end = goals.map(|goal| if adds_costs { goal | RETIRED } else { goal });
        let retired = goals.map(|goal| [goal, goal | RETIRED]);
        let before =
            |who: usize, cell| if cell < RETIRED { map.origins(cell) } else { &retired[who] };
        let place = pair.place(end);
        pair.costs[place] = 0;
        let mut open = BTreeMap::from([(0, BudgetedVec::collect(budget, [end])?)]);
        while let Some((cost, layer)) = open.pop_first().filter(|it| u64::from(it.0) < bound) {
            for &[a, b] in &layer {
                meter.spend(2)?;
                let more =
                    if adds_costs { u32::from(a < RETIRED) + u32::from(b < RETIRED) } else { 1 };
                let equals = open.entry(cost + more).or_insert_with(|| BudgetedVec::new(budget));
                for (&x, &y) in
                    before(0, a).iter().flat_map(|x| before(1, b).iter().map(move |y| (x, y)))
                {
                    let place = pair.place([x, y]);
                    let [one, other] = [[x, a], [y, b]].map(|it| it.map(|cell| cell & !RETIRED));
                    if cost + more < pair.costs[place]
                        && one[0] != other[0]
                        && !map.collide(one, other)
                    {
                        pair.costs[place] = cost + more;
                        equals.push([x, y])?;
                    }
                }
            }
        }
        Ok(pair)
    }

    fn place(&self, cells: [Cell; 2]) -> usize {
        let [one, other] = cells.map(|cell| (cell as usize).min(self.places - 1));
        one * self.places + other
    }

    /// `None` if they cannot come in under the bound.
    pub fn from(&self, cells: [Cell; 2]) -> Option<u64> {
        Some(self.costs[self.place(cells)]).filter(|&cost| cost != FAR).map(u64::from)
    }
}
