//! What it costs to use a vertex, and how that changes as it is fought over.
//!
//! The figures were tuned on crowded mazes, rooms and warehouses. What matters most is that history
//! weighs far more on a vertex in use than on an empty one: otherwise agents shun the very cells
//! that everybody needs, and the conflicts multiply.

use super::reservations::Usage;

/// The highest congestion. It fits in 12 bits, and leaves room in 16 for a route with many conflicts.
pub(super) const PROHIBITIVE: u16 = 4000;

/// The cost of a move over a wait. Without it agents wander, and take longer to settle.
pub(super) const MOVE: u16 = 1;

/// What each user adds to the congestion of a vertex, and what it adds for each point of history.
const PER_USER: u32 = 16;
const PER_USER_AND_HISTORY: u32 = 5;

/// The least that a conflict adds to a history.
const BLAME: u16 = 3;

pub(super) fn cost(Usage { users, history, .. }: Usage) -> u16 {
    let (users, history) = (u32::from(users), u32::from(history));
    let per_user = PER_USER + PER_USER_AND_HISTORY * history;
    (history + users * per_user).min(PROHIBITIVE.into()) as u16
}

/// A history after one more conflict. It grows geometrically, to break a long stand-off soon.
pub(super) fn raised(history: u16) -> u16 {
    (history + BLAME.max(history / 8)).min(PROHIBITIVE / 4)
}

/// A history after a spell of disuse.
pub(super) fn faded(history: u16) -> u16 {
    history - history.div_ceil(8)
}
