//! What is asked of an instance, beyond its map and agents: as options, and as fields of a record.

use std::ops::Not;

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use solvers::ghosts::{Instance, Objective, Rules};

use crate::io::{Failure, Result};

pub const SHARED_GOAL: &str = "agents may share a goal with --disappear-at-goal";

#[derive(Clone, Copy, Debug, Args, Serialize, Deserialize)]
pub struct Settings {
    /// What to minimise: `makespan`, the steps until all agents are on their goals, or `sum-of-costs`,
    /// the sum of the times at which each gets there for good [default: makespan, or with --check,
    /// what the answers aim at]
    #[arg(long, value_name = "COST", hide_possible_values = true)]
    objective: Option<ObjectiveName>,
    /// Let an agent enter only a cell that was empty before the step
    #[arg(long)]
    #[serde(default, skip_serializing_if = "Not::not")]
    no_following: bool,
    /// Let any agent end on any goal, one to each; only for the makespan, with no other rule changed
    #[arg(long)]
    #[serde(default, skip_serializing_if = "Not::not")]
    pub anonymous: bool,
    /// Take each agent off the map one step after it arrives, so that several may share a goal
    #[arg(long)]
    #[serde(default, skip_serializing_if = "Not::not")]
    pub disappear_at_goal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ObjectiveName {
    #[default]
    Makespan,
    SumOfCosts,
}

impl From<Objective> for ObjectiveName {
    fn from(objective: Objective) -> Self {
        match objective {
            Objective::Makespan => Self::Makespan,
            Objective::SumOfCosts => Self::SumOfCosts,
            other => unreachable!("no option asks for {other:?}"),
        }
    }
}

impl Settings {
    pub fn of(instance: &Instance) -> Self {
        let rules = instance.rules();
        let (no_following, anonymous) = (!rules.allows_following(), rules.is_anonymous());
        Self {
            objective: Some(instance.objective().into()),
            no_following,
            anonymous,
            disappear_at_goal: rules.disappears_at_goal(),
        }
    }

    /// The settings under which to check a planner's file, if these are the options.
    pub fn for_planner(self, aim: Objective, is_valid_only: bool) -> Result<Self> {
        match (self.objective, aim) {
            (Some(_), _) => Ok(self),
            (None, Objective::SumOfCosts) if self.anonymous && is_valid_only => Ok(self),
            (None, Objective::SumOfCosts) if self.anonymous => Err(Failure::new(
                "this file's planners minimise the sum of costs, which is not solved for anonymous agents",
            )
            .with_remedy("give --objective makespan, or --valid-only")),
            (None, objective) => Ok(Self { objective: Some(objective.into()), ..self }),
        }
    }

    /// The settings under which to check the saved answer to a `case`, if these are the options.
    /// A rule is on if either names it.
    pub fn with_saved(self, saved: Self, case: u64) -> Result<Self> {
        let objective = saved.objective.unwrap_or_default();
        if self.objective.is_some_and(|asked| asked != objective) {
            let cause = format!("the saved answer to case {case} is for the other objective");
            return Err(Failure::new(cause).with_remedy("leave out --objective"));
        }
        Ok(Self {
            objective: Some(objective),
            no_following: self.no_following || saved.no_following,
            anonymous: self.anonymous || saved.anonymous,
            disappear_at_goal: self.disappear_at_goal || saved.disappear_at_goal,
        })
    }

    /// The sum of costs under the default rules, which is all that `--tracker` takes.
    pub fn for_tracker(self) -> Result<Self> {
        let others = [
            (self.objective == Some(ObjectiveName::Makespan), "--objective makespan"),
            (self.no_following, "--no-following"),
            (self.anonymous, "--anonymous"),
            (self.disappear_at_goal, "--disappear-at-goal"),
        ];
        match others.into_iter().find(|&(is_given, _)| is_given) {
            None => Ok(Self { objective: Some(ObjectiveName::SumOfCosts), ..self }),
            Some((_, other)) => {
                Err(Failure::new("--tracker is for the sum of costs under the default rules")
                    .with_remedy(format!("leave out {other}")))
            }
        }
    }

    pub fn apply(self, instance: Instance) -> Result<Instance> {
        let objective = match self.objective.unwrap_or_default() {
            ObjectiveName::Makespan => Objective::Makespan,
            ObjectiveName::SumOfCosts => Objective::SumOfCosts,
        };
        let rules = Rules::default()
            .with_following(!self.no_following)
            .with_anonymous(self.anonymous)
            .with_disappear_at_goal(self.disappear_at_goal);
        let instance = instance.with_objective(objective).and_then(|it| it.with_rules(rules));
        instance.map_err(|cause| {
            let other = match self {
                Self { anonymous: false, .. } => {
                    return Failure::new(cause).with_remedy(SHARED_GOAL);
                }
                Self { no_following: true, .. } => "--no-following",
                Self { disappear_at_goal: true, .. } => "--disappear-at-goal",
                _ => "--objective",
            };
            Failure::new(cause).with_remedy(format!("leave out --anonymous or {other}"))
        })
    }
}
