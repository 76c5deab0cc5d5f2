//! Up to three agents, moved all at once: a move of the search is a whole step.

use state_space::Space;

use super::Moves;
use super::team::{Team, widen};

/// The bits of a state that hold one member's cell.
const WIDTH: u32 = 21;

/// The most cells for which a large search gets a slot for every state, 16 MiB in all.
const DENSE_CELLS: usize = 161;

pub(super) struct Together;

impl Together {
    pub(super) fn suits(team: &Team) -> bool {
        (2..=3).contains(&team.len()) && team.graph.cell_count() <= 1 << WIDTH
    }
}

impl Moves for Together {
    type State = u64;

    fn space(team: &Team) -> impl Space<State = u64> {
        let goal = pack(team.members.iter().map(|member| member.goal));
        Steps(team).with_goal(move |&state| state == goal)
    }

    fn start(team: &Team) -> u64 {
        pack(team.members.iter().map(|member| member.start))
    }

    fn cells(_: &Team, &state: &u64) -> Option<impl Iterator<Item = u32>> {
        Some(unpack(state).into_iter())
    }
}

#[inline]
fn pack(cells: impl IntoIterator<Item = u32>) -> u64 {
    cells.into_iter().zip(0..).map(|(cell, member)| u64::from(cell) << (member * WIDTH)).sum()
}

#[inline]
fn unpack(state: u64) -> [u32; 3] {
    [0, 1, 2].map(|member| (state >> (member * WIDTH)) as u32 & ((1 << WIDTH) - 1))
}

struct Steps<'a>(&'a Team<'a>);

impl Steps<'_> {
    /// Whether two members may make these moves in one step.
    #[inline]
    fn allows(&self, members: [usize; 2], (a, x): (u32, u32), (b, y): (u32, u32)) -> bool {
        let collide = x == y || (x, y) == (b, a);
        if collide {
            self.0.note_collision(members[0], members[1]);
        }
        !collide
    }
}

impl Space for Steps<'_> {
    type State = u64;

    #[inline]
    fn successors(&self, &state: &u64, mut visit: impl FnMut(u64, u64)) {
        let team = self.0;
        let [a, b, c] = unpack(state);
        let (first, second) = (team.options(0, a), team.options(1, b));
        let third = (team.len() == 3).then(|| team.options(2, c));
        for &x in first.cells() {
            for &y in second.cells().iter().filter(|&&y| self.allows([0, 1], (a, x), (b, y))) {
                let Some(third) = &third else {
                    visit(pack([x, y]), 1);
                    continue;
                };
                for &z in third.cells() {
                    if self.allows([0, 2], (a, x), (c, z)) && self.allows([1, 2], (b, y), (c, z)) {
                        visit(pack([x, y, z]), 1);
                    }
                }
            }
        }
    }

    #[inline]
    fn bound(&self, &state: &u64) -> u64 {
        let (team, cells) = (self.0, unpack(state));
        let mut most = 0;
        if team.pairs.len() < 2 {
            for (member, cell) in team.members.iter().zip(cells) {
                most = most.max(member.distances.get(cell));
            }
        }
        for pair in &team.pairs {
            let [a, b] = pair.members;
            most = most.max(pair.distances.get(cells[a], cells[b]));
        }
        widen(most)
    }
    fn ranking(&self) -> Option<(usize, impl Fn(&u64) -> usize)> {
        let n = self.0.graph.cell_count();
        (n <= DENSE_CELLS && self.0.pairs.len() >= super::tune("D", 3) as usize).then_some((
            n * n * n,
            move |&s: &u64| {
                let [a, b, c] = unpack(s);
                (a as usize * n + b as usize) * n + c as usize
            },
        ))
    }
}
