//! Takes out the moves that an agent can do without, given the others' paths, at no higher cost.

use state_space::{Budget, Meter, Result};

use crate::Random;
use crate::ghosts::model::{Distances, Plan, plan};
use crate::ghosts::search::timetable::{Aim, Errand, Router, Timetable};
use crate::ghosts::{Objective, Solution, work};

/// The plan once no agent has such a move, unless that is `plan`. A limit ends this early, and what
/// was gained is kept.
pub fn polish(distances: &Distances, plan: &Plan, meter: &mut Meter) -> Option<Plan> {
    let mut better = vec![None; plan.paths().len()];
    // An error has only cut it short.
    let _ = shorten(distances, plan, &mut better, meter);
    better.iter().flatten().next()?;
    let paths =
        better.into_iter().zip(plan.paths()).map(|(new, old)| new.unwrap_or_else(|| old.clone()));
    Plan::new(paths, plan.makespan(), meter.budget()).ok()
}

/// The solution of these `paths`, polished if the instance asks for that.
pub fn solution(distances: &Distances, paths: &[Vec<u32>], budget: &Budget) -> Solution {
    let plan = distances.instance.wants_polish().then(|| Plan::copy(paths, budget).ok()).flatten();
    let polished = plan.and_then(|plan| polish(distances, &plan, &mut budget.meter()));
    plan::solution(distances.instance, polished.as_ref().map_or(paths, Plan::paths))
}

/// One agent's new path may free the way for another, so it goes round until none has gained.
fn shorten(
    distances: &Distances,
    plan: &Plan,
    better: &mut [Option<Vec<u32>>],
    meter: &mut Meter,
) -> Result {
    let (graph, budget) = (distances.graph, meter.budget());
    let mut wanderers = Vec::new();
    for (agent, path) in plan.paths().iter().enumerate() {
        meter.spend(work::scans(path.len()))?;
        // An anonymous agent keeps the goal that it has taken.
        let goal = path[path.len() - 1];
        let owner = if graph.goals[agent] == goal {
            Some(agent)
        } else {
            graph.goals.iter().position(|&it| it == goal)
        };
        let table = distances.table(owner.expect("a plan ends on the goals"), meter)?;
        wanderers.extend((moves(path) > table.get(path[0]) as usize).then_some((agent, table)));
    }
    if wanderers.is_empty() {
        return Ok(());
    }
    let _paths = budget.reserve(wanderers.len() * (plan.makespan() + 1) * size_of::<u32>())?;
    let mut timetable = Timetable::new(graph, plan.makespan(), budget)?;
    for path in plan.paths() {
        meter.spend(work::touches(path.len()))?;
        timetable.toggle(path);
    }
    let (mut router, mut random) = (Router::new(graph, budget)?, Random::new(0));
    let mut fruitless = 0;
    for &(agent, table) in wanderers.iter().cycle() {
        fruitless += 1;
        let path = better[agent].as_ref().unwrap_or(&plan.paths()[agent]);
        let (start, arrival) = (path[0], path.len() - 1);
        if fruitless > wanderers.len() {
            break;
        } else if moves(path) == table.get(start) as usize {
            continue;
        }
        let deadline = match distances.instance.objective() {
            Objective::Makespan => plan.makespan(),
            Objective::SumOfCosts => arrival,
        };
        let aim = Aim::FewestMoves(moves(path) - 1);
        let errand = Errand { start, goal: path[arrival], distances: table, deadline, aim };
        meter.spend(work::touches(2 * arrival))?;
        timetable.toggle(path);
        let found = match router.route(
            &timetable,
            &Errand { aim: Aim::Glance, ..errand },
            &mut random,
            meter,
        )? {
            None => router.route(&timetable, &errand, &mut random, meter)?,
            found => found,
        };
        timetable.toggle(found.as_ref().unwrap_or(path));
        if found.is_some() {
            (better[agent], fruitless) = (found, 1);
        }
    }
    Ok(())
}

fn moves(path: &[u32]) -> usize {
    path.array_windows().filter(|[from, to]| from != to).count()
}
