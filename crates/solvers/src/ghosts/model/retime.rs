//! Makes each move of a plan as early as the rules allow, as an action dependency graph does (Hönig
//! et al., 2019). That takes out needless waits, and puts in those that forbidding following needs.
//!
//! The agents keep the order in which they visit each cell. Each moves as soon as it has made its
//! last move, and the one before it on the cell ahead is a headway gone. A step back to a cell that
//! nobody has used meanwhile cancels the step forth, so a queue that was pushed to and fro stays.

use std::iter;

use state_space::{BudgetedVec, Meter, Result};

use super::{Graph, Plan};
use crate::ghosts::work;

/// What is known of a cell, as the old plan is played.
#[derive(Clone, Copy, Default)]
struct CellHistory {
    occupant: Option<u16>,
    /// The cell from which it is entered in this step of the old plan.
    entered_from: Option<u32>,
    left: Departure,
}

/// Who last left a cell in the new plan, and the first time at which another may be on it.
#[derive(Clone, Copy, Default)]
struct Departure {
    agent: Option<u16>,
    open_from: u32,
}

/// An agent's stay on a cell in the new plan.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    arrival: u32,
    /// The last departure from the cell before it, which is the last again if it is cancelled.
    follows: Departure,
}

struct Replay {
    headway: u32,
    cells: BudgetedVec<CellHistory>,
    visits: Vec<BudgetedVec<Visit>>,
}

/// The plan that passes through `configurations`, from the starts to the goals.
///
/// Where agents are anonymous, a ring of them that would rotate or exchange cells stays, and each
/// goes on for the one that would have come to its cell. Otherwise the rules must allow it.
pub fn earliest(graph: &Graph, configurations: &[&[u32]], meter: &mut Meter) -> Result<Plan> {
    let budget = meter.budget().clone();
    let cells = BudgetedVec::filled(&budget, graph.cell_count(), CellHistory::default())?;
    let mut replay = Replay { headway: graph.rules.headway() as u32, cells, visits: Vec::new() };
    for (&cell, agent) in graph.starts.iter().zip(0..) {
        replay.cells[cell as usize].occupant = Some(agent);
        let visit = Visit { cell, arrival: 0, follows: Departure::default() };
        replay.visits.push(BudgetedVec::filled(&budget, 1, visit)?);
    }
    for &[before, after] in configurations.array_windows() {
        meter.spend(work::touches(before.len()))?;
        let moves = before.iter().zip(after).filter(|(from, to)| from != to);
        moves.clone().for_each(|(&from, &to)| replay.cells[to as usize].entered_from = Some(from));
        moves.clone().try_for_each(|(_, &to)| replay.draw_train(to))?;
        for (_, &to) in moves {
            match graph.rules.is_anonymous() {
                true => replay.cells[to as usize].entered_from = None,
                false => replay.turn_ring(to)?,
            }
        }
    }
    let steps = (0..graph.agent_count()).map(|agent| replay.last(agent as u16).arrival).max();
    Plan::new(replay.visits.iter().map(|visits| path(visits)), steps.unwrap_or(0) as usize, &budget)
}

impl Replay {
    fn last(&self, agent: u16) -> Visit {
        *self.visits[usize::from(agent)].last().expect("it has been on its start")
    }

    /// If `to` is empty, moves the agent that enters it, then the one that follows that, and so on.
    fn draw_train(&mut self, mut to: u32) -> Result {
        while let CellHistory { occupant: None, entered_from: Some(from), left } =
            self.cells[to as usize]
            && let Some(agent) = self.cells[from as usize].occupant.take()
        {
            let (last, visits) = (self.last(agent), &mut self.visits[usize::from(agent)]);
            // Whoever has left a cell has a visit before its present one.
            if left.agent == Some(agent) && visits[visits.len() - 2].cell == to {
                visits.pop();
                self.cells[from as usize].left = last.follows;
            } else {
                self.go(agent, to, left.open_from.max(last.arrival + 1))?;
            }
            let entered = &mut self.cells[to as usize];
            (entered.occupant, entered.entered_from, to) = (Some(agent), None, from);
        }
        Ok(())
    }

    /// If `to` is still to be entered, it lies in a ring, whose agents all move at once. None of
    /// those moves is ever cancelled, since each agent's old cell is taken by the next.
    fn turn_ring(&mut self, mut to: u32) -> Result {
        let mut ring = Vec::new();
        while let Some(from) = self.cells[to as usize].entered_from.take() {
            ring.extend(self.cells[from as usize].occupant.map(|agent| (agent, to)));
            to = from;
        }
        let time = ring.iter().map(|&(agent, _)| self.last(agent).arrival + 1).fold(0, u32::max);
        for (agent, to) in ring {
            self.go(agent, to, time)?;
            self.cells[to as usize].occupant = Some(agent);
        }
        Ok(())
    }

    fn go(&mut self, agent: u16, cell: u32, arrival: u32) -> Result {
        let (from, follows) = (self.last(agent).cell, self.cells[cell as usize].left);
        let open_from = arrival - 1 + self.headway;
        self.cells[from as usize].left = Departure { agent: Some(agent), open_from };
        self.visits[usize::from(agent)].push(Visit { cell, arrival, follows })
    }
}

fn path(visits: &[Visit]) -> Vec<u32> {
    let stay =
        |[one, next]: &[Visit; 2]| iter::repeat_n(one.cell, (next.arrival - one.arrival) as usize);
    visits.array_windows().flat_map(stay).chain(visits.last().map(|last| last.cell)).collect()
}

#[cfg(test)]
mod tests {
    use state_space::Budget;

    use super::*;
    use crate::ghosts::Technique::Lacam;
    use crate::ghosts::model::cell_at;
    use crate::ghosts::schedule::tests::run_alone;
    use crate::ghosts::tests::{for_each_crowd, oracle, verify, with_crowd};
    use crate::ghosts::{Instance, Roadmap};

    fn retimed(graph: &Graph, configurations: &[Vec<u32>]) -> Plan {
        let configurations = Vec::from_iter(configurations.iter().map(Vec::as_slice));
        earliest(graph, &configurations, &mut Budget::unlimited().meter()).unwrap()
    }

    #[test]
    fn a_plan_stays_valid_and_nobody_arrives_later() {
        for_each_crowd(|crowd, bounds, _| {
            run_alone(Lacam, crowd, u64::MAX, bounds);
            let Some(old) = bounds.best() else { return };
            let cells = |time| old.paths().iter().map(|path| cell_at(path, time)).collect();
            let new = retimed(crowd.graph, &Vec::from_iter((0..=old.makespan()).map(cells)));
            verify(crowd.instance, new.paths());
            assert!(new.paths().iter().zip(old.paths()).all(|(new, old)| new.len() <= old.len()));
        });
    }

    #[test]
    fn a_queue_that_is_pushed_to_and_fro_stays() {
        with_crowd(&oracle::drawn(&[".abAB"]), |crowd, _| {
            let steps = [[1, 2], [0, 1], [1, 2], [2, 3], [3, 4]].map(Vec::from);
            assert_eq!(retimed(crowd.graph, &steps).paths(), [[1, 2, 3], [2, 3, 4]]);
        });
    }

    #[test]
    fn a_full_ring_still_turns() {
        let ring = Roadmap::directed([("0", "1"), ("1", "3"), ("3", "2"), ("2", "0")]).unwrap();
        let ends = [("0", "1"), ("1", "3"), ("3", "2"), ("2", "0")];
        let instance = Instance::on_roadmap(ring, ends, Default::default()).unwrap();
        let graph = Graph::of(&instance, &Budget::unlimited()).unwrap();
        let steps = [&graph.starts, &graph.starts, &graph.goals].map(Vec::clone);
        assert_eq!(retimed(&graph, &steps).paths(), [[0, 1], [1, 3], [3, 2], [2, 0]]);
    }
}
