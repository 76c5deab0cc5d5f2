//! Solves the master problem by the method of multipliers (Hestenes, 1969).
//!
//! A row's price rises with its load, and one agent after another shifts to its cheapest path, as
//! in traffic assignment (Jayakrishnan et al., 1994). Unlike the simplex method this starts from
//! any point, moves the prices gently, and takes time in proportion to the entries. It is never
//! exact, and need not be: any prices give a valid bound.

use state_space::{BudgetedVec, Meter, Result};

use super::{Column, Master};
use crate::ghosts::work;

/// The updates of the prices in one call, and the passes through the agents before each. With half
/// as many passes, the prices swing.
const UPDATES: usize = 6;
const PASSES: usize = 2;

/// The highest price of a row, in steps. It keeps all sums of prices far from overflow.
const HIGHEST_PRICE: f64 = 65536.0;

impl Master<'_> {
    /// Moves the fractions and the prices towards the optimum, and estimates its value. With each
    /// update a row gains `penalty` in price for each agent that it has too many.
    pub(crate) fn optimise(&mut self, penalty: f64, meter: &mut Meter) -> Result<f64> {
        let unloaded = self.constraints.iter().map(|it| it.price - penalty);
        let pressures = BudgetedVec::collect(meter.budget(), unloaded)?;
        let mut loads = Loads { penalty, pressures, difference: Vec::new() };
        self.columns.iter_mut().for_each(|columns| loads.add(columns));

        let mut choices: Vec<_> = self.columns.iter_mut().filter(|it| it.len() > 1).collect();
        let columns = choices.iter().flat_map(|columns| columns.iter());
        let count = columns.clone().count();
        let entries: usize = columns.map(|column| column.rows.len()).sum();
        for _ in 0..UPDATES {
            for _ in 0..PASSES {
                meter.spend(work::touches(count) + work::scans(entries))?;
                choices.iter_mut().for_each(|columns| loads.balance(columns));
            }
            for (constraint, pressure) in
                self.constraints.iter_mut().zip(loads.pressures.iter_mut())
            {
                let price = pressure.clamp(0.0, HIGHEST_PRICE);
                *pressure += price - constraint.price;
                constraint.price = price;
            }
        }

        let costs = self.columns.iter().flatten().map(|it| it.fraction * biased(it));
        let rows = self.constraints.iter().zip(&loads.pressures);
        let fines = rows.map(|(it, pressure)| it.price * (pressure - it.price) / penalty);
        Ok(costs.chain(fines).sum())
    }
}

fn biased(column: &Column) -> f64 {
    column.cost() as f64 + column.bias
}

struct Loads {
    penalty: f64,
    /// For each row, its last price plus the penalty times its overload. Where that is positive,
    /// it is what an agent pays.
    pressures: BudgetedVec<f64>,
    /// The rows in which two columns differ, each with 1 or -1.
    difference: Vec<(u32, f64)>,
}

impl Loads {
    /// Makes an agent's fractions add up to one, and loads the rows with them.
    fn add(&mut self, columns: &mut [Column]) {
        let total: f64 = columns.iter().map(|column| column.fraction).sum();
        let even = 1.0 / columns.len() as f64;
        for column in columns {
            column.fraction = if total > 0.0 { column.fraction / total } else { even };
            for &row in &column.rows {
                self.pressures[row as usize] += self.penalty * column.fraction;
            }
        }
    }

    fn price(&self, column: &Column) -> f64 {
        let toll = |&row: &u32| self.pressures[row as usize].max(0.0);
        biased(column) + column.rows.iter().map(toll).sum::<f64>()
    }

    /// Shifts a part of each of an agent's paths to its cheapest.
    fn balance(&mut self, columns: &mut [Column]) {
        let prices = columns.iter().map(|column| self.price(column)).enumerate();
        let Some((cheapest, _)) = prices.min_by(|one, other| one.1.total_cmp(&other.1)) else {
            return;
        };
        for index in (0..columns.len()).filter(|&index| index != cheapest) {
            let (from, to) = (&columns[index], &columns[cheapest]);
            if from.fraction == 0.0 {
                continue;
            }
            self.subtract(&to.rows, &from.rows);
            let shift = self.best_shift(biased(to) - biased(from), from.fraction);
            for &(row, change) in &self.difference {
                self.pressures[row as usize] += self.penalty * shift * change;
            }
            columns[index].fraction -= shift;
            columns[cheapest].fraction += shift;
        }
    }

    /// Sets the difference to the rows of `one` less those of `other`.
    fn subtract(&mut self, mut one: &[u32], mut other: &[u32]) {
        self.difference.clear();
        while let (&[ours, ..], &[theirs, ..]) = (one, other) {
            if ours != theirs {
                self.difference.push(if ours < theirs { (ours, 1.0) } else { (theirs, -1.0) });
            }
            (one, other) =
                (&one[usize::from(ours <= theirs)..], &other[usize::from(theirs <= ours)..]);
        }
        self.difference.extend(one.iter().map(|&row| (row, 1.0)));
        self.difference.extend(other.iter().map(|&row| (row, -1.0)));
    }

    /// What fraction to shift, up to `most`, for the two paths to cost about the same. The new one
    /// is `extra` steps longer.
    fn best_shift(&self, extra: f64, most: f64) -> f64 {
        // What the new path costs more after a shift, and how fast that grows.
        let excess = |shift: f64| {
            self.difference.iter().fold((extra, 0.0), |(excess, slope), &(row, change)| {
                let pressure = self.pressures[row as usize] + self.penalty * shift * change;
                let felt = if pressure > 0.0 { change } else { 0.0 };
                (excess + felt * pressure, slope + felt * self.penalty * change)
            })
        };
        let (before, slope) = excess(0.0);
        if before > -1e-9 {
            return 0.0;
        }
        // A step of Newton's method, and one of false position if that overshoots.
        let shift = most.min(-before / slope);
        let (after, _) = excess(shift);
        if after > 0.0 { shift * before / (before - after) } else { shift }
    }
}
