//! The YAML files of libMultiRobotPlanning (Hönig).

mod instance;
mod nodes;
mod schedule;
#[cfg(test)]
mod tests;

pub use instance::YamlScenario;
pub(super) use schedule::{is_schedule, read_schedule};
