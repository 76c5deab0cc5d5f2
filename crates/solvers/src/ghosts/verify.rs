//! Replays a plan by the rules alone. It shares no logic with the methods that it checks.

use derive_more::Display;
use grid_core::Position;
use rustc_hash::FxHashSet;

use super::instance::Floor;
use super::{Instance, Solution};
use crate::Invalid;

/// An agent's number and 1 more, or 0 for nobody. So a table of them is made of untouched pages.
type Occupant = u16;
const _: () = assert!(Instance::MAX_AGENTS < Occupant::MAX as usize);

type Verdict = Result<(), Breach>;

/// A step of an agent that does not wait, by the numbers of its cells.
struct Crossing {
    agent: usize,
    from: usize,
    to: usize,
    /// Who stood on `to` before the step.
    ahead: Occupant,
}

/// The earliest fault of a plan. It displays as a clause that says who, where and when.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{cause}")]
pub struct Breach {
    /// The first time at which the plan is wrong: 0 if its paths do not fit the instance.
    pub time: usize,
    /// The one or two agents at fault, or none if the number of paths is wrong.
    pub agents: Vec<usize>,
    cause: String,
}

impl Instance {
    /// What [`Problem::verify`](crate::Problem::verify) would find wrong with `solution`.
    pub fn breach(&self, solution: &Solution) -> Option<Breach> {
        Replay { instance: self, paths: solution.paths() }.run().err()
    }
}

pub(super) fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
    instance.breach(solution).map_or(Ok(()), |breach| Err(Invalid::new(breach.cause)))
}

struct Replay<'a> {
    instance: &'a Instance,
    paths: &'a [Vec<Position>],
}

impl Replay<'_> {
    fn run(&self) -> Verdict {
        let Self { instance, paths } = *self;
        self.check_shape()?;
        self.check_places(|_| 0, instance.starts(), "start")?;
        let end = paths.iter().map(Vec::len).fold(1, usize::max) - 1;
        let floor = instance.floor();
        let mut crossings = Vec::with_capacity(paths.len());
        let mut cells: Vec<usize> = instance.cells().map(|(start, _)| start as usize).collect();
        let mut occupants: Vec<Occupant> = vec![0; floor.cell_count()];
        cells.iter().zip(1..).for_each(|(&cell, occupant)| occupants[cell] = occupant);
        let last_times = Vec::from_iter((0..paths.len()).map(|agent| self.last_time(agent, end)));
        let mut leavers = Vec::new();
        for time in 1..=end {
            crossings.clear();
            for (agent, (path, cell)) in paths.iter().zip(&mut cells).enumerate() {
                if time > last_times[agent] {
                    leavers.extend((time == last_times[agent] + 1).then_some(*cell));
                } else if let Some(&[from, to]) = path.get(time - 1..=time)
                    && from != to
                {
                    let Some(next) = floor.entered(from, to) else {
                        return self.false_move(agent, time, from, to);
                    };
                    let (from, to) = (*cell, next as usize);
                    crossings.push(Crossing { agent, from, to, ahead: occupants[to] });
                    *cell = to;
                }
            }
            leavers.drain(..).for_each(|cell| occupants[cell] = 0);
            crossings.iter().for_each(|crossing| occupants[crossing.from] = 0);
            for &Crossing { agent, to, .. } in &crossings {
                if let Some(other) = usize::from(occupants[to]).checked_sub(1) {
                    let agents = [other.min(agent), other.max(agent)];
                    let both = instance.names(&agents);
                    let place = floor.place(paths[agent][time]);
                    let cause = format!("{both} collide at {place} at time {time}");
                    return breach(time, &agents, cause);
                }
                occupants[to] = agent as Occupant + 1;
            }
            for &Crossing { agent, from, ahead, .. } in &crossings {
                let swaps = occupants[from] == ahead;
                if ahead != 0 && (swaps || !instance.rules().allows_following()) {
                    return self.false_entry(time, [agent, usize::from(ahead) - 1]);
                }
            }
        }
        if instance.rules().is_anonymous() {
            self.check_any_goals(end)
        } else {
            self.check_places(|path| path.len() - 1, instance.goals(), "goal")
        }
    }

    /// The last time at which `agent` is on the map: its arrival, if it then disappears. That is its
    /// last arrival, since other planners let an agent pass its goal and return.
    fn last_time(&self, agent: usize, end: usize) -> usize {
        let (path, goal) = (&self.paths[agent], self.instance.goals()[agent]);
        match self.instance.rules().disappears_at_goal() && path.last() == Some(&goal) {
            true => path.iter().rposition(|&place| place != goal).map_or(0, |time| time + 1),
            false => end,
        }
    }

    /// The first agent has entered the cell that the second was on before `time`.
    #[cold]
    fn false_entry(&self, time: usize, agents: [usize; 2]) -> Verdict {
        let Self { instance, paths } = *self;
        let (from, to) = (paths[agents[0]][time - 1], paths[agents[0]][time]);
        let [one, other] = agents.map(|agent| instance.name(agent));
        let swaps = paths[agents[1]].get(time) == Some(&from);
        let [from, to] = [from, to].map(|it| instance.floor().place(it));
        let cause = if swaps {
            format!(
                "{one} and {other} collide as they swap {from} and {to}, arriving at time {time}"
            )
        } else {
            format!("{one} follows {other} into {to} at time {time}, before that cell is empty")
        };
        breach(time, &agents, cause)
    }

    /// No two agents share a cell, so if each is on a goal, then each has one to itself.
    fn check_any_goals(&self, end: usize) -> Verdict {
        let Self { instance, paths } = *self;
        let goals: FxHashSet<_> = instance.goals().iter().collect();
        let Some(agent) = paths.iter().position(|path| !goals.contains(&path[end])) else {
            return Ok(());
        };
        let (name, found) = (instance.name(agent), instance.floor().place(paths[agent][end]));
        breach(end, &[agent], format!("{name} is at {found} at time {end}, not on any goal"))
    }

    fn check_shape(&self) -> Verdict {
        let Self { instance, paths } = *self;
        let (given, needed) = (paths.len(), instance.agent_count());
        if given != needed {
            let cause = format!("the number of paths is {given}, but that of agents is {needed}");
            return breach(0, &[], cause);
        }
        if let Some(agent) = paths.iter().position(Vec::is_empty) {
            return breach(0, &[agent], format!("the path of {} is empty", instance.name(agent)));
        }
        let uneven = paths.iter().position(|path| path.len() != paths[0].len());
        let Some(agent) = uneven.filter(|_| !instance.rules().disappears_at_goal()) else {
            return Ok(());
        };
        let [(own, end), (first, due)] =
            [agent, 0].map(|it| (instance.name(it), paths[it].len() - 1));
        let cause =
            format!("the path of {own} ends at time {end}, but that of {first} at time {due}");
        breach(0, &[agent], cause)
    }

    fn check_places(
        &self,
        time: fn(&[Position]) -> usize,
        places: &[Position],
        what: &str,
    ) -> Verdict {
        let Self { instance, paths } = *self;
        let Some(agent) =
            (0..paths.len()).find(|&agent| paths[agent][time(&paths[agent])] != places[agent])
        else {
            return Ok(());
        };
        let (name, time) = (instance.name(agent), time(&paths[agent]));
        let [found, place] =
            [paths[agent][time], places[agent]].map(|it| instance.floor().place(it));
        let cause = format!("{name} is at {found} at time {time}, not on its {what}, {place}");
        breach(time, &[agent], cause)
    }

    #[cold]
    fn false_move(&self, agent: usize, time: usize, from: Position, to: Position) -> Verdict {
        let (floor, name) = (self.instance.floor(), self.instance.name(agent));
        let Floor::Grid(grid) = floor else {
            let how = floor.entered(to, from).map_or("with no edge", |_| "against a one-way edge");
            let [from, to] = [from, to].map(|it| floor.place(it));
            return breach(
                time,
                &[agent],
                format!("{name} moves {how}, from {from} to {to}, at time {time}"),
            );
        };
        let fault = match (grid.contains(to), grid.is_open(to)) {
            // A step off the top or the left has wrapped round.
            (false, _) => {
                format!("steps off the map, from {from} to ({}, {})", to.x as i32, to.y as i32)
            }
            (_, false) => format!("steps into a wall, from {from} to {to}"),
            _ => format!("jumps, from {from} to {to}"),
        };
        breach(time, &[agent], format!("{name} {fault}, at time {time}"))
    }
}

fn breach(time: usize, agents: &[usize], cause: String) -> Verdict {
    Err(Breach { time, agents: agents.to_vec(), cause })
}
