//! Why an instance has no solution.

use std::fmt;

use super::Instance;

/// The most agents that a reason lists by name.
const NAMED: usize = 8;

/// Why an instance has no solution, in words. The wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason(String);

impl Reason {
    pub(super) fn out_of_reach(instance: &Instance, agent: usize) -> Self {
        let (start, goal) = (instance.starts()[agent], instance.goals()[agent]);
        Self(format!("{} cannot reach its goal {goal} from {start}", instance.name(agent)))
    }

    pub(super) fn corridor(instance: &Instance, agents: [usize; 2]) -> Self {
        Self(format!("{} cannot pass each other in their corridor", list(instance, &agents)))
    }

    pub(super) fn ring(instance: &Instance, agents: [usize; 3]) -> Self {
        Self(format!("{} cannot change their order round their ring", list(instance, &agents)))
    }

    /// A complete search for these agents alone found nothing.
    pub(super) fn exhausted(instance: &Instance, agents: &[usize]) -> Self {
        let who = if agents.len() > NAMED {
            format!("all {} agents", agents.len())
        } else {
            list(instance, agents)
        };
        Self(format!("no moves bring {who} to their goals together: every arrangement was tried"))
    }
}

fn list(instance: &Instance, agents: &[usize]) -> String {
    let mut agents = agents.to_vec();
    agents.sort_unstable();
    let names: Vec<_> = agents.into_iter().map(|agent| instance.name(agent)).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
