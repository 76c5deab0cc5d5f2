//! The least makespan of anonymous agents: a maximum flow through time (Yu and LaValle, 2013).
//!
//! The network has a node for each cell at each time, which one unit may pass, and a plan is a flow
//! of one unit from each start to the goals at the deadline. It is never built: as in Ali and
//! Yakovlev's bulk search (2024), the search takes all of a safe interval at once.
//!
//! The agents join the flow one by one. If one finds no augmenting path, then no flow has room for
//! it and those before it, so the deadline is too early. The same search goes on with the next.
//!
//! It is the only method for anonymous agents, and serves no others.

mod heuristic;
mod paths;
mod search;
mod shortage;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::iter;

use state_space::{BudgetedVec, Meter, Result};

use self::heuristic::Heuristic;
use self::search::BulkSearch;
use crate::counted;
use crate::ghosts::bounds::distance;
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Graph, Plan, cell_at, retime};
use crate::ghosts::witness::{self, Witness};
use crate::ghosts::{Instance, Reason};

/// Settles an instance, unless a limit is reached.
pub fn settle(instance: &Instance, graph: &Graph, bounds: &Bounds, meter: &mut Meter) -> Result {
    if let Some(agents) = shortage::find(graph, meter)? {
        bounds.refute(Reason::new(instance, Argument::out_of_reach(&agents, None)));
        return Ok(());
    }
    // Every goal must be taken, by the nearest agent at the soonest, and every agent must take one.
    let from_starts = graph.distances_from(&graph.starts, meter)?;
    let heuristic = Heuristic::new(graph, &graph.goals, meter)?;
    let journeys = graph.goals.iter().map(|&goal| u64::from(from_starts.get(goal)));
    let (journey, Reverse(goal)) = journeys.zip((0..).map(Reverse)).max().unwrap_or_default();
    bounds.raise(journey, || {
        let everyone = Vec::from_iter(0..graph.agent_count());
        let witness = Witness::of_bound(instance, journey, |deadline| {
            Argument::out_of_reach(&everyone, Some(deadline))
        });
        let (place, steps) =
            (instance.floor().place(instance.goals()[goal]), counted(journey, "step"));
        witness.worded(format!("the goal at {place} is {steps} from the nearest start")).into()
    });
    drop(from_starts);
    for (agent, &start) in graph.starts.iter().enumerate() {
        let journey = heuristic.distance(start).into();
        bounds.raise(journey, || distance::witness(instance, agent, journey).into());
    }

    let mut search = BulkSearch::new(heuristic, bounds.lower() as u32, meter.budget())?;
    for agent in 0..graph.agent_count() {
        search.route(agent, meter, |deadline, met| {
            witness::raise(bounds, instance, u64::from(deadline) + 1, |_| Argument::Flow {
                deadline: Some(deadline),
                agents: iter::once(agent).chain(met.iter().map(|it| it.agent)).collect(),
                cut: met.iter().map(|it| (it.time, instance.square(it.cell))).collect(),
            });
        })?;
    }
    let plan = plan(graph, &search.flow.paths, meter)?;
    let makespan = plan.makespan() as u64;
    bounds.offer(plan, makespan);
    Ok(())
}

/// The plan of a flow, whose paths may exchange cells and dawdle. Retiming ends both.
fn plan(graph: &Graph, flow: &[Vec<u32>], meter: &mut Meter) -> Result<Plan> {
    let times = flow.iter().map(Vec::len).max().unwrap_or(0);
    let mut cells = BudgetedVec::with_capacity(meter.budget(), times * flow.len())?;
    for time in 0..times {
        cells.extend(flow.iter().map(|path| cell_at(path, time)))?;
    }
    retime::earliest(graph, &cells.chunks(flow.len()).collect::<Vec<_>>(), meter)
}
