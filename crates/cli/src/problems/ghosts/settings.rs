//! What is asked of an instance, beyond its map and agents: as options, and as fields of a record.

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use solvers::ghosts::{Instance, Objective};

use crate::io::Failure;

#[derive(Clone, Copy, Debug, Args, Serialize, Deserialize)]
pub struct Settings {
    /// What to minimise [default: makespan, or what the answers for --check say]
    #[arg(long, value_name = "COST")]
    objective: Option<ObjectiveName>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ObjectiveName {
    /// The steps until every agent is on its goal
    #[default]
    Makespan,
    /// The sum of the times at which the agents reach their goals for good
    SumOfCosts,
}

impl Settings {
    pub fn of(instance: &Instance) -> Self {
        let objective = match instance.objective() {
            Objective::Makespan => ObjectiveName::Makespan,
            Objective::SumOfCosts => ObjectiveName::SumOfCosts,
        };
        Self { objective: Some(objective) }
    }

    /// The settings under which to check the saved answer to a `case`, if these are the options.
    pub fn with_saved(self, saved: Self, case: u64) -> Result<Self, Failure> {
        let objective = saved.objective.unwrap_or_default();
        if self.objective.is_some_and(|asked| asked != objective) {
            let cause = format!("the saved answer to case {case} is for the other objective");
            return Err(Failure::new(cause).with_remedy("leave out --objective"));
        }
        Ok(Self { objective: Some(objective) })
    }

    pub fn apply(self, instance: Instance) -> Result<Instance, Failure> {
        let objective = match self.objective.unwrap_or_default() {
            ObjectiveName::Makespan => Objective::Makespan,
            ObjectiveName::SumOfCosts => Objective::SumOfCosts,
        };
        instance.with_objective(objective).map_err(|cause| Failure::new(cause.to_string()))
    }
}
