//! The configurations of some agents, as a space for A*.
//!
//! An agent pays for every step until it retires, which it may do on its goal, and then it never
//! moves again. So it pays for its waits on the goal exactly if it leaves again later.

use state_space::{Meter, Space, Stop};

use super::pairs::PairTable;
use crate::ghosts::model::crowd::Crowd;

pub(super) const MOST_AGENTS: usize = 8;

/// Added to the cell of an agent that has retired.
const RETIRED: u16 = 1 << 15;

/// The cell of each agent.
type Configuration = [u16; MOST_AGENTS];

fn cell(place: u16) -> u32 {
    (place & !RETIRED).into()
}

pub(super) struct Configurations<'a> {
    crowd: &'a Crowd<'a>,
    agents: Vec<usize>,
    /// For two places in `agents`.
    pairs: Vec<([usize; 2], PairTable)>,
}

impl<'a> Configurations<'a> {
    pub(super) fn new(crowd: &'a Crowd, agents: &[usize]) -> Self {
        Self { crowd, agents: agents.to_vec(), pairs: Vec::new() }
    }

    /// Gives every pair a table, unless they have them.
    pub(super) fn add_pair_tables(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let pairs =
            (0..self.agents.len()).flat_map(|other| (0..other).map(move |one| [one, other]));
        for pair in pairs.skip(self.pairs.len()) {
            let table = PairTable::new(self.crowd, pair.map(|member| self.agents[member]), meter)?;
            self.pairs.push((pair, table));
        }
        Ok(())
    }

    pub(super) fn start(&self) -> Configuration {
        let start = |&agent: &usize| self.crowd.graph.starts()[agent] as u16;
        std::array::from_fn(|member| self.agents.get(member).map_or(0, start))
    }

    pub(super) fn paths(&self, states: &[Configuration]) -> Vec<Vec<u32>> {
        let path =
            |member| states.iter().map(|state: &Configuration| cell(state[member])).collect();
        (0..self.agents.len()).map(path).collect()
    }

    /// Tries each step of `member` and those after it. The earlier ones have theirs in `after`.
    fn choose(
        &self,
        before: &Configuration,
        after: &mut Configuration,
        member: usize,
        visit: &mut impl FnMut(Configuration, u64),
    ) {
        let Some(&agent) = self.agents.get(member) else {
            let paying = after[..member].iter().filter(|&&place| place & RETIRED == 0);
            return visit(*after, paying.count() as u64);
        };
        let (graph, place) = (self.crowd.graph, before[member]);
        let (rules, from) = (self.crowd.instance.rules(), cell(place));
        let sides = if place & RETIRED == 0 { graph.neighbours(from) } else { &[] };
        let retiring = (u32::from(place) == graph.goals()[agent]).then_some(place | RETIRED);
        for next in sides.iter().map(|&to| to as u16).chain([place]).chain(retiring) {
            let collides = |other: usize| {
                rules.collide([cell(before[other]), cell(after[other])], [from, cell(next)])
            };
            if !(0..member).any(collides) {
                after[member] = next;
                self.choose(before, after, member + 1, visit);
            }
        }
    }
}

impl Space for Configurations<'_> {
    type State = Configuration;

    fn successors(&self, state: &Configuration, mut visit: impl FnMut(Configuration, u64)) {
        self.choose(state, &mut state.clone(), 0, &mut visit);
    }

    fn is_goal(&self, state: &Configuration) -> bool {
        let goals = self.agents.iter().map(|&agent| self.crowd.graph.goals()[agent]);
        goals.zip(state).all(|(goal, &place)| goal == cell(place))
    }

    /// The distances, and the delays of some pairs. No agent is in two of those, so they add up.
    fn bound(&self, state: &Configuration) -> u64 {
        let distances = self.agents.iter().zip(state);
        let distances = distances.map(|(&agent, &place)| self.crowd.distance(agent, cell(place)));
        let (mut bound, mut paired) = (distances.sum::<usize>() as u64, 0);
        loop {
            let free =
                self.pairs.iter().filter(|([one, other], _)| paired & (1 << one | 1 << other) == 0);
            let delays =
                free.map(|(pair, table)| (table.delay(pair.map(|it| cell(state[it]))), pair));
            match delays.max_by_key(|&(delay, _)| delay) {
                None | Some((0, _)) => return bound,
                Some((PairTable::UNSOLVABLE, _)) => return u64::MAX,
                Some((delay, [one, other])) => {
                    bound += u64::from(delay);
                    paired |= 1 << one | 1 << other;
                }
            }
        }
    }
}
