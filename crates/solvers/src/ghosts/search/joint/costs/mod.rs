//! The configurations of some agents, as a space for A* on the sum of costs.
//!
//! An agent pays for every step until it retires, which it may do on its goal, and then it never
//! moves again. So it pays for its waits on the goal exactly if it leaves again later.

mod detours;
mod pairs;

use state_space::{Meter, Result, Space};

use self::detours::Detours;
use self::pairs::DelayDatabase;
use crate::ghosts::Technique;
use crate::ghosts::model::Crowd;

pub const MOST_AGENTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Configuration {
    cells: [u16; MOST_AGENTS],
    /// A bit for each member that has retired.
    retired: u8,
}

impl Configuration {
    fn cell(&self, member: usize) -> u32 {
        self.cells[member].into()
    }
}

pub struct CostSpace<'a> {
    pub crowd: &'a Crowd<'a>,
    /// The members.
    agents: Vec<usize>,
    pairs: Vec<([usize; 2], DelayDatabase)>,
    detours: Option<Detours>,
}

impl<'a> CostSpace<'a> {
    pub fn new(crowd: &'a Crowd, agents: &[usize]) -> Self {
        Self { crowd, agents: agents.to_vec(), pairs: Vec::new(), detours: None }
    }

    /// Builds the tables for a better bound, unless it has them.
    pub fn add_tables(&mut self, meter: &mut Meter) -> Result {
        if self.detours.is_none() {
            self.detours = Some(Detours::new(self.crowd, &self.agents, meter)?);
            let pairs =
                (0..self.agents.len()).flat_map(|other| (0..other).map(move |one| [one, other]));
            for pair in pairs.filter(|_| Technique::PairTables.is_on()) {
                let agents = pair.map(|member| self.agents[member]);
                self.pairs.push((pair, DelayDatabase::new(self.crowd, agents, meter)?));
            }
        }
        Ok(())
    }

    pub fn start(&self) -> Configuration {
        let start = |&agent: &usize| self.crowd.graph.starts[agent] as u16;
        let cells = std::array::from_fn(|member| self.agents.get(member).map_or(0, start));
        Configuration { cells, retired: 0 }
    }

    /// The members' paths through `states`. To retire takes no time.
    pub fn paths(&self, states: &[Configuration]) -> Vec<Vec<u32>> {
        let times = states.chunk_by(|one, next| one.retired != next.retired);
        let path = |member| times.clone().map(|states| states[0].cell(member)).collect();
        (0..self.agents.len()).map(path).collect()
    }

    fn is_home(&self, state: &Configuration, member: usize) -> bool {
        state.cell(member) == self.crowd.graph.goals[self.agents[member]]
    }

    /// Tries each step of `member`, and of the others that are `waiting` to take theirs. One whose
    /// cell is taken goes next, so a push that leads nowhere fails at once.
    fn step(
        &self,
        before: &Configuration,
        mut after: Configuration,
        member: usize,
        waiting: u8,
        visit: &mut impl FnMut(Configuration),
    ) {
        let rules = self.crowd.graph.rules;
        let from = before.cell(member);
        'steps: for to in self.crowd.graph.moves(from) {
            let mut next = waiting.trailing_zeros() as usize;
            for other in (0..self.agents.len()).filter(|&other| other != member) {
                let theirs = [before.cell(other), after.cell(other)];
                if waiting & 1 << other != 0 {
                    next = if theirs[0] == to { other } else { next };
                } else if rules.conflict(theirs, [from, to]) {
                    continue 'steps;
                }
            }
            after.cells[member] = to as u16;
            match waiting {
                0 => visit(after),
                _ => self.step(before, after, next, waiting & !(1 << next), visit),
            }
        }
    }

    /// The distances, and the delays of some pairs. No agent is in two of those, so they add up.
    fn bound_by_pairs(&self, state: &Configuration) -> Option<u64> {
        let members = self.agents.iter().enumerate();
        let distances = members.map(|(member, &it)| self.crowd.table(it).find(state.cell(member)));
        let (mut bound, mut paired) = (u64::from(distances.sum::<Option<u32>>()?), 0);
        loop {
            let is_free = |[one, other]: &[usize; 2]| paired & (1 << one | 1 << other) == 0;
            let free = self.pairs.iter().filter(|(pair, _)| is_free(pair));
            let delays =
                free.map(|(pair, table)| (table.delay(pair.map(|it| state.cell(it))), pair));
            match delays.max_by_key(|&(delay, _)| delay) {
                None | Some((0, _)) => return Some(bound),
                Some((DelayDatabase::UNSOLVABLE, _)) => return None,
                Some((delay, [one, other])) => {
                    bound += u64::from(delay);
                    paired |= 1 << one | 1 << other;
                }
            }
        }
    }

    fn bound_by_detours(&self, state: &Configuration) -> Option<u64> {
        let Some(detours) = self.detours.as_ref().filter(|_| Technique::Detours.is_on()) else {
            return Some(0);
        };
        let distance = |member| detours.distance(state.retired.into(), member, state.cell(member));
        (0..self.agents.len()).filter(|member| state.retired & 1 << member == 0).map(distance).sum()
    }
}

impl Space for CostSpace<'_> {
    type State = Configuration;

    fn successors(&self, state: &Configuration, mut visit: impl FnMut(Configuration, u64)) {
        let active = u8::MAX >> (MOST_AGENTS - self.agents.len()) & !state.retired;
        for member in (0..self.agents.len()).filter(|member| active & 1 << member != 0) {
            if self.is_home(state, member) {
                visit(Configuration { retired: state.retired | 1 << member, ..*state }, 0);
            }
        }
        if active != 0 {
            let (first, cost) = (active.trailing_zeros() as usize, active.count_ones().into());
            self.step(state, *state, first, active & (active - 1), &mut |it| visit(it, cost));
        }
    }

    fn is_goal(&self, state: &Configuration) -> bool {
        (0..self.agents.len()).all(|member| self.is_home(state, member))
    }

    fn bound(&self, state: &Configuration) -> u64 {
        let bound = || Some(self.bound_by_detours(state)?.max(self.bound_by_pairs(state)?));
        bound().unwrap_or(u64::MAX)
    }
}
