//! Operator decomposition: the joint state space with agents moved one at a time, so that a step of
//! 5^k choices becomes k moves of 5.
//!
//! A member may enter the cell of one that has yet to move. That one then goes next, and may
//! neither stay nor go where the first came from. So a chain of followers either ends in a free
//! cell, or closes as a rotation, or fails at once. Otherwise the first member that has not moved
//! goes next. The move that completes a step costs 1, and the others nothing.
//!
//! Where following is forbidden there are no chains. The members move in order, and the state also
//! holds the cells that they have left, which stay closed until the step ends.

use smallvec::SmallVec;
use state_space::Space;

use super::packed::{MemberSlot, NextMover, Packed, Packing};
use super::team::{Pair, Team};
use super::{MOST_AGENTS, Paths};
use crate::ghosts::model::{Step, UNREACHABLE};

/// The most forced moves in one expansion, which must stay short for the clock to be looked at.
const MOST_FORCED: usize = 7;

/// A move that the rules allow, and whose turn follows it unless it completes the step.
#[derive(Clone, Copy)]
struct Choice {
    to: u32,
    next: Option<NextMover>,
}

pub(super) struct OperatorDecomposition<'a, const WORDS: usize> {
    team: &'a Team<'a>,
    packing: Packing,
    cell_bits: Packed<WORDS>,
}

impl<'a, const WORDS: usize> OperatorDecomposition<'a, WORDS> {
    pub fn new(team: &'a Team) -> Self {
        let packing = Packing::of(team);
        Self { team, packing, cell_bits: Packed::cell_bits(packing, team.len()) }
    }

    pub fn start(&self) -> Packed<WORDS> {
        let starts = self.team.members.iter().map(|member| member.start);
        Packed::new(self.packing, starts, self.team.bound())
    }

    /// The plan that passes through `states`. Member 0 opens every step, and no other turn.
    pub fn paths(&self, states: &[Packed<WORDS>]) -> Paths {
        let steps = states.iter().filter(|state| state.mover() == 0);
        self.team.paths(steps.map(|state| self.slots(state).map(|slot| slot.cell)))
    }

    fn slots(&self, state: &Packed<WORDS>) -> impl Iterator<Item = MemberSlot> {
        (0..self.team.len()).map(|member| state.slot(self.packing, member))
    }

    /// The moves of the member whose turn it is, the most promising last.
    fn choices(&self, state: &Packed<WORDS>) -> SmallVec<[Choice; 5]> {
        let team = self.team;
        let turn = state.turn(self.packing);
        if !team.graph.rules.allows_following() {
            return self.choices_without_following(state);
        }
        let from = state.slot(self.packing, turn.member).cell;
        let options = team.options(turn.member, from);
        let mut cells = [u32::MAX; MOST_AGENTS];
        let mut waiting = usize::MAX;
        for member in (0..team.len()).rev().filter(|&member| member != turn.member) {
            let slot = state.slot(self.packing, member);
            (cells[member], waiting) = (slot.cell, if slot.moved { waiting } else { member });
        }
        let behind = turn.pushed_from.map(|side| team.graph.predecessors(from)[side]);
        let mut choices = SmallVec::new();
        for &to in options.iter().filter(|&&to| Some(to) != behind) {
            let occupant =
                cells[..team.len()].iter().position(|&cell| cell == to).unwrap_or(usize::MAX);
            let next = if occupant == usize::MAX {
                (waiting != usize::MAX).then_some(NextMover { member: waiting, pushed_from: None })
            } else if state.slot(self.packing, occupant).moved {
                team.note_conflict(turn.member, occupant);
                continue;
            } else {
                let side = team.graph.predecessors(to).iter().position(|&cell| cell == from);
                Some(NextMover { member: occupant, pushed_from: side })
            };
            choices.push(Choice { to, next });
        }
        choices
    }

    /// A member that has yet to move claims its cell whatever it does, just as if it waited.
    #[inline(never)]
    fn choices_without_following(&self, state: &Packed<WORDS>) -> SmallVec<[Choice; 5]> {
        let team = self.team;
        let mover = state.mover();
        let step = |(member, MemberSlot { cell, .. })| {
            let origin = state.origin(self.packing, member);
            [origin.map_or(cell, |side| team.graph.predecessors(cell)[side]), cell]
        };
        let steps: SmallVec<[Step; 12]> = self.slots(state).enumerate().map(step).collect();
        let from = steps[mover][0];
        let next =
            (mover + 1 < team.len()).then_some(NextMover { member: mover + 1, pushed_from: None });
        let is_free = |&&to: &&u32| {
            let conflicts = |other: usize| team.graph.rules.conflict([from, to], steps[other]);
            let rival = (0..team.len()).find(|&other| other != mover && conflicts(other));
            rival.inspect(|&rival| team.note_conflict(mover, rival)).is_none()
        };
        let options = team.options(mover, from);
        options.iter().filter(is_free).map(|&to| Choice { to, next }).collect()
    }

    /// The state after `choice`.
    ///
    /// Its bound counts from the start of the step, and is the largest of a part for each member
    /// and each pair. A move can only raise a part, and only those of the mover.
    #[inline(always)]
    fn after(&self, state: &Packed<WORDS>, Choice { to, next }: Choice) -> Packed<WORDS> {
        let team = self.team;
        let mover = state.mover();
        let member = &team.members[mover];
        let from = state.slot(self.packing, mover).cell;
        let mut distance = member.distances.get(to);
        for &pair in &member.pairs {
            let pair = &team.pairs[usize::from(pair)];
            distance = distance.max(self.pair_distance(state, pair, mover, (from, to)));
        }

        let mut after = state.clone();
        after.bound = state.bound.max(distance.saturating_add(1));
        after.set_slot(self.packing, mover, MemberSlot { cell: to, moved: true });
        if let Some(turn) = next {
            after.set_turn(self.packing, turn);
            if !team.graph.rules.allows_following()
                && let Some(side) =
                    team.graph.predecessors(to).iter().position(|&cell| cell == from)
            {
                after.set_origin(self.packing, mover, side);
            }
        } else {
            after.end_step(&self.cell_bits);
            after.bound -= u32::from(after.bound != UNREACHABLE);
        }
        after
    }

    /// The least distance that `pair` can have at the end of a step in which `mover` moves so.
    #[inline(always)]
    fn pair_distance(
        &self,
        state: &Packed<WORDS>,
        pair: &Pair,
        mover: usize,
        (from, to): (u32, u32),
    ) -> u32 {
        let which = usize::from(pair.members[1] == mover);
        let MemberSlot { cell, moved } = state.slot(self.packing, pair.members[1 - which]);
        if moved {
            return pair.distances.between(which, to, cell);
        }
        let mut least = pair.distances.between(which, to, cell);
        self.team.graph.forward().around(cell, |side| {
            let side = if cell == to && side == from { cell } else { side };
            least = least.min(pair.distances.between(which, to, side));
        });
        least
    }
}

impl<const WORDS: usize> Space for OperatorDecomposition<'_, WORDS> {
    type State = Packed<WORDS>;

    /// A forced move is made on the spot, which saves storing most states of a tight puzzle.
    fn successors(&self, state: &Packed<WORDS>, mut visit: impl FnMut(Packed<WORDS>, u64)) {
        let mut state = state.clone();
        for forced in 0.. {
            match self.choices(&state)[..] {
                [only] if only.next.is_some() && forced < MOST_FORCED => {
                    state = self.after(&state, only)
                }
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

    fn bound(&self, state: &Packed<WORDS>) -> u64 {
        if state.bound == UNREACHABLE { u64::MAX } else { state.bound.into() }
    }
}
