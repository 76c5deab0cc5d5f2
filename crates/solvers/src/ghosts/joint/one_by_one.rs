//! Any number of agents, moved one at a time: a step of 5^k choices becomes k moves of 5.
//!
//! A member may enter the cell of one that has yet to move. That one then goes next, and may
//! neither stay nor go where the first came from. So a chain of followers either ends in a free
//! cell, or closes as a rotation, or fails at once. Otherwise the first member that has not moved
//! goes next. The move that completes a step costs 1, and the others nothing.

use state_space::Space;

use super::Moves;
use super::packed::{Layout, Packed, Place, Turn};
use super::team::{Pair, Team, widen};

pub(super) struct OneByOne<const WORDS: usize>;

impl<const WORDS: usize> Moves for OneByOne<WORDS> {
    type State = Packed<WORDS>;

    fn space(team: &Team) -> impl Space<State = Packed<WORDS>> {
        let layout = layout(team);
        let goal = Packed::new(layout, team.members.iter().map(|member| member.goal));
        Turns { team, layout, goal }
    }

    fn start(team: &Team) -> Packed<WORDS> {
        Packed::new(layout(team), team.members.iter().map(|member| member.start))
    }

    /// Member 0 opens every step.
    fn cells(team: &Team, state: &Packed<WORDS>) -> Option<impl Iterator<Item = u32>> {
        let layout = layout(team);
        let cells = (0..team.len()).map(move |member| state.place(layout, member).cell);
        (state.turn().member == 0).then_some(cells)
    }
}

fn layout(team: &Team) -> Layout {
    Layout::new(team.graph.cell_count())
}

struct Turns<'a, const WORDS: usize> {
    team: &'a Team<'a>,
    layout: Layout,
    goal: Packed<WORDS>,
}

impl<const WORDS: usize> Turns<'_, WORDS> {
    #[inline]
    fn places(&self, state: &Packed<WORDS>) -> impl Iterator<Item = (usize, Place)> {
        (0..self.team.len()).map(|member| (member, state.place(self.layout, member)))
    }

    /// The cell that `member`, now on `cell`, may not move to, since that would be an exchange.
    #[inline]
    fn banned(&self, turn: Turn, member: usize, cell: u32) -> Option<u32> {
        let side = turn.pushed_from.filter(|_| turn.member == member)?;
        Some(self.team.graph.sides(cell)[side])
    }

    /// The fewest steps that a pair needs from the start of this step.
    #[inline]
    fn pair_bound(&self, state: &Packed<WORDS>, pair: &Pair) -> u32 {
        let [a, b] = pair.members.map(|member| state.place(self.layout, member));
        let least = |member, cell, distance: &dyn Fn(u32) -> u32| {
            let banned = self.banned(state.turn(), member, cell);
            let open = self.team.graph.neighbours(cell).iter().filter(|&&to| Some(to) != banned);
            open.fold(distance(cell), |least, &to| least.min(distance(to)))
        };
        let after_step = match (a.moved, b.moved) {
            (false, false) => return pair.distances.get(a.cell, b.cell),
            (true, true) => pair.distances.get(a.cell, b.cell),
            (true, false) => least(pair.members[1], b.cell, &|to| pair.distances.get(a.cell, to)),
            (false, true) => least(pair.members[0], a.cell, &|to| pair.distances.get(to, b.cell)),
        };
        after_step.saturating_add(1)
    }
}

impl<const WORDS: usize> Space for Turns<'_, WORDS> {
    type State = Packed<WORDS>;

    fn successors(&self, state: &Packed<WORDS>, mut visit: impl FnMut(Packed<WORDS>, u64)) {
        let Self { team, layout, .. } = *self;
        let turn = state.turn();
        let from = state.place(layout, turn.member).cell;
        let others = || self.places(state).filter(|&(member, _)| member != turn.member);
        let waiting = others().find(|(_, place)| !place.moved).map(|(member, _)| member);
        let banned = self.banned(turn, turn.member, from);
        for &to in team.options(turn.member, from).cells().iter().filter(|&&to| Some(to) != banned)
        {
            let next_turn = match others().find(|(_, place)| place.cell == to) {
                Some((other, Place { moved: true, .. })) => {
                    team.note_collision(turn.member, other);
                    continue;
                }
                Some((member, _)) => {
                    let side = team.graph.sides(to).iter().position(|&cell| cell == from);
                    Some(Turn { member, pushed_from: side })
                }
                None => waiting.map(|member| Turn { member, pushed_from: None }),
            };
            let mut next = state.clone();
            next.set_place(layout, turn.member, Place { cell: to, moved: true });
            if let Some(next_turn) = next_turn {
                next.set_turn(next_turn);
                visit(next, 0);
            } else {
                visit(Packed::new(layout, self.places(&next).map(|(_, place)| place.cell)), 1);
            }
        }
    }

    fn is_goal(&self, state: &Packed<WORDS>) -> bool {
        *state == self.goal
    }

    /// A step under way is not yet paid for, so it counts for every member that has moved.
    fn bound(&self, state: &Packed<WORDS>) -> u64 {
        let single = |(member, place): (usize, Place)| {
            self.team.members[member].distances.get(place.cell).saturating_add(place.moved.into())
        };
        let singles = self.places(state).map(single);
        let pairs = self.team.pairs.iter().map(|pair| self.pair_bound(state, pair));
        widen(singles.chain(pairs).max().unwrap_or(0))
    }
}
