//! The fast path of A* while its open list is two stacks, as on a grid where moves cost the same.
//!
//! It calls nothing and grows nothing, so what it needs stays in registers. Whatever is out of the
//! ordinary it hands to the general loop, in the order in which that would have met it.

use std::convert::identity;

use super::frontier::{Frontier, Ticket};
use super::tree::{Node, OUTDATED};
use crate::visited::{Index, Key};
use crate::{Cost, Counters, Space};

/// Costs here are below this, so the compiler can see that small sums do not overflow.
pub(super) const COSTS: u64 = 1 << 62;

/// Why the fast path ended.
pub(super) enum Halt {
    /// The first stack is empty, or the steps are used up.
    Rest,
    Goal(u32),
    /// The last successors of this node are waiting.
    Detour(u32),
}

/// Makes up to `steps` expansions at the level of the open list. A successor that it cannot take
/// in goes to `wait` with its cost, and so do those after it.
#[inline(never)]
pub(super) fn expand<S: Clone, C: Cost, I: Index<S>>(
    Frontier { nodes, open, promising, .. }: &mut Frontier<S>,
    space: &impl Space<C, State = S>,
    index: &mut I,
    steps: u64,
    mut wait: impl FnMut(S, u64),
) -> (Halt, Counters) {
    let (keys, stacks) = open.stacks();
    let mut left = steps;
    let mut generated = 0;
    let halt = loop {
        let Some(ticket) = stacks[0].pop() else { break Halt::Rest };
        let parent = ticket.place;
        let Node { ref state, cost: so_far, .. } = nodes[parent as usize];
        if Ticket::new::<C>(parent, so_far) != ticket {
            continue;
        } else if space.is_goal(state) {
            break Halt::Goal(parent);
        }
        let state = state.clone();
        let mut is_plain = true;
        // Behind a pointer, this is inlined only after the loop over successors is unrolled. Any
        // sooner it prevents that, which costs a fifth of the time.
        let add: &mut dyn FnMut(&mut _, &mut _, _, _, _) = &mut identity(
            #[inline(always)]
            |nodes: &mut Vec<Node<S>>, index: &mut I, found: Result<u32, Key>, state: S, cost| {
                let bound = space.bound(&state).bound_key();
                let key = C::sum_of_keys(cost, bound);
                let len = nodes.len();
                // Which stack it is cannot be predicted, so no branch asks.
                let which = usize::from(key != keys[0]);
                let stack = &mut stacks[which];
                let fits = is_plain && key == keys[which] && stack.len() != stack.capacity();
                let place = match found {
                    Ok(place) if fits => {
                        stack.push(Ticket::new::<C>(place, cost));
                        nodes[place as usize] = Node { state, parent: parent | OUTDATED, cost };
                        place
                    }
                    Err(vacancy) if fits && len != nodes.capacity() && index.has_room(len) => {
                        stack.push(Ticket::new::<C>(len as u32, cost));
                        nodes.push(Node { state, parent, cost });
                        index.insert(vacancy, len);
                        len as u32
                    }
                    _ => {
                        is_plain = false;
                        return wait(state, cost);
                    }
                };
                if bound < promising.0 {
                    *promising = (bound, place);
                }
            },
        );
        space.successors(
            &state,
            #[inline(always)]
            |next, step| {
                generated += 1;
                let cost = C::sum_of_keys(so_far % COSTS, step.key());
                let found = index.find(&next, nodes);
                if !found.is_ok_and(|known| nodes[known as usize].cost <= cost) {
                    add(nodes, &mut *index, found, next, cost);
                }
            },
        );
        left -= 1;
        if !is_plain {
            break Halt::Detour(parent);
        } else if left == 0 {
            break Halt::Rest;
        }
    };
    (halt, Counters::new(steps - left, generated))
}
