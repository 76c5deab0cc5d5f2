//! The paths that have flow in the master problem, and where they conflict.

use std::iter;
use std::ops::Range;

use state_space::{BudgetedVec, Meter, Stop};

use super::row::{Event, step_at};
use crate::ghosts::model::crowd::Crowd;

/// Less flow than this is noise.
const LEAST_FLOW: f64 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Route<'m> {
    pub(super) agent: usize,
    pub(super) path: &'m [u32],
    pub(super) flow: f64,
}

/// A conflict between two routes, in the step from `time`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clash {
    /// The lower first.
    pub(super) agents: [u32; 2],
    pub(super) time: u32,
    pub(super) routes: [u32; 2],
}

pub(super) struct Support<'m> {
    pub(super) crowd: &'m Crowd<'m>,
    /// By agent, and then the heaviest first.
    pub(super) routes: Vec<Route<'m>>,
    of_agent: Vec<Range<usize>>,
    /// In rising order.
    pub(super) clashes: BudgetedVec<Clash>,
}

impl<'m> Support<'m> {
    /// Takes `all` routes in order of agent, with some flow for each. `latest` is room for a number for each cell.
    pub(super) fn new(
        crowd: &'m Crowd<'m>,
        all: impl Iterator<Item = Route<'m>>,
        latest: &mut [u32],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut all, mut routes, mut of_agent) = (all.peekable(), Vec::new(), Vec::new());
        for agent in 0..crowd.len() {
            let first = routes.len();
            routes.extend(iter::from_fn(|| all.next_if(|route| route.agent == agent)));
            routes[first..].sort_by(|one, other| other.flow.total_cmp(&one.flow));
            let heavy = routes[first..].partition_point(|route| route.flow >= LEAST_FLOW);
            routes.truncate(first + heavy.max(1));
            let total: f64 = routes[first..].iter().map(|route| route.flow).sum();
            routes[first..].iter_mut().for_each(|route| route.flow /= total);
            of_agent.push(first..routes.len());
        }
        let clashes = clashes(crowd, &routes, latest, meter)?;
        Ok(Self { crowd, routes, of_agent, clashes })
    }

    pub(super) fn of(&self, agent: usize) -> &[Route<'m>] {
        &self.routes[self.of_agent[agent].clone()]
    }

    /// The numbers of the routes of `agent`.
    pub(super) fn numbers(&self, agent: usize) -> Range<u32> {
        self.of_agent[agent].start as u32..self.of_agent[agent].end as u32
    }

    pub(super) fn routes_of(&self, clash: &Clash) -> [Route<'m>; 2] {
        clash.routes.map(|route| self.routes[route as usize])
    }

    /// The share of `agent` to which `event` happens.
    pub(super) fn share(&self, agent: usize, event: &Event) -> f64 {
        let routes = self.of(agent).iter();
        routes.filter(|it| event.happens(self.crowd, agent, it.path)).map(|it| it.flow).sum()
    }

    /// The conflicts that are left if each agent takes its heaviest route.
    pub(super) fn heaviest_clashes(&self) -> impl Iterator<Item = &Clash> {
        self.clashes.iter().filter(|clash| {
            clash.agents.map(|agent| self.of_agent[agent as usize].start as u32) == clash.routes
        })
    }
}

fn clashes(
    crowd: &Crowd,
    routes: &[Route],
    latest: &mut [u32],
    meter: &mut Meter,
) -> Result<BudgetedVec<Clash>, Stop> {
    let (rules, mut clashes) = (crowd.instance.rules(), BudgetedVec::new(meter.budget()));
    let (mut steps, mut earlier) = (Vec::new(), vec![0; routes.len()]);
    for time in 0..routes.iter().map(|route| route.path.len() - 1).max().unwrap_or(0) {
        meter.spend(1 + routes.len() as u64 / 4)?;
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
                        && rules.conflict(steps[one], steps[other as usize]).is_some()
                    {
                        let pair = [other.min(one as u32), other.max(one as u32)];
                        let agents = pair.map(|route| routes[route as usize].agent as u32);
                        clashes.push(Clash { agents, time: time as u32, routes: pair })?;
                    }
                    other = earlier[other as usize];
                }
            }
        }
    }
    meter.spend(clashes.len() as u64)?;
    clashes.sort_unstable();
    Ok(clashes)
}
