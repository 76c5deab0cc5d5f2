//! One step for every agent, by priority inheritance with backtracking.
//!
//! In turn each agent takes the free cell nearest its goal, and whoever stands there must move on
//! first. Two agents that meet head-on in a passage would push each other to and fro for ever, so
//! one backs away to a junction, and draws the other after it (Okumura, 2023).

use std::iter;

use smallvec::SmallVec;
use state_space::{Budget, BudgetedVec, Result};

use crate::Random;
use crate::ghosts::Technique;
use crate::ghosts::model::{Crowd, Graph, UNREACHABLE};

const NOBODY: u16 = u16::MAX;
const UNDECIDED: u32 = u32::MAX;
const CELL_BITS: u32 = (1 << 25) - 1;

/// The most cells of passages looked along in one step, between two looks at the clock.
const MOST_LOOKS: usize = 1 << 24;

/// The most cells of a dead end that is seen to be full.
const LARGEST_NICHE: usize = 32;

/// An agent that is looking for a cell.
struct Mover {
    agent: usize,
    /// Its best five cells, in order, and how many of them it has tried.
    choices: [u32; 5],
    count: usize,
    tried: usize,
    /// The agent that it draws after it, if it gets its first choice.
    follower: Option<usize>,
}

/// What a passage does beyond a cell.
enum Ahead {
    DeadEnd,
    Passage(u32),
    Junction,
}

pub(super) struct Pibt<'a> {
    crowd: &'a Crowd<'a>,
    /// The graph in which agents let each other by.
    floor: &'a Graph,
    /// For each agent, its cell before the step and after it.
    from: Vec<u32>,
    to: Vec<u32>,
    /// For each agent, the distances from its moves to its guide's goal, if no cell has more than
    /// five. With no guide, all are 0.
    outlooks: Vec<[u32; 5]>,
    guides: Vec<Option<usize>>,
    /// For each cell, its agent before the step and after it.
    standing: BudgetedVec<u16>,
    entering: BudgetedVec<u16>,
    /// For each cell, whether it lies in a dead end.
    is_in_dead_end: BudgetedVec<bool>,
    /// Each pushes the next. A chain can hold every agent, which is too deep for recursion.
    chain: Vec<Mover>,
    /// Cells of passages looked along.
    pub looks: usize,
}

impl<'a> Pibt<'a> {
    pub fn new(crowd: &'a Crowd, budget: &Budget) -> Result<Self> {
        let cells = crowd.graph.cell_count();
        Ok(Self {
            crowd,
            floor: crowd.graph.without_exits(),
            from: crowd.graph.starts.to_vec(),
            outlooks: vec![[0; 5]; crowd.len()],
            guides: vec![None; crowd.len()],
            to: vec![UNDECIDED; crowd.len()],
            standing: BudgetedVec::filled(budget, cells, NOBODY)?,
            entering: BudgetedVec::filled(budget, cells, NOBODY)?,
            is_in_dead_end: dead_ends(crowd.graph.without_exits(), budget)?,
            chain: Vec::new(),
            looks: 0,
        })
    }

    /// A legal step from `cells`, in which the first agents of `order` must go to `constraints`. The
    /// others head for the goals of their `guides`.
    pub fn step(
        &mut self,
        cells: &[u32],
        order: &[u16],
        constraints: &[u32],
        guides: &[Option<usize>],
        random: &mut Random,
    ) -> Option<&[u32]> {
        match self.crowd.graph.is_gridlike() {
            true => self.look_around(cells, guides),
            false => self.guides.copy_from_slice(guides),
        }
        self.reset(cells);
        for (&agent, &cell) in order.iter().zip(constraints) {
            // No plan leads on from a cell beyond which the agent's goal is out of reach.
            if !self.may_enter(agent.into(), cell)
                || self.crowd.table(agent.into()).find(cell).is_none()
            {
                return None;
            }
            self.enter(agent.into(), cell);
        }
        let mut agents = order.iter().map(|&agent| usize::from(agent));
        let moved = agents.all(|agent| self.to[agent] != UNDECIDED || self.push(agent, random));
        moved.then_some(&self.to)
    }

    /// The tables are far larger than the cache. In a loop of their own, their lookups overlap.
    fn look_around(&mut self, cells: &[u32], guides: &[Option<usize>]) {
        for (agent, (&cell, &guide)) in cells.iter().zip(guides).enumerate() {
            if (cell, guide) != (self.from[agent], self.guides[agent]) {
                let &[a, b, c, d] = self.crowd.graph.sides(cell);
                let outlook = self.outlooks[agent].iter_mut().zip([a, b, c, d, cell]);
                match guide.map(|guide| self.crowd.table(guide)) {
                    Some(table) => outlook.for_each(|(distance, cell)| *distance = table.get(cell)),
                    None => self.outlooks[agent] = [0; 5],
                }
                self.guides[agent] = guide;
            }
        }
    }

    fn reset(&mut self, cells: &[u32]) {
        for (&from, to) in self.from.iter().zip(&mut self.to) {
            self.standing[from as usize] = NOBODY;
            if let Some(entering) = self.entering.get_mut(*to as usize) {
                *entering = NOBODY;
            }
            *to = UNDECIDED;
        }
        self.from.copy_from_slice(cells);
        cells.iter().zip(0..).for_each(|(&cell, agent)| self.standing[cell as usize] = agent);
    }

    fn agent_on(&self, cell: u32) -> Option<usize> {
        Some(self.standing[cell as usize]).filter(|&agent| agent != NOBODY).map(usize::from)
    }

    fn may_enter(&self, agent: usize, cell: u32) -> bool {
        self.entering[cell as usize] == NOBODY
            && self.agent_on(cell).is_none_or(|other| !self.closes_ring(agent, other))
    }

    /// Whether `agent`, by following `other`, would complete an exchange or a forbidden rotation.
    fn closes_ring(&self, agent: usize, other: usize) -> bool {
        if self.crowd.graph.rules.allows_following() {
            return self.to[other] == self.from[agent];
        }
        let ahead = |&follower: &usize| {
            let to =
                Some(self.to[follower]).filter(|&to| to != UNDECIDED && to != self.from[follower]);
            self.agent_on(to?)
        };
        other != agent && iter::successors(Some(other), ahead).any(|leader| leader == agent)
    }

    fn enter(&mut self, agent: usize, cell: u32) {
        self.to[agent] = cell;
        self.entering[cell as usize] = agent as u16;
    }

    /// Finds `agent` a cell. One that finds none stays, and whoever pushed it must try another.
    fn push(&mut self, agent: usize, random: &mut Random) -> bool {
        let here = self.from[agent];
        if self.guides[agent].is_none_or(|guide| here == self.crowd.graph.goals[guide])
            && self.entering[here as usize] == NOBODY
        {
            self.enter(agent, here);
            return true;
        }
        let mut mover = self.mover(agent, random);
        loop {
            let Some(&cell) = mover.choices[..mover.count].get(mover.tried) else {
                self.enter(mover.agent, self.from[mover.agent]);
                let Some(pusher) = self.chain.pop() else { return false };
                mover = pusher;
                continue;
            };
            mover.tried += 1;
            if self.may_enter(mover.agent, cell) {
                self.enter(mover.agent, cell);
                let in_the_way = self.agent_on(cell).filter(|&other| self.to[other] == UNDECIDED);
                let Some(other) = in_the_way else { break };
                self.chain.push(mover);
                mover = self.mover(other, random);
            }
        }
        self.draw_follower(&mover);
        while let Some(pusher) = self.chain.pop() {
            self.draw_follower(&pusher);
        }
        true
    }

    fn mover(&mut self, agent: usize, random: &mut Random) -> Mover {
        let crowd = self.crowd;
        let here = self.from[agent];
        let mut luck = random.bits();
        // Of equally good cells, one on its pusher's way would only get it pushed again (Okumura
        // and Nagai, 2025).
        let pusher = self.chain.last().map(|pusher| crowd.table(pusher.agent));
        let pusher = pusher.map(|table| (table, table.get(here)));
        let mut rank = |cell: u32, distance: u32| {
            let hinders = pusher.is_some_and(|(table, now)| table.get(cell) < now);
            // A distance and a cell each fit in 25 bits. A guide may be out of reach of all.
            let (distance, tie) = (u64::from(distance & CELL_BITS), luck & 0x7ff);
            luck = luck.rotate_right(11);
            distance << 37 | u64::from(hinders) << 36 | tie << 25 | u64::from(cell)
        };
        let sides = crowd.graph.successors(here);
        let (mut ranks, mut count) = ([u64::MAX; 5], sides.len() + 1);
        if crowd.graph.is_gridlike() {
            let moves = sides.iter().chain([&here]).zip(self.outlooks[agent]);
            ranks
                .iter_mut()
                .zip(moves)
                .for_each(|(own, (&cell, distance))| *own = rank(cell, distance));
        } else {
            let mut all: SmallVec<[u64; 8]> =
                self.outlook(agent).map(|(cell, distance)| rank(cell, distance)).collect();
            all.sort_unstable();
            count = all.len().min(ranks.len());
            ranks[..count].copy_from_slice(&all[..count]);
            self.looks += 4 * sides.len();
        }
        let mut choices = sorted(ranks).map(|rank| rank as u32 & CELL_BITS);
        let may_swap = self.guides[agent] == Some(agent)
            && self.floor.is_two_way()
            && (choices[0] as usize) < self.floor.cell_count()
            && Technique::Swaps.is_on();
        let follower = if may_swap { self.agent_to_let_by(agent, choices[0]) } else { None };
        if follower.is_some() {
            choices[..count].reverse();
        }
        Mover { agent, choices, count, tried: 0, follower }
    }

    /// The cells to which `agent` can go and still arrive, with their distances to its guide's goal.
    fn outlook(&self, agent: usize) -> impl Iterator<Item = (u32, u32)> {
        let (crowd, guide) = (self.crowd, self.guides[agent]);
        crowd.graph.moves(self.from[agent]).filter_map(move |cell| {
            match (crowd.table(agent).get(cell), guide) {
                (UNREACHABLE, _) => None,
                (own, _) if guide == Some(agent) => Some((cell, own)),
                _ => Some((cell, guide.map_or(0, |guide| crowd.table(guide).get(cell)))),
            }
        })
    }

    fn draw_follower(&mut self, mover: &Mover) {
        let vacated = self.from[mover.agent];
        if let Some(follower) = mover.follower
            && mover.tried == 1
            && self.to[follower] == UNDECIDED
            && self.may_enter(follower, vacated)
        {
            self.enter(follower, vacated);
        }
    }

    /// The neighbour for whose sake `agent` should back away from the cell that it wants.
    fn agent_to_let_by(&mut self, agent: usize, wanted: u32) -> Option<usize> {
        let here = self.from[agent];
        if wanted == here
            || self.looks > MOST_LOOKS
            || matches!(self.ahead(here, wanted), Ahead::Junction)
        {
            return None;
        }
        let facing = self.agent_on(wanted).filter(|&other| self.to[other] == UNDECIDED);
        let other =
            facing.filter(|&other| self.must_pass(agent, other, here, wanted)).or_else(|| {
                let behind = self.floor.neighbours(here).iter().filter(|&&cell| cell != wanted);
                behind.copied().find_map(|cell| {
                    self.agent_on(cell).filter(|&other| self.must_pass(other, agent, here, wanted))
                })
            })?;
        self.leads_to_junction(wanted, here).then_some(other)
    }

    /// Whether `pusher`, going from `back` to `front` and on, would drive `pushed` along a passage
    /// away from its goal, with nowhere to step aside.
    fn must_pass(&mut self, pusher: usize, pushed: usize, mut back: u32, mut front: u32) -> bool {
        let Self { crowd, floor, .. } = *self;
        let goal = crowd.graph.station(pusher).unwrap_or(crowd.graph.goals[pusher]);
        let gains = |agent, from, to| crowd.distance(agent, to) < crowd.distance(agent, from);
        // Whoever has gained a cell with just one way on gains the next too, unless it is home.
        let must_go_on = |cell| floor.neighbours(cell).len() == 2 && cell != goal;
        let first = back;
        while back != first && must_go_on(back) || gains(pusher, back, front) {
            match self.ahead(back, front) {
                Ahead::Junction => return false,
                Ahead::DeadEnd => break,
                Ahead::Passage(next) => (back, front) = (front, next),
            }
        }
        gains(pushed, front, back)
            && (crowd.distance(pusher, back) == 0 || gains(pusher, back, front))
    }

    fn leads_to_junction(&mut self, mut back: u32, mut front: u32) -> bool {
        let origin = back;
        while front != origin {
            match self.ahead(back, front) {
                Ahead::Junction => return true,
                Ahead::DeadEnd => break,
                Ahead::Passage(next) => (back, front) = (front, next),
            }
        }
        false
    }

    /// Whether there is an empty cell at or beyond `front`, or too many full ones to look at,
    /// as there are round a loop.
    fn has_room(&self, back: u32, front: u32, looks: &mut usize) -> bool {
        *looks += 1;
        let mut onward = self.floor.neighbours(front).iter().filter(|&&cell| cell != back);
        !self.is_in_dead_end[front as usize]
            || self.agent_on(front).is_none()
            || *looks > LARGEST_NICHE
            || onward.any(|&cell| self.has_room(front, cell, looks))
    }

    /// A dead end that is full is no way on.
    fn ahead(&mut self, back: u32, front: u32) -> Ahead {
        let sides = self.floor.neighbours(front);
        let mut work = 1;
        let mut ways = sides.iter().filter(|&&cell| {
            let mut looks = 0;
            let is_way =
                cell != back && (sides.len() == 2 || self.has_room(front, cell, &mut looks));
            work += looks;
            is_way
        });
        let ways = (ways.next(), ways.next());
        self.looks += work;
        match ways {
            (None, _) => Ahead::DeadEnd,
            (Some(&next), None) => Ahead::Passage(next),
            (Some(_), Some(_)) => Ahead::Junction,
        }
    }
}

/// The cells that lie on no loop, and between none: they go if leaves are taken off again and again.
fn dead_ends(graph: &Graph, budget: &Budget) -> Result<BudgetedVec<bool>> {
    let mut is_gone = BudgetedVec::filled(budget, graph.cell_count(), false)?;
    for first in 0..graph.cell_count() as u32 {
        let mut next = Some(first);
        while let Some(cell) = next.filter(|&cell| !is_gone[cell as usize]) {
            let mut ways = graph.neighbours(cell).iter().filter(|&&it| !is_gone[it as usize]);
            let (way, None) = (ways.next().copied(), ways.next()) else { break };
            (is_gone[cell as usize], next) = (true, way);
        }
    }
    Ok(is_gone)
}

/// A sorting network, which has no branch to mispredict.
fn sorted(mut ranks: [u64; 5]) -> [u64; 5] {
    for [low, high] in [[0, 3], [1, 4], [0, 2], [1, 3], [0, 1], [2, 4], [1, 2], [3, 4], [2, 3]] {
        (ranks[low], ranks[high]) = (ranks[low].min(ranks[high]), ranks[low].max(ranks[high]));
    }
    ranks
}
