//! Tolls (Lagrangian relaxation; Geoffrion, 1974). A plan uses each row at most once, so it pays
//! no more than all the tolls together. It therefore costs at least the agents' cheapest paths, tolls
//! included, less that sum.
//!
//! Questions split the plans into cases, and every case has tolls of its own.

mod fares;
mod paths;
mod tubes;

use std::ops::Range;

use state_space::{BudgetedVec, Meter};

use self::fares::{Fares, Resource};
use self::paths::Tariff;
use super::map::{FAR, Map};
use super::{CheckError, Result, require};
use crate::Invalid;
use crate::ghosts::certificate::{Case, Row, STEP_PRICE};

/// A question, and its answer in the case at hand.
type Decision<'a> = (&'a Case, bool);

pub fn check(map: &Map, bound: u64, rows: &[Row], cases: &[Case], meter: &mut Meter) -> Result {
    require!(map.adds_costs, "tolls bound only the sum of costs");
    let (mut distances, mut journeys) = (Vec::new(), Vec::new());
    for (agent, &start) in map.starts.iter().enumerate() {
        distances.push(map.flood_goal(agent, meter)?);
        let journey = distances[agent].to(start);
        require!(journey != FAR, "agent {agent} cannot reach its goal");
        journeys.push(u64::from(journey) * STEP_PRICE);
    }
    let mut resources = BudgetedVec::new(meter.budget());
    for (number, row) in rows.iter().enumerate() {
        resources.push(Resource::new(map, row, meter).map_err(within("row", number))?)?;
    }
    let needed =
        (u128::from(bound) * u128::from(STEP_PRICE)).saturating_sub((STEP_PRICE - 1).into());
    let mut decisions: BudgetedVec<Decision> = BudgetedVec::new(meter.budget());
    for (number, case) in cases.iter().enumerate() {
        let Case::Leaf { tolls, prices } = case else {
            check_question(map, case).map_err(within("case", number))?;
            decisions.push((case, false))?;
            continue;
        };
        let mut check_leaf = || {
            map.check_agents(prices.iter().map(|&(agent, _)| agent))?;
            let fares = Fares::new(map, &resources, tolls, meter)?;
            let needed = needed + fares.worth;
            let mut sum: u128 = journeys.iter().map(|&journey| u128::from(journey)).sum();
            for &(agent, price) in prices.iter().filter(|&&(agent, price)| price > journeys[agent])
            {
                // More than is needed is not worth a search.
                let price = u128::from(price).min(needed).max(journeys[agent].into()) as u64;
                let found = Tariff::new(map, agent, &fares, &decisions, meter)?.has_cheaper(
                    &distances[agent],
                    price,
                    meter,
                )?;
                require!(!found, "agent {agent} has a path that costs less than {price}");
                sum += u128::from(price - journeys[agent]);
            }
            require!(sum >= needed, "the paths cost {sum} where {needed} is needed");
            Ok(())
        };
        check_leaf().map_err(within("case", number))?;
        // The next case answers yes to the last question that has had only its no.
        while decisions.last().is_some_and(|&(_, answer)| answer) {
            decisions.pop();
        }
        let Some((_, answer)) = decisions.last_mut() else {
            require!(number + 1 == cases.len(), "the cases go on after they cover all plans");
            return Ok(());
        };
        *answer = true;
    }
    Err(Invalid::new("the cases do not cover all plans").into())
}

fn check_question(map: &Map, question: &Case) -> Result {
    match *question {
        Case::ArrivesBy(agent, _) => map.check_agents([agent]),
        Case::IsOn(agent, _, square) => map.cell(square).and(map.check_agents([agent])),
        Case::Leaf { .. } => Ok(()),
    }
}

/// Says where in the certificate a step has failed.
fn within(list: &str, number: usize) -> impl Fn(CheckError) -> CheckError {
    move |error| match error {
        CheckError::Invalid(cause) => Invalid::new(format!("{list} {number}: {cause}")).into(),
        stopped => stopped,
    }
}

/// Where the items of one time are, among `items` in order of time.
fn during<T>(items: &[T], time: u64, time_of: impl Fn(&T) -> u64) -> Range<usize> {
    items.partition_point(|it| time_of(it) < time)..items.partition_point(|it| time_of(it) <= time)
}
