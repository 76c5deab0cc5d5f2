//! Changes to the costs of columns, for the uses of the master problem that prove nothing.

use state_space::{Meter, Result};

use super::Master;
use crate::ghosts::methods::branch_and_price::row::Decision;

/// What a probe charges for a forbidden column, in steps. An agent that has no other column takes it
/// all the same, so this is the guess at what a new path would cost it.
const FINE: f64 = 3.0;

/// What is left of a reward after a round.
const FADING: f64 = 0.95;

impl Master<'_> {
    /// What [`optimise`](Self::optimise) would estimate under a further decision, with no new
    /// columns or rows. It leaves the master problem as it was.
    pub(in super::super) fn probe(
        &mut self,
        decision: Option<Decision>,
        penalty: f64,
        meter: &mut Meter,
    ) -> Result<f64> {
        let fractions: Vec<_> = self.columns.iter().flatten().map(|it| it.fraction).collect();
        let prices: Vec<_> = self.constraints.iter().map(|it| it.price).collect();
        for (agent, columns) in self.columns.iter_mut().enumerate() {
            let forbids =
                |path: &[u32]| decision.is_some_and(|it| !it.allows(self.crowd, agent, path));
            columns.iter_mut().filter(|it| forbids(&it.path)).for_each(|it| it.bias = FINE);
        }
        let estimate = self.optimise(penalty, meter);
        for (column, fraction) in self.columns.iter_mut().flatten().zip(fractions) {
            (column.fraction, column.bias) = (fraction, 0.0);
        }
        self.constraints.iter_mut().zip(prices).for_each(|(it, price)| it.price = price);
        estimate
    }

    /// Makes each agent's heaviest column cheaper by so many steps.
    pub(in super::super) fn reward_heaviest(&mut self, reward: f64) {
        for columns in &mut self.columns {
            let most = columns.iter().map(|it| it.fraction).fold(0.0, f64::max);
            for column in columns {
                column.bias = FADING * column.bias - reward * f64::from(column.fraction == most);
            }
        }
    }

    /// The sum of the agents' mean costs.
    pub(in super::super) fn cost(&self) -> f64 {
        self.columns.iter().flatten().map(|it| it.fraction * it.cost() as f64).sum()
    }
}
