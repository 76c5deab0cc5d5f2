//! The clauses of a plan whose sum of costs is below a bound. They count in unary: variable i of a
//! number says that it exceeds i. Their numbering is a part of the format.

use state_space::{BudgetedVec, Meter};

use super::formula::Visit;
use super::propagation::{Clauses, Literal};
use crate::ghosts::check::map::Map;
use crate::ghosts::check::{Result, require};

pub fn write(
    map: &Map,
    deadline: u32,
    agents: &[usize],
    bound: u64,
    visits: &[Visit],
    clauses: &mut Clauses,
    meter: &mut Meter,
) -> Result {
    require!(map.adds_costs, "delays hold only for the sum of costs");
    require!(agents.len() == map.starts.len(), "an agent is left out");
    let distances = agents.iter().map(|&agent| map.flood_goal(agent, meter));
    let distances: Vec<_> = distances.collect::<Result<_>>()?;
    let journeys = agents.iter().zip(&distances).map(|(&agent, it)| it.to(map.starts[agent]));
    let journeys: Vec<u32> = journeys.collect();
    let alone: u64 = journeys.iter().copied().map(u64::from).sum();
    require!(bound > alone, "the bound is not above the distances");
    // Whoever may be so late must still meet the deadline, or the formula would miss plans.
    let (allowed, longest) = (bound - 1 - alone, journeys.iter().copied().fold(0, u32::max));
    let is_in_time = allowed.saturating_add(longest.into()) <= deadline.into();
    require!(is_in_time, "a plan that costs less than {bound} can miss the deadline");

    let mut sum = BudgetedVec::new(meter.budget());
    for ((&agent, distances), journey) in agents.iter().zip(&distances).zip(journeys) {
        let own = number(deadline - journey, clauses, meter)?;
        meter.spend(visits.len() as u64 / 16)?;
        for (&(time, cell, _), visit) in visits.iter().zip(1..).filter(|(it, _)| it.2 == agent) {
            // Off its goal, it arrives no sooner than its distance later.
            let delay = time + distances.to(cell) - journey;
            if cell != map.goals[agent] && delay > 0 {
                clauses.add([-visit, own[delay as usize - 1]], meter)?;
            }
        }
        let next = number(deadline - longest + 1, clauses, meter)?;
        for one in 0..=sum.len() {
            for other in usize::from(one == 0)..=own.len().min(next.len() - one) {
                let parts = [sum[..one].last(), own[..other].last()].into_iter().flatten();
                clauses
                    .add(parts.map(|part: &Literal| -part).chain([next[one + other - 1]]), meter)?;
            }
        }
        sum = next;
    }
    clauses.add([-sum[allowed as usize]], meter)
}

/// So many new variables, of which each implies the one before.
fn number(most: u32, clauses: &mut Clauses, meter: &mut Meter) -> Result<BudgetedVec<Literal>> {
    let mut digits = BudgetedVec::new(meter.budget());
    for _ in 0..most {
        digits.push(clauses.variable()?)?;
        if let [.., before, last] = digits[..] {
            clauses.add([before, -last], meter)?;
        }
    }
    Ok(digits)
}
