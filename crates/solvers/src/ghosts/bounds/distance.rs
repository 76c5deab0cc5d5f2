//! The distance bound: no agent arrives sooner than it would alone.

use std::cmp::Reverse;

use state_space::{Meter, Proof, Result};

use crate::counted;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Distances};
use crate::ghosts::witness::{self, Witness};
use crate::ghosts::{Instance, Objective, Reason};

/// The agents that are measured first, for the sake of the lower bound if a limit stops the rest.
const SAMPLE: usize = 8;

/// What the agents would need with no walls: the bound that takes no search. It does not count the
/// steps to any exits.
pub fn without_walls(instance: &Instance) -> (u64, Proof) {
    let mut journeys = (0..instance.agent_count()).map(|agent| straight_journey(instance, agent));
    let cost = instance.objective().of(journeys.clone());
    let steps = counted(cost, "step");
    let cost_with_exits = cost + instance.exit_cost(instance.agent_count());
    let (words, witness) = match instance.objective() {
        Objective::Makespan => {
            let farthest = journeys.position(|journey| journey == cost).unwrap_or(0);
            (
                format!("{} needs", instance.name(farthest)),
                witness(instance, farthest, cost_with_exits),
            )
        }
        Objective::SumOfCosts => (
            "the agents together need".to_owned(),
            Witness::of_bound(instance, cost_with_exits, |_| Argument::DISTANCES),
        ),
    };
    let walls =
        if instance.roadmap().is_some() { "with an edge to every vertex" } else { "with no walls" };
    (cost, witness.worded(format!("{words} {steps} even {walls}")).into())
}

/// Builds every agent's table, and raises the lower bound by the journeys, or finds a goal that is
/// out of reach.
pub fn raise(distances: &Distances, bounds: &Bounds, meter: &mut Meter) -> Result {
    let Distances { instance, graph, .. } = *distances;
    let measure = |&agent: &usize| {
        let Some(steps) = distances.built(agent)?.find(graph.starts[agent]).map(u64::from) else {
            bounds.refute(Reason::new(instance, Argument::out_of_reach(&[agent], None)));
            return None;
        };
        bounds.raise(steps, || witness(instance, agent, steps).into());
        Some(steps)
    };
    let mut agents: Vec<_> = (0..graph.agent_count()).collect();
    agents.sort_by_key(|&agent| Reverse(straight_journey(instance, agent)));
    let sample =
        agents.iter().take(SAMPLE).try_for_each(|&it| distances.table(it, meter).map(drop));
    let ending = sample.and_then(|()| distances.build_all(meter));
    let sum = agents.iter().filter_map(measure).sum();
    if ending.is_ok() && bounds.reason().is_none() && instance.objective() == Objective::SumOfCosts
    {
        witness::raise(bounds, instance, sum, |_| Argument::DISTANCES);
    }
    ending
}

/// `agent` is so many steps from its goal.
pub fn witness(instance: &Instance, agent: usize, journey: u64) -> Witness {
    Witness::of_bound(instance, journey, |deadline| {
        Argument::out_of_reach(&[agent], Some(deadline))
    })
}

fn straight_journey(instance: &Instance, agent: usize) -> u64 {
    let goals = instance.goals();
    let goals = if instance.rules().is_anonymous() { goals } else { &goals[agent..=agent] };
    goals
        .iter()
        .map(|&goal| instance.floor().straight(instance.starts()[agent], goal))
        .min()
        .unwrap_or(0)
}
