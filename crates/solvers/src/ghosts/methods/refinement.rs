//! Lowers the sum of costs of a plan, whose agents dawdle since only its makespan mattered,
//! by replanning one agent at a time (iterative refinement: Okumura, Tamura and Défago, 2021).

use state_space::{Budget, Meter, Stop};

use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::plan::{Plan, prolonged};
use crate::ghosts::model::routing::{Conflicts, Routes};
use crate::random::Random;

/// Each pass frees the way for the next, but those after the first gain only a few percent. They
/// are made while the work is less than this.
const SPARE_WORK: u64 = 1 << 17;
const MOST_PASSES: usize = 4;

/// The toll for crossing the goal of an agent that could be there by then: about a detour. Without
/// it one agent steps aside because another passes, who passes because the first steps aside.
const TRESPASS: u16 = 3;

/// Whether some agent arrives later than it would alone.
pub(crate) fn has_delays(crowd: &Crowd, plan: &Plan) -> bool {
    plan.paths().iter().enumerate().any(|(agent, path)| path.len() - 1 > crowd.journey(agent))
}

/// Gives each agent in turn an earlier arrival that touches nobody. A limit ends this early, and
/// what was gained is kept.
pub(crate) fn refine(crowd: &Crowd, plan: &Plan, budget: &Budget) -> Result<Plan, Stop> {
    let meter = &mut budget.meter();
    let mut routes = Routes::new(crowd, plan.makespan(), Conflicts::Forbidden, meter)?;
    for (agent, path) in plan.paths().iter().enumerate() {
        routes.join(agent, prolonged(path), meter)?;
    }
    let mut random = Random::new(0);
    for _ in 0..MOST_PASSES {
        if pass(crowd, &mut routes, &mut random, meter).is_err() || meter.spent() > SPARE_WORK {
            break;
        }
    }
    routes.plan(budget)
}

fn pass(
    crowd: &Crowd,
    routes: &mut Routes,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let agents = crowd.farthest_first().iter();
    let delays = agents.map(|&agent| (agent, crowd.journey(agent)..routes.arrival(agent)));
    let delays: Vec<_> = delays.filter(|(_, delay)| !delay.is_empty()).collect();
    for (agent, delay) in &delays {
        routes.surcharge(crowd.graph.goals()[*agent], delay.clone(), TRESPASS, meter)?;
    }
    for (agent, delay) in delays {
        routes.surcharge(crowd.graph.goals()[agent], delay.clone(), 0, meter)?;
        routes.reroute(agent, 0..delay.end, random, meter)?;
    }
    Ok(())
}
