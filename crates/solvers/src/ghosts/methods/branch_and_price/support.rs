//! The paths that the master problem uses, and where they conflict.

use std::iter;
use std::ops::Range;

use state_space::{BudgetedVec, Meter, Result};

use crate::ghosts::model::{Bounds, Crowd, Plan, step_at};
use crate::ghosts::work;

/// A smaller fraction is noise.
const LEAST_FRACTION: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Route<'m> {
    pub agent: usize,
    pub path: &'m [u32],
    pub fraction: f64,
    /// The numbers of the rows that it uses, in rising order.
    pub rows: &'m [u32],
}

/// A conflict between two routes, in the step from `time`.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    /// The lower first.
    pub agents: [u32; 2],
    pub time: u32,
    pub routes: [u32; 2],
}

pub(super) struct Support<'m> {
    pub crowd: &'m Crowd<'m>,
    /// By agent, and then the heaviest first.
    pub routes: Vec<Route<'m>>,
    of_agent: Vec<Range<usize>>,
    /// By agents, and then by time.
    pub conflicts: BudgetedVec<Conflict>,
}

impl<'m> Support<'m> {
    /// Takes `all` routes in order of agent, with at least one in use for each. `latest` is room
    /// for a number for each cell.
    pub fn new(
        crowd: &'m Crowd<'m>,
        all: impl Iterator<Item = Route<'m>>,
        latest: &mut [u32],
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut all = all.peekable();
        let mut routes = Vec::new();
        let mut of_agent = Vec::new();
        for agent in 0..crowd.len() {
            let first = routes.len();
            routes.extend(iter::from_fn(|| all.next_if(|route| route.agent == agent)));
            routes[first..].sort_by(|one, other| other.fraction.total_cmp(&one.fraction));
            let heavy = routes[first..].partition_point(|route| route.fraction >= LEAST_FRACTION);
            routes.truncate(first + heavy.max(1));
            let total: f64 = routes[first..].iter().map(|route| route.fraction).sum();
            routes[first..].iter_mut().for_each(|route| route.fraction /= total);
            of_agent.push(first..routes.len());
        }
        let conflicts = conflicts(crowd, &routes, latest, meter)?;
        Ok(Self { crowd, routes, of_agent, conflicts })
    }

    pub fn of(&self, agent: usize) -> &[Route<'m>] {
        &self.routes[self.of_agent[agent].clone()]
    }

    /// The number of the heaviest route of `agent`.
    pub fn first_number(&self, agent: usize) -> u32 {
        self.of_agent[agent].start as u32
    }

    pub fn routes_of(&self, conflict: &Conflict) -> [Route<'m>; 2] {
        conflict.routes.map(|route| self.routes[route as usize])
    }

    /// The share of `agent` whose paths are `counted`.
    pub fn share(&self, agent: usize, counted: impl Fn(&[u32]) -> bool) -> f64 {
        self.of(agent).iter().filter(|it| counted(it.path)).map(|it| it.fraction).sum()
    }

    /// The conflicts that are left if each agent takes its heaviest route.
    pub fn heaviest_conflicts(&self) -> impl Iterator<Item = &Conflict> {
        let heaviest = |it: &Conflict| it.agents.map(|agent| self.first_number(agent as usize));
        self.conflicts.iter().filter(move |conflict| heaviest(conflict) == conflict.routes)
    }

    /// Offers the heaviest routes if they make a plan, and says whether they do.
    pub fn offer(&self, bounds: &Bounds, meter: &Meter) -> Result<bool> {
        let is_a_plan = self.heaviest_conflicts().next().is_none();
        if is_a_plan {
            let paths: Vec<_> = (0..self.crowd.len()).map(|agent| self.of(agent)[0].path).collect();
            self.crowd.offer(Plan::copy(&paths, meter.budget())?, bounds);
        }
        Ok(is_a_plan)
    }
}

fn conflicts(
    crowd: &Crowd,
    routes: &[Route],
    latest: &mut [u32],
    meter: &mut Meter,
) -> Result<BudgetedVec<Conflict>> {
    let rules = crowd.graph.rules;
    let mut conflicts = BudgetedVec::new(meter.budget());
    let (mut steps, mut earlier) = (Vec::new(), vec![0; routes.len()]);
    for time in 0..routes.iter().map(|route| route.path.len() - 1).max().unwrap_or(0) {
        meter.spend(work::touches(routes.len()))?;
        steps.clear();
        steps.extend(routes.iter().map(|route| step_at(route.path, time)));
        // The routes that end the step on a cell form a list, from `latest` through `earlier`.
        steps.iter().flatten().for_each(|&cell| latest[cell as usize] = u32::MAX);
        for (index, &[_, to]) in steps.iter().enumerate() {
            earlier[index] = std::mem::replace(&mut latest[to as usize], index as u32);
        }
        for (one, &[from, to]) in steps.iter().enumerate() {
            let followers = if from == to { u32::MAX } else { latest[from as usize] };
            for mut other in [earlier[one], followers] {
                while let Some(route) = routes.get(other as usize) {
                    if route.agent != routes[one].agent
                        && rules.shared_claim(steps[one], steps[other as usize]).is_some()
                    {
                        let pair = [other.min(one as u32), other.max(one as u32)];
                        let agents = pair.map(|route| routes[route as usize].agent as u32);
                        conflicts.push(Conflict { agents, time: time as u32, routes: pair })?;
                    }
                    other = earlier[other as usize];
                }
            }
        }
    }
    meter.spend(conflicts.len() as u64)?;
    let key = |it: &Conflict| (u64::from(it.agents[0]) << 32 | u64::from(it.agents[1]), it.time);
    conflicts.sort_unstable_by_key(key);
    Ok(conflicts)
}
