//! Lowers the sum of costs of a plan whose agents dawdle, since only its makespan mattered, by
//! replanning one agent at a time (iterative refinement: Okumura, Tamura and Défago, 2021).

use state_space::Meter;

use super::replanner::Replanner;
use crate::Random;
use crate::ghosts::model::{Crowd, Plan};

/// Each pass frees the way for the next, but those after the first gain less. They are made while
/// the work is under this.
const SPARE_WORK: u64 = 1 << 17;
const MOST_PASSES: usize = 4;

/// A plan in which no agent arrives later, unless none can arrive sooner or there is no room for
/// it. A limit ends this early, and what was gained is kept.
pub fn refine(crowd: &Crowd, plan: &Plan, meter: &mut Meter) -> Option<Plan> {
    let mut paths = plan.paths().iter().enumerate();
    paths.find(|(agent, path)| path.len() - 1 > crowd.journey(*agent))?;
    let mut replanner = Replanner::new(crowd, plan, meter).ok()?;
    let mut random = Random::new(0);
    for _ in 0..MOST_PASSES {
        let replan = |&agent: &usize| replanner.replan(&[agent], 0, &mut random, meter);
        if crowd.farthest_first.iter().try_for_each(replan).is_err() || meter.spent() > SPARE_WORK {
            break;
        }
    }
    Plan::copy(&replanner.table.paths, meter.budget()).ok()
}
