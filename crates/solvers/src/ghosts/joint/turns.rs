//! The joint state space, with agents moved one at a time: a step of 5^k choices becomes k moves
//! of 5.
//!
//! A member may enter the cell of one that has yet to move. That one then goes next, and may
//! neither stay nor go where the first came from. So a chain of followers either ends in a free
//! cell, or closes as a rotation, or fails at once. Otherwise the first member that has not moved
//! goes next. The move that completes a step costs 1, and the others nothing.

use smallvec::SmallVec;
use state_space::Space;

use super::Paths;
use super::packed::{Layout, Packed, Place, Turn};
use super::team::{Pair, Team};
use crate::ghosts::graph::UNREACHABLE;

/// A move that the rules allow, and whose turn follows it unless it completes the step.
#[derive(Clone, Copy)]
struct Choice {
    to: u32,
    next: Option<Turn>,
}

pub(super) struct Turns<'a, const WORDS: usize> {
    team: &'a Team<'a>,
    layout: Layout,
}

impl<'a, const WORDS: usize> Turns<'a, WORDS> {
    pub(super) fn new(team: &'a Team) -> Self {
        Self { team, layout: Layout::new(team.graph.cell_count()) }
    }

    pub(super) fn start(&self) -> Packed<WORDS> {
        let starts = self.team.members.iter().map(|member| member.start);
        Packed::new(self.layout, starts, self.team.bound())
    }

    /// The plan that passes through `states`. Member 0 opens every step, and no other turn.
    pub(super) fn paths(&self, states: &[Packed<WORDS>]) -> Paths {
        let steps = states.iter().filter(|state| state.turn().member == 0);
        self.team.paths(steps.map(|state| self.places(state).map(|place| place.cell)))
    }

    #[inline]
    fn places(&self, state: &Packed<WORDS>) -> impl Iterator<Item = Place> {
        (0..self.team.len()).map(|member| state.place(self.layout, member))
    }

    /// The moves of the member whose turn it is, the most promising last.
    #[inline]
    fn choices(&self, state: &Packed<WORDS>) -> SmallVec<[Choice; 5]> {
        let (team, turn) = (self.team, state.turn());
        let from = state.place(self.layout, turn.member).cell;
        let options = team.options(turn.member, from);
        let (mut occupants, mut waiting) = ([usize::MAX; 5], usize::MAX);
        for member in (0..team.len()).rev().filter(|&member| member != turn.member) {
            let place = state.place(self.layout, member);
            waiting = if place.moved { waiting } else { member };
            for (occupant, &cell) in occupants.iter_mut().zip(&options.cells) {
                *occupant = if place.cell == cell { member } else { *occupant };
            }
        }
        let mut choices = SmallVec::new();
        for (&to, occupant) in options.cells[..options.len].iter().zip(occupants) {
            if turn.pushed_from.is_some_and(|side| team.graph.sides(from)[side] == to) {
                continue;
            }
            let next = if occupant == usize::MAX {
                (waiting != usize::MAX).then_some(Turn { member: waiting, pushed_from: None })
            } else if state.place(self.layout, occupant).moved {
                team.note_collision(turn.member, occupant);
                continue;
            } else {
                let side = team.graph.sides(to).iter().position(|&cell| cell == from);
                Some(Turn { member: occupant, pushed_from: side })
            };
            choices.push(Choice { to, next });
        }
        choices
    }

    /// The state after `choice`.
    ///
    /// Its bound counts from the start of the step, and is the largest of a part for each member
    /// and each pair. A move can only raise a part, and only those of the mover.
    #[inline]
    fn after(&self, state: &Packed<WORDS>, Choice { to, next }: Choice) -> Packed<WORDS> {
        let (team, mover) = (self.team, state.turn().member);
        let member = &team.members[mover];
        let from = state.place(self.layout, mover).cell;
        let pairs = member.pairs.iter().map(|&pair| &team.pairs[usize::from(pair)]);
        let parts = pairs.map(|pair| self.pair_distance(state, pair, mover, (from, to)));
        let bound = parts.fold(member.distances.get(to), u32::max).saturating_add(1);

        let mut after = state.clone();
        after.bound = state.bound.max(bound);
        after.set_place(self.layout, mover, Place { cell: to, moved: true });
        if let Some(turn) = next {
            after.set_turn(turn);
            return after;
        }
        let bound = after.bound - u32::from(after.bound != UNREACHABLE);
        Packed::new(self.layout, self.places(&after).map(|place| place.cell), bound)
    }

    /// The least distance that `pair` can have at the end of a step in which `mover` moves so.
    #[inline]
    fn pair_distance(
        &self,
        state: &Packed<WORDS>,
        pair: &Pair,
        mover: usize,
        (from, to): (u32, u32),
    ) -> u32 {
        let (partner, distance) = pair.seen_from(mover, to);
        let Place { cell, moved } = state.place(self.layout, partner);
        if moved {
            return distance(cell);
        }
        let exchange = if cell == to { from } else { cell };
        let sides =
            self.team.graph.sides(cell).map(|side| if side == exchange { cell } else { side });
        sides.into_iter().fold(distance(cell), |least, side| least.min(distance(side)))
    }
}

impl<const WORDS: usize> Space for Turns<'_, WORDS> {
    type State = Packed<WORDS>;

    /// A forced move is made on the spot, which saves storing most states of a tight puzzle.
    #[inline]
    fn successors(&self, state: &Packed<WORDS>, mut visit: impl FnMut(Packed<WORDS>, u64)) {
        let mut state = state.clone();
        loop {
            match self.choices(&state)[..] {
                [only] if only.next.is_some() => state = self.after(&state, only),
                ref choices => {
                    for &choice in choices {
                        visit(self.after(&state, choice), choice.next.is_none().into());
                    }
                    return;
                }
            }
        }
    }

    /// Only between steps can the bound be 0, and then every member is on its goal.
    fn is_goal(&self, state: &Packed<WORDS>) -> bool {
        state.bound == 0
    }

    #[inline]
    fn bound(&self, state: &Packed<WORDS>) -> u64 {
        if state.bound == UNREACHABLE { u64::MAX } else { state.bound.into() }
    }
}
