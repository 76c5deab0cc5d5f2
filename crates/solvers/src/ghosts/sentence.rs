//! An argument in words.

use super::certificate::{Argument, EXITS, Square};
use super::{Certified, Instance, Objective, Position};
use crate::counted;

pub fn of(instance: &Instance, shows: Certified, argument: &Argument) -> String {
    let lower = if let Certified::Bound(lower) = shows { lower } else { 0 };
    let steps = |count: u32| counted(count, "step");
    let place = |&[x, y]: &Square| match y {
        EXITS => format!("the exit of {}", instance.name(x as usize)),
        _ => instance.floor().place(Position::new(x, y)),
    };
    match argument {
        Argument::Flow { deadline, agents, cut } => flow(instance, *deadline, agents, cut.len()),
        Argument::Door { deadline, agents, cells } => {
            let noun = if cells.len() == 1 { "door" } else { "cut" };
            let cells = cells.iter().map(place).collect::<Vec<_>>().join(", ");
            let (count, time) = (agents.len(), steps(*deadline));
            format!(
                "{count} agents must pass the {noun} at {cells}, which has too few turns for \
                 them in {time}"
            )
        }
        Argument::Corridor { deadline, mouth, inside } => {
            let [mouth, inside] = [mouth, inside].map(place);
            let time = steps(*deadline);
            format!(
                "the corridor from {mouth} by {inside} is crossed one way at a time, and no \
                 order of crossing is done in {time}"
            )
        }
        Argument::Order { agents } => match agents.len() {
            2 => format!("{} cannot pass each other in their corridor", instance.names(agents)),
            _ => format!("{} cannot change their order round their ring", instance.names(agents)),
        },
        Argument::Search { groups } => match (&groups[..], instance.objective()) {
            ([], _) if lower == 0 => "no plan costs less than 0".to_owned(),
            ([], _) => format!("the agents' shortest paths add up to {}", counted(lower, "step")),
            ([group], _) if group.bound.is_none() => {
                let who = instance.names(&group.agents);
                format!(
                    "no moves bring {who} to their goals together: every configuration was tried"
                )
            }
            ([group], objective) if group.bound == Some(lower) => {
                let none = match objective {
                    Objective::Makespan => format!("of fewer than {lower} steps"),
                    Objective::SumOfCosts => format!("that costs less than {lower}"),
                };
                format!(
                    "a complete search for {} finds no plan {none}",
                    instance.names(&group.agents)
                )
            }
            _ => format!(
                "distances and complete searches, in separate parts of the map, show costs of at \
                 least {lower} in all"
            ),
        },
        Argument::Refutation { deadline, agents, .. } => {
            let (count, time) = (agents.len(), steps(*deadline));
            let which =
                if count < instance.agent_count() { " with the longest journeys" } else { "" };
            format!("a SAT solver shows that the {count} agents{which} have no plan of {time}")
        }
        Argument::Delays { bound, .. } => {
            format!("a SAT solver shows that no plan costs less than {bound}")
        }
        Argument::Tolls { bound, .. } => format!("tolls show a sum of costs of at least {bound}"),
    }
}

fn flow(instance: &Instance, deadline: Option<u32>, agents: &[usize], pairs: usize) -> String {
    let (count, who) = (agents.len(), instance.name(agents[0]));
    let fewer = count - 1;
    let Some(deadline) = deadline else {
        let [start, goal] = [instance.starts(), instance.goals()]
            .map(|ends| instance.floor().place(ends[agents[0]]));
        return match (count, instance.rules().is_anonymous()) {
            (1, false) => format!("{who} cannot reach its goal {goal} from {start}"),
            (1, true) => format!("{who} cannot reach any goal"),
            _ => format!("{count} agents, {who} among them, can reach only {fewer} of the goals"),
        };
    };
    let [missed, needed] = [deadline, deadline + 1].map(|steps| counted(steps, "step"));
    match (count, pairs, instance.rules().is_anonymous()) {
        (1, _, false) => format!("{who} alone needs {needed}"),
        (1, _, true) => format!("{who} is {needed} from the nearest goal"),
        _ => format!(
            "of {count} agents, {who} among them, a maximum flow through time brings only \
             {fewer} to goals in {missed}"
        ),
    }
}
