//! Cells and edges that more than one whole agent claims in a step.

use state_space::{BudgetedVec, Meter, Result};

use crate::ghosts::methods::branch_and_price::master::Master;
use crate::ghosts::methods::branch_and_price::row::Row;
use crate::ghosts::methods::branch_and_price::support::Support;
use crate::ghosts::model::step_at;

const LEAST_OVERLOAD: f64 = 0.01;

/// Agents that travel together conflict at every step. A row in so many steps parts them as well.
const SPACING: u32 = 4;

pub(super) fn overloaded(
    support: &Support,
    master: &Master,
    meter: &mut Meter,
) -> Result<BudgetedVec<Row>> {
    let rules = support.crowd.graph.rules;
    let mut users = BudgetedVec::new(meter.budget());
    for conflict in &support.conflicts {
        let [one, other] =
            support.routes_of(conflict).map(|it| step_at(it.path, conflict.time as usize));
        let shared = rules.claims(one).filter(|&ours| rules.claims(other).any(|it| it == ours));
        users.extend(
            shared.flat_map(|claim| conflict.routes.map(|route| (conflict.time, claim, route))),
        )?;
    }
    meter.spend(users.len() as u64)?;
    users.sort_unstable();
    let mut rows = BudgetedVec::new(meter.budget());
    let mut free_from = vec![0; support.routes.len()];
    for users in users.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
        let (time, claim, _) = users[0];
        let routes = users.chunk_by(|one, other| one == other).map(|same| same[0].2 as usize);
        let load: f64 = routes.clone().map(|route| support.routes[route].fraction).sum();
        let row = Row::Claim { time: time as usize, claim };
        if load > 1.0 + LEAST_OVERLOAD
            && routes.clone().any(|route| free_from[route] <= time)
            && !master.has(&row)
        {
            routes.for_each(|route| free_from[route] = time + SPACING);
            rows.push(row)?;
        }
    }
    Ok(rows)
}
