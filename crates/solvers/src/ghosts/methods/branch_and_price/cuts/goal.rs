//! Goal cuts (Lam et al., 2022): if one agent has arrived for good by some time, the other is not
//! on that goal then or later.

use super::{ConflictingPair, LEAST_OVERLOAD};
use crate::ghosts::methods::branch_and_price::row::Row;

/// The one that the fractions overload the most, if any by enough.
pub(super) fn cut(
    &ConflictingPair { support, agents, conflicts }: &ConflictingPair,
) -> Option<Row> {
    let rows = conflicts.iter().flat_map(|conflict| {
        let [one, other] = support.routes_of(conflict);
        let time = conflict.time as usize + 1;
        [[one, other], [other, one]].into_iter().filter_map(move |[owner, passer]| {
            let rests = owner.path.len() - 1 <= time;
            (rests && passer.path.get(time) == owner.path.last()).then_some(Row::Goal {
                owner: owner.agent,
                passer: passer.agent,
                time,
            })
        })
    });
    let loaded = rows.map(|row| {
        let share = |agent| support.share(agent, |path| row.is_used_by(support.crowd, agent, path));
        (share(agents[0]) + share(agents[1]), row)
    });
    let (load, row) = loaded.max_by(|one, other| one.0.total_cmp(&other.0))?;
    (load > 1.0 + LEAST_OVERLOAD).then_some(row)
}
