//! The moves of a signed ring, each with its outlook, which is worked out without making it.
//!
//! A solution of d moves has room for 2d − r reversals, r being the breakpoints less the cycles. A
//! move keeps that room if it gains two cycles, and loses one for each cycle fewer. Moves that leave
//! too little are never listed.

mod tallies;

pub(super) use self::tallies::Tallies;
use crate::book::model::SignedCut::{Reversal, Transposition};
use crate::book::model::{Blocks, BreakpointGraph, SignedCut, ascending};

/// A move, and the ring after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outlook {
    pub cut: SignedCut,
    /// The slack that the move uses up.
    pub cost: u32,
    /// The most reversals that there is room for.
    pub room: u32,
    /// Of strand, along the list and along the target.
    pub switches: u32,
    /// Without the glued gaps.
    pub cycles: u32,
}

pub(super) struct MoveScan<'a> {
    graph: &'a BreakpointGraph,
    blocks: Blocks,
    tallies: &'a mut Tallies,
    slack: u32,
    room: u32,
    /// The fewest reversals that a solution can hold.
    reversals: u32,
    switches: u32,
    /// Whether the minus items are one run.
    is_gathered: bool,
}

impl<'a> MoveScan<'a> {
    /// The first moves of solutions that have at most so much `slack`, and at least so many
    /// `reversals`.
    pub fn new(
        graph: &'a BreakpointGraph,
        slack: u32,
        reversals: u32,
        tallies: &'a mut Tallies,
    ) -> Self {
        let blocks = Blocks::of(&graph.ring);
        tallies.count(graph, &blocks);
        let room = graph.cycles.room_for_reversals(slack);
        let switches = blocks.switches(&graph.ring);
        let reversals = reversals.max(u32::from(switches > 0));
        let is_gathered = blocks.switches_in_list() == 2;
        Self { graph, blocks, tallies, slack, room, reversals, switches, is_gathered }
    }

    /// Whether a transposition may gain no cycle.
    pub fn may_idle(&self) -> bool {
        self.room >= self.reversals + 2
    }

    /// The transpositions that close the `piece` links from `x` into a cycle of their own. One that
    /// closes three pieces comes with the shortest, so over all `x` and `piece` each comes once.
    pub fn transpositions(&self, x: u32, piece: u32, mut visit: impl FnMut(Outlook)) {
        let Self { graph, ref blocks, ref tallies, .. } = *self;
        let cycles = &graph.cycles;
        let (y, rest) = (cycles.along(x, piece as usize), cycles.length(x) - piece);
        // An odd cycle loses by an even piece. With no room to spare, the move must close three.
        if !graph.run_alike(x, y)
            || self.slack == 0 && piece.is_multiple_of(2) && rest % 2 == 1
            || self.room == self.reversals && rest < 2 * piece
            || self.room == 1 && !tallies.piece_fits(graph, blocks, [x, y])
        {
            return;
        }
        // Two ends close the piece. The other two meet the left and the right end of the third gap.
        let closing = [graph.exit(x), graph.exit(y) ^ 1];
        let mut loose = closing.map(|end| end ^ 1);
        loose.sort_unstable_by_key(|end| 1 - end % 2);
        let strands = loose.map(|end| blocks.is_minus(end));
        let mates = loose.map(|end| graph.ring.mates[end as usize]);
        let switches = self.switches
            + u32::from(blocks.is_minus(closing[0]) != blocks.is_minus(closing[1]))
            - u32::from(blocks.is_switch(x))
            - u32::from(blocks.is_switch(y));
        for z in graph.closing(x, y) {
            let Some((gain, cost)) = self.gain_and_cost([x, y, z], piece) else { continue };
            if cost > self.slack || self.room + gain < self.reversals + 2 {
                continue;
            }
            let [left, right] = blocks.sides(z);
            let made = u32::from(left != strands[0]) + u32::from(right != strands[1]);
            let glued = u32::from(piece == 1)
                + u32::from(mates[0] == 2 * z)
                + u32::from(mates[1] == 2 * z + 1);
            let outlook = Outlook {
                cut: Transposition(ascending([x, y, z])),
                cost,
                room: self.room + gain - 2,
                switches: switches + made - u32::from(left != right),
                cycles: cycles.count() as u32 + gain - glued,
            };
            let piece_fits = |ends| tallies.piece_fits(graph, blocks, ends);
            let fits = || match gain {
                0 => piece_fits([x, y]),
                1 => tallies.others_fit(graph, x) && piece_fits([x, y]),
                _ => piece_fits([y, z]) && piece_fits([z, x]),
            };
            if self.allows(&outlook, fits) {
                visit(outlook);
            }
        }
    }

    /// The cycles that a transposition gains, and the slack that it uses up, if it closes the `piece`
    /// links from `x` to `y` and no shorter piece stands for it.
    #[inline]
    fn gain_and_cost(&self, [x, y, z]: [u32; 3], piece: u32) -> Option<(u32, u32)> {
        let cycles = &self.graph.cycles;
        let (length, rest) = (cycles.length(x), cycles.length(x) - piece);
        let cost = |odd_before: u32, odd_after: u32| (2 + odd_before - odd_after - piece % 2) / 2;
        if cycles.cycle_of(z) != cycles.cycle_of(x) {
            let other = cycles.length(z);
            return Some((0, cost(length % 2 + other % 2, (rest + other) % 2)));
        }
        let second = cycles.links_between(y, z);
        let third = rest.checked_sub(second)?;
        if !self.graph.run_alike(x, z) {
            return Some((1, cost(length % 2, rest % 2)));
        }
        let is_shortest = (piece, x) < (second, y).min((third, z));
        is_shortest.then(|| (2, cost(length % 2, second % 2 + third % 2)))
    }

    /// The reversals from `a` on, which turn one more block each.
    pub fn reversals(&mut self, a: u32, mut visit: impl FnMut(Outlook)) {
        let Self { graph, .. } = *self;
        let (cycles, length) = (&graph.cycles, graph.cycles.length(a));
        if self.slack == 0 && length % 2 == 1 || self.room == 1 && !self.is_gathered {
            return;
        }
        self.tallies.turn_nothing();
        let [before, first] = self.blocks.sides(a);
        let mut switches = self.switches - u32::from(before != first);
        for b in a + 1..graph.len() as u32 {
            for end in [2 * b - 1, 2 * b] {
                let mate = graph.ring.mates[end as usize];
                let was_twisted = (mate % 2 == end % 2) != (2 * a < mate && mate < end);
                switches = switches + 1 - 2 * u32::from(was_twisted);
                if self.room == 2 {
                    self.tallies.turn(graph, &self.blocks, end);
                }
            }
            // The room that it uses up is 1 if it splits a cycle, and 3 if it joins two.
            let (used, cost) = if cycles.cycle_of(b) != cycles.cycle_of(a) {
                (3, 1 + length % 2 * (cycles.length(b) % 2))
            } else if graph.run_alike(a, b) {
                (2, 1)
            } else {
                (1, u32::from(length % 2 == 1 || cycles.links_between(a, b) % 2 == 0))
            };
            if cost > self.slack || self.room + 1 < self.reversals + used {
                continue;
            }
            let [last, after] = self.blocks.sides(b);
            let made = u32::from(before == last) + u32::from(first == after);
            let glues =
                |side: u32| u32::from(graph.ring.mates[(2 * a + side) as usize] == 2 * b + side);
            let outlook = Outlook {
                cut: Reversal([a, b]),
                cost,
                room: self.room - used,
                switches: switches + made - u32::from(last != after),
                cycles: cycles.count() as u32 + 2 - used - glues(0) - glues(1),
            };
            if self.allows(&outlook, || {
                used > 1 || self.tallies.halves_fit(graph, &self.blocks, [a, b])
            }) {
                visit(outlook);
            }
        }
    }

    /// Without a reversal no switch is mended for good. With one, every move mends two at most,
    /// but the reversal four, and each cycle that changes must `fit`.
    fn allows(&self, outlook: &Outlook, fit: impl Fn() -> bool) -> bool {
        match outlook.room {
            0 => outlook.switches == 0,
            1 => outlook.switches <= 2 * (self.graph.cycles.bound() + self.slack) && fit(),
            _ => true,
        }
    }
}
