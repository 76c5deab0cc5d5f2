//! The YAML files of libMultiRobotPlanning (Hönig).

mod instance;
mod keys;
mod nodes;
mod roadmap;
mod schedule;
#[cfg(test)]
mod tests;

pub use instance::YamlScenario;
pub(super) use keys::has_key;
pub(super) use nodes::Nodes;
pub(super) use schedule::read_schedule;
