//! Simpler cases.

use super::Instance;

pub(super) fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
    (1..instance.agent_count()).filter_map(|kept| {
        let ghosts = instance.starts().iter().copied().zip(instance.goals().iter().copied());
        Instance::new(instance.grid().clone(), ghosts.take(kept)).ok().map(Instance::lettered)
    })
}
