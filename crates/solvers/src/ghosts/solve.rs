//! The strategy: which method runs when.

use std::time::Duration;

use state_space::{Budget, Counters, Meter, Outcome, Stop, Verdict};

use super::bounds::obstruction;
use super::methods::hasten;
use super::model::bounds::{Bounds, Known};
use super::model::crowd::Crowd;
use super::model::distances::Distances;
use super::model::graph::Graph;
use super::{Ghosts, Instance, Reason, Solution, schedule};

/// Up to these sizes the joint search runs first and alone, as it usually takes microseconds.
const FEW_AGENTS: usize = 3;
const FEW_CELLS: usize = 1024;
/// The states that it may expand before the other methods join in.
const OPENING_WORK: u64 = 1 << 21;

/// The time past the deadline in which the best plan may still be hastened.
const GRACE: Duration = Duration::from_millis(200);

pub(super) fn solve(
    Ghosts { joint }: &mut Ghosts,
    instance: &Instance,
    budget: &Budget,
) -> Outcome<Solution, Reason> {
    let graph = match Graph::new(instance, budget) {
        Ok(graph) => graph,
        Err(stop) => {
            let lower_bound = straightest_journey(instance) as u64;
            let verdict = Verdict::Stopped { stop, lower_bound, best: None };
            return Outcome::new(verdict, Counters::default());
        }
    };
    let distances = Distances::new(&graph);
    let (bounds, mut meter) = (Bounds::new(budget), budget.meter());
    let mut generated = 0;

    if graph.agent_count() <= FEW_AGENTS && graph.cell_count() <= FEW_CELLS {
        let (everyone, opening) = (&[0, 1, 2][..graph.agent_count()], meter.lend(OPENING_WORK));
        let outcome = joint.search(&graph, &distances, everyone, 0..u64::MAX, &opening);
        let counters = outcome.counters();
        match outcome.into_verdict() {
            Verdict::Optimal(paths) => {
                return Outcome::new(Verdict::Optimal(graph.solution(&paths)), counters);
            }
            Verdict::Unsolvable(_) => {
                let plain = obstruction::find(instance, &graph, &mut meter).ok().flatten();
                let reason = plain.unwrap_or_else(|| Reason::exhausted(instance, everyone));
                return Outcome::new(Verdict::Unsolvable(reason), counters);
            }
            Verdict::Stopped { lower_bound, .. } => bounds.raise(lower_bound as usize),
        }
        generated = counters.generated;
        // If this was the last of the work, the next step finds that out.
        let _ = meter.spend(counters.expanded);
    }

    let ending = close_bounds(instance, &graph, &distances, &bounds, &mut meter);
    let verdict = verdict(bounds.into_known(), ending, &graph);
    Outcome::new(verdict, Counters::new(meter.spent(), generated))
}

/// Brings the bounds together, or as near as the budget allows.
fn close_bounds(
    instance: &Instance,
    graph: &Graph,
    distances: &Distances,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<(), Stop> {
    bounds.raise(straightest_journey(instance));
    if let Some(reason) = obstruction::find(instance, graph, meter)? {
        bounds.refute(reason);
        return Ok(());
    }
    let crowd = Crowd::new(instance, graph, distances, bounds, meter)?;
    let ending = schedule::run(&crowd, bounds, meter);

    let rest = meter.lend(u64::MAX);
    let rest = if ending == Err(Stop::Time) { rest.with_time(GRACE) } else { rest };
    let dawdling = bounds.best().filter(|plan| hasten::has_delays(&crowd, plan));
    if let Some(Ok(plan)) = dawdling.map(|plan| hasten::hasten(&crowd, &plan, &rest)) {
        bounds.offer(plan);
    }
    ending
}

/// The lower bound that needs no search: the longest journey, were there no walls.
fn straightest_journey(instance: &Instance) -> usize {
    let ends = instance.starts().iter().zip(instance.goals());
    ends.map(|(start, &goal)| start.manhattan(goal) as usize).max().unwrap_or(0)
}

fn verdict(known: Known, ending: Result<(), Stop>, graph: &Graph) -> Verdict<Solution, Reason> {
    let lower_bound = known.lower as u64;
    match (known.unsolvable, known.best.map(|plan| graph.solution(plan.paths()))) {
        (Some(reason), _) => Verdict::Unsolvable(reason),
        (None, Some(best)) if best.makespan() == lower_bound => Verdict::Optimal(best),
        (None, best) => {
            let stop = ending.expect_err("only a limit leaves the bounds apart");
            Verdict::Stopped { stop, lower_bound, best }
        }
    }
}
