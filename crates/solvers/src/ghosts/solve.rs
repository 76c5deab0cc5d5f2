//! The strategy: a direct search for a judge's case, and the schedule of methods for any other.

use std::sync::Arc;
use std::time::Duration;

use state_space::{Budget, Counters, Meter, Proof, Result, Stop, Verdict};

use super::bounds::{distance, obstruction};
use super::methods::{flow, lns, polish};
use super::model::{Bounds, Crowd, Distances, Graph, Lattice, Plan, plan};
use super::search::joint::Joint;
use super::witness::Witness;
use super::{Findings, Ghosts, Instance, Objective, Reason, Technique, schedule};
use crate::Problem;

/// Up to these sizes the joint search runs first and alone, as it usually takes microseconds.
const FEW_AGENTS: usize = 3;
const FEW_CELLS: usize = 1024;
/// The states that it may expand before the other methods join in.
const OPENING_WORK: u64 = 1 << 21;

/// The time past the deadline in which the best plan may still be refined, and again polished.
const GRACE: Duration = Duration::from_millis(200);

/// The work that each of those may take in any case: about a tenth of a second, and a second.
const LEAST_REFINEMENT: u64 = 1 << 21;
const LEAST_POLISH: u64 = 1 << 24;

/// The cells times steps up to which they are worth their tables, which then take some 300 MiB.
const MOST_VERTICES: usize = 1 << 29;

pub(super) fn solve(joint: &mut Joint, instance: &Instance, budget: &Budget) -> Findings {
    let graph = match Graph::of(instance, budget) {
        Ok(graph) => graph,
        Err(stop) => {
            let (lower_bound, proof) = distance::without_walls(instance);
            return Findings::from_below(lower_bound, proof, Err(stop), Counters::default());
        }
    };
    let distances = Distances::new(instance, &graph);
    let mut meter = budget.meter();
    let mut opening_bound = 0;
    let mut counters = Counters::default();

    let everyone = &[0, 1, 2][..graph.agent_count().min(FEW_AGENTS)];
    if is_judge_size(instance) {
        let opening = meter.lend(OPENING_WORK);
        let outcome = joint.search(&distances, everyone, 0..u64::MAX, &opening);
        counters = outcome.counters();
        match outcome.into_verdict() {
            Verdict::Optimal(paths) => {
                let steps = paths.iter().map(|path| path.len() as u64 - 1).max().unwrap_or(0);
                let proof = direct_proof(&distances, everyone, steps);
                let solution =
                    polish::solution(&distances, &paths, &last_touch(&meter, Ok(()), LEAST_POLISH));
                return Findings::from_below(steps, proof, Ok(solution), counters)
                    .by(Technique::Opening.name());
            }
            Verdict::Unsolvable(_) => {
                let plain = obstruction::find(instance, &graph, &mut meter).ok().flatten();
                let reason = plain.unwrap_or_else(|| Reason::exhausted(instance, everyone));
                return Findings::unsolvable(reason, counters).by(Technique::Opening.name());
            }
            Verdict::Stopped { lower_bound, .. } => opening_bound = lower_bound,
        }
    }

    let bounds = first_bounds(instance, budget);
    // If this was the last of the work, the next step finds that out.
    let _ = meter.spend(counters.expanded);
    bounds.add_work(Technique::Opening.name(), counters.expanded);
    bounds.raise(opening_bound, || Witness::of_search(instance, everyone, opening_bound).into());
    let ending = close_bounds(&distances, &bounds, &mut meter);
    if ending.is_err() {
        let (cost, proof) = distance::without_walls(instance);
        bounds.raise(cost + instance.exit_cost(instance.agent_count()), || proof);
    }
    let name = Technique::Polish.name();
    if let Some(best) = worth_a_touch(&distances, &bounds, Technique::Polish)
        && let Some(plan) =
            bounds.charge(name, &mut last_touch(&meter, ending, LEAST_POLISH).meter(), |meter| {
                polish::polish(&distances, &best, meter)
            })
    {
        let cost = plan.cost(instance.objective());
        bounds.offer(plan, cost);
    }
    counters.expanded = meter.spent();
    bounds.into_findings(ending, counters, |best| plan::solution(instance, best.paths()))
}

fn is_judge_size(instance: &Instance) -> bool {
    instance.objective() == Objective::Makespan
        && !instance.rules().is_anonymous()
        && instance.agent_count() <= FEW_AGENTS
        && Lattice::of(instance).is_some_and(|lattice| lattice.grid().cell_count() <= FEW_CELLS)
        && Technique::Opening.is_on()
}

/// Why no plan is shorter than the joint search's, in the words that are easiest to check.
fn direct_proof(distances: &Distances, everyone: &[usize], makespan: u64) -> Proof {
    let Distances { instance, graph, .. } = *distances;
    let journey = |agent| distances.built(agent).map(|it| it.get(graph.starts[agent]).into());
    match everyone.iter().find(|&&agent| journey(agent) == Some(makespan)) {
        Some(&agent) => distance::witness(instance, agent, makespan).into(),
        None => Witness::of_search(instance, everyone, makespan).into(),
    }
}

/// Bounds with nothing known yet.
pub(super) fn first_bounds<'a>(instance: &'a Instance, budget: &'a Budget) -> Bounds<'a> {
    let exits = instance.exit_cost(instance.agent_count());
    let replay = move |plan: &Plan| {
        let solution = plan::solution(instance, plan.paths());
        Ghosts::verify(instance, &solution).map(|()| Ghosts::cost(instance, &solution) + exits)
    };
    Bounds::new(budget, replay).with_surcharge(exits)
}

/// Brings the bounds together, or as near as the budget allows.
fn close_bounds(distances: &Distances, bounds: &Bounds, meter: &mut Meter) -> Result {
    let Distances { instance, graph, .. } = *distances;
    if instance.rules().is_anonymous() {
        return bounds.charge("flow", meter, |meter| flow::settle(instance, graph, bounds, meter));
    }
    let obstruction = |meter: &mut Meter| obstruction::find(instance, graph, meter);
    if let Some(reason) = bounds.charge("obstruction", meter, obstruction)? {
        bounds.refute(reason);
        return Ok(());
    }
    bounds.charge("distances", meter, |meter| distance::raise(distances, bounds, meter))?;
    if bounds.reason().is_some() {
        return Ok(());
    }
    let crowd = Crowd::new(distances, meter)?;
    let ending = schedule::run(&crowd, bounds, meter);

    if crowd.objective == Objective::Makespan
        && !crowd.takes_any_plan
        && let Some(best) = worth_a_touch(distances, bounds, Technique::Refinement)
    {
        let (name, rest) =
            (Technique::Refinement.name(), last_touch(meter, ending, LEAST_REFINEMENT));
        if let Some(plan) =
            bounds.charge(name, &mut rest.meter(), |meter| lns::refine(&crowd, &best, meter))
        {
            crowd.offer(plan, bounds);
        }
    }
    ending
}

/// The best plan, if a `technique` that changes only its looks is to work on it.
fn worth_a_touch(
    distances: &Distances,
    bounds: &Bounds,
    technique: Technique,
) -> Option<Arc<Plan>> {
    let fits = |plan: &Arc<Plan>| {
        distances.graph.cell_count().saturating_mul(plan.makespan()) <= MOST_VERTICES
    };
    bounds
        .best()
        .filter(|plan| fits(plan) && distances.instance.wants_polish() && technique.is_on())
}

/// The budget for such a technique, after a search that ended so: as much again as that had, or
/// the `least`. Where any plan will do, it gets a quarter of that.
fn last_touch(meter: &Meter, ending: Result, least: u64) -> Budget {
    let share = if meter.budget().accepts(0, u64::MAX) { 4 } else { 1 };
    let rest = meter.lend(least.max(meter.spent()) / share);
    if ending == Err(Stop::Time) { rest.with_time(GRACE).started() } else { rest }
}
