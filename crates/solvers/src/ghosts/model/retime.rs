//! Takes the following out of a plan, as an action dependency graph does (Hönig et al., 2019).
//!
//! The agents keep their routes, and the order in which they visit each cell. Each move is made
//! as soon as the agent has made its last one, and the cell ahead is empty. Only a rotation would
//! leave them all waiting for one another.

use state_space::{BudgetedVec, Meter, Stop};

use super::graph::Graph;
use super::plan::Plan;

const NOBODY: u32 = u32::MAX;

/// What is known of a cell, as the old plan is played.
#[derive(Clone, Copy)]
struct Place {
    /// The agent that enters it in this step of the old plan.
    entering: u32,
    occupied: bool,
    /// The time in the new plan from which it is empty.
    empty_from: u32,
}

/// A plan without following, from `configurations` that lead from the starts to the goals by legal
/// steps in which no ring rotates.
pub(crate) fn without_following(
    graph: &Graph,
    configurations: &[&[u32]],
    meter: &mut Meter,
) -> Result<Plan, Stop> {
    let budget = meter.budget().clone();
    let empty = Place { entering: NOBODY, occupied: false, empty_from: 0 };
    let mut places = BudgetedVec::filled(&budget, graph.cell_count(), empty)?;
    let mut paths = Vec::new();
    for &start in graph.starts() {
        places[start as usize].occupied = true;
        paths.push(BudgetedVec::filled(&budget, 1, start)?);
    }
    for &[before, after] in configurations.array_windows() {
        meter.spend(1 + before.len() as u64 / 4)?;
        let movers = (0..before.len()).filter(|&agent| before[agent] != after[agent]);
        movers.clone().for_each(|agent| places[after[agent] as usize].entering = agent as u32);
        // Each train of agents moves from its head, which enters an empty cell, to its tail.
        for mut cell in movers.map(|agent| after[agent] as usize) {
            while !places[cell].occupied && places[cell].entering != NOBODY {
                let Place { entering, empty_from, .. } = places[cell];
                let (path, left) = (&mut paths[entering as usize], before[entering as usize]);
                let arrival = path.len().max(empty_from as usize + 1);
                path.resize(arrival, left)?;
                path.push(cell as u32)?;
                places[cell] = Place { occupied: true, ..empty };
                cell = left as usize;
                (places[cell].occupied, places[cell].empty_from) = (false, arrival as u32);
            }
        }
    }
    let steps = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0);
    Plan::new(paths.into_iter().map(|path| path.to_vec()), steps, &budget)
}
