//! Which agents to replan together: a late one, and those in the way of its earlier arrival.

use smallvec::{SmallVec, smallvec};

use super::bookings::Bookings;
use super::path_table::PathTable;
use crate::Random;
use crate::ghosts::model::Crowd;

/// The walks that are tried for each agent that is wanted.
const WALKS: usize = 3;

/// One step in so many of a walk goes anywhere, and so finds those in the way of a detour.
const STRAY_ODDS: usize = 16;

pub(super) type Neighbourhood = SmallVec<[usize; 8]>;

/// A plan, to pick agents from.
pub(super) struct Survey<'s> {
    pub crowd: &'s Crowd<'s>,
    pub paths: &'s PathTable,
    pub bookings: &'s Bookings<'s>,
}

impl Survey<'_> {
    /// How much later `agent` arrives than it would alone.
    pub fn delay(&self, agent: usize) -> usize {
        self.paths.arrival(agent) - self.crowd.journey(agent)
    }

    /// Up to `size` agents: a late one, of which there must be some, and the rest in random order.
    pub fn neighbourhood(&self, size: usize, random: &mut Random) -> Neighbourhood {
        let [one, other] = [(); 2].map(|()| self.late_agent(random));
        let mut agents: Neighbourhood =
            smallvec![if self.delay(one) >= self.delay(other) { one } else { other }];
        for _ in 0..WALKS * size {
            if agents.len() < size {
                self.walk(agents[random.below(agents.len())], size, &mut agents, random);
            }
        }
        random.shuffle(&mut agents[1..]);
        agents
    }

    fn late_agent(&self, random: &mut Random) -> usize {
        loop {
            let agent = random.below(self.crowd.len());
            if self.delay(agent) > 0 {
                return agent;
            }
        }
    }

    /// Leaves the path of `walker` at a random time, heads for its goal, and takes in the agents
    /// that it runs into, or that cross the goal later.
    fn walk(&self, walker: usize, size: usize, agents: &mut Neighbourhood, random: &mut Random) {
        let crowd = self.crowd;
        let path = self.paths.path(walker);
        let mut departure = random.below(path.len());
        // Once its whole delay is behind it, no other way arrives sooner.
        while departure > 0 && departure + crowd.distance(walker, path[departure]) + 1 == path.len()
        {
            departure = random.below(departure);
        }
        let mut cell = path[departure];
        for (time, &own) in path.iter().enumerate().skip(departure + 1) {
            let left = crowd.distance(walker, cell);
            let strays = random.below(STRAY_ODDS) == 0;
            let gains = |&next: &u32| crowd.distance(walker, next) == left.saturating_sub(1);
            let choices =
                crowd.graph.moves(cell).filter(|&next| crowd.table(walker).find(next).is_some());
            let salt = random.bits() | 1;
            let next = choices.filter(|next| strays || gains(next));
            let next = next.min_by_key(|&next| (u64::from(next) + 1).wrapping_mul(salt));
            let step = [cell, next.unwrap_or(cell)];
            if step[1] != own {
                agents.extend(self.obstacle(step, time).filter(|other| !agents.contains(other)));
            }
            if agents.len() == size {
                return;
            }
            cell = step[1];
        }
    }

    /// An agent that is in the way of a step that ends at `time`.
    fn obstacle(&self, [from, to]: [u32; 2], time: usize) -> Option<usize> {
        let gap = self.crowd.graph.rules.headway() - 1;
        let mut times = time.saturating_sub(gap)..=time + gap;
        let taken = times.find(|&time| self.bookings.is_taken(to, time));
        let oncoming = || self.bookings.is_oncoming([from, to], time).then_some((from, time));
        let (cell, time) = taken.map(|time| (to, time)).or_else(oncoming)?;
        self.paths.agent_on(cell, time)
    }
}
