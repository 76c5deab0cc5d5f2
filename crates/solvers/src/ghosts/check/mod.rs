//! Checks a certificate against an instance.
//!
//! This folder is all that must be trusted for a lower bound. It uses no method, bound or model of
//! the solver, counts in whole numbers, and believes nothing that a certificate says. Each file
//! starts with why its kind of argument holds.

mod corridor;
mod door;
mod flow;
mod map;
mod order;
mod refutation;
mod search;
#[cfg(test)]
mod tests;
mod tolls;

use derive_more::{Display, From};
use state_space::{Budget, Stop};

use self::map::Map;
use super::Instance;
use super::certificate::{Argument, Certificate};
use crate::Invalid;

/// What a certificate has been confirmed to show. The greater shows more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certified {
    /// No plan costs less, by the instance's objective.
    Bound(u64),
    /// There is no plan.
    Unsolvable,
}

/// Why a certificate has shown nothing.
#[derive(Clone, Debug, Display, From, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// This step of it fails.
    Invalid(Invalid),
    /// A limit was reached first.
    Stopped(Stop),
}

impl std::error::Error for CheckError {}

type Result<T = ()> = std::result::Result<T, CheckError>;

/// Fails with these words unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        if !$condition {
            return Err($crate::Invalid::new(format!($($words)+)).into());
        }
    };
}
use require;

impl Certificate {
    /// Confirms the certificate for this instance, under its rules and its objective.
    pub fn check(&self, instance: &Instance, budget: &Budget) -> Result<Certified> {
        require!(self.version == Self::VERSION, "there is no version {} here", self.version);
        let budget = budget.started();
        let meter = &mut budget.meter();
        let map = &Map::new(instance, meter)?;
        let is_flow = matches!(self.argument, Argument::Flow { .. });
        let is_empty = matches!(&self.argument, Argument::Search { groups } if groups.is_empty());
        require!(
            is_flow || is_empty || !map.is_anonymous,
            "only a flow holds for anonymous agents"
        );
        let with_exits = |bound: u64| bound.saturating_add(map.exit_cost(map.starts.len()));
        match &self.argument {
            Argument::Flow { deadline, agents, cut } => {
                flow::check(
                    map,
                    deadline.map(|it| map.deadline(it)).transpose()?,
                    agents,
                    cut,
                    meter,
                )?;
            }
            Argument::Door { deadline, agents, cells } => {
                door::check(map, map.deadline(*deadline)?, agents, cells, meter)?;
            }
            Argument::Corridor { deadline, mouth, inside } => {
                corridor::check(map, map.deadline(*deadline)?, [*mouth, *inside], meter)?;
            }
            Argument::Order { agents } => order::check(map, agents, meter)?,
            Argument::Search { groups } => return search::check(map, groups, meter),
            Argument::Refutation { deadline, agents, clauses } => {
                refutation::check(map, map.deadline(*deadline)?, agents, None, clauses, meter)?;
            }
            Argument::Delays { bound, deadline, agents, clauses } => {
                refutation::check(
                    map,
                    map.deadline(*deadline)?,
                    agents,
                    Some(with_exits(*bound)),
                    clauses,
                    meter,
                )?;
            }
            Argument::Tolls { bound, rows, cases } => {
                tolls::check(map, with_exits(*bound), rows, cases, meter)?
            }
        }
        Ok(self.claim())
    }

    /// The least that [`check`](Self::check) confirms, if it confirms anything. No plan has a sum of
    /// costs below its makespan, so a missed deadline is a bound on both.
    pub fn claim(&self) -> Certified {
        let bound = match &self.argument {
            Argument::Flow { deadline, .. } => deadline.map(|missed| u64::from(missed) + 1),
            Argument::Door { deadline, .. }
            | Argument::Corridor { deadline, .. }
            | Argument::Refutation { deadline, .. } => Some(u64::from(*deadline) + 1),
            Argument::Order { .. } => None,
            Argument::Search { groups } => {
                groups.iter().try_fold(0, |most: u64, group| Some(most.max(group.bound?)))
            }
            Argument::Delays { bound, .. } | Argument::Tolls { bound, .. } => Some(*bound),
        };
        bound.map_or(Certified::Unsolvable, Certified::Bound)
    }
}
