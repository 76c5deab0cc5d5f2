//! Lowers the sum of costs of a plan, whose agents dawdle since only its makespan mattered.

use state_space::{Budget, Stop};

use super::crowd::Crowd;
use super::plan::{Plan, prolonged};
use super::routing::{Conflicts, Traffic};
use crate::random::Random;

/// Each pass frees the way for the next. A third gains under one percent.
const PASSES: usize = 2;

/// Gives each agent in turn the earliest arrival that touches nobody. A limit ends this early,
/// and keeps what was gained.
pub(super) fn hasten(crowd: &Crowd, plan: &Plan, budget: &Budget) -> Result<Plan, Stop> {
    let meter = &mut budget.meter();
    let mut traffic = Traffic::new(crowd, plan.makespan(), Conflicts::Forbidden, meter)?;
    for (agent, path) in plan.paths().iter().enumerate() {
        traffic.join(agent, prolonged(path), meter)?;
    }
    let mut random = Random::new(0);
    for &agent in (0..super::routing::knob("PASS", 2) as usize + PASSES - 2)
        .flat_map(|_| crowd.farthest_first())
    {
        let arrival = traffic.arrival(agent);
        if arrival > crowd.journey(agent)
            && traffic.reroute(agent, 0..arrival, &mut random, meter).is_err()
        {
            break;
        }
    }
    traffic.plan(meter)
}
