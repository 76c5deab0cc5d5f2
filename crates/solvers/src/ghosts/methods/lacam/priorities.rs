//! The order in which agents choose their cells: at first the farthest from their goals, and
//! later those longest off them.
//!
//! Crowded mazes need two exceptions. An agent that cannot get on, as before a dead end that is
//! full, would hold up all around it for ever, so after a while it goes to the back. And the last
//! few may shuffle for ever at several junctions, which the search does not notice, as they never
//! all repeat together. So now and then one of those wanders off, and comes back in another order.

use std::cmp::Reverse;

use state_space::{Meter, Result};

use crate::Random;
use crate::ghosts::Technique;
use crate::ghosts::model::Crowd;

/// The steps without progress after which an agent is stuck: from so many to twice that, so that
/// neighbours do not give up together.
const STALLED_STEPS: usize = 30;

/// Once so few are off their goals, one stuck agent in `WANDER_ODDS` wanders, for up to
/// `LONGEST_WANDER` steps. More wandering displaces agents faster than they get home.
const LAST_FEW: usize = 64;
const WANDER_ODDS: usize = 8;
const LONGEST_WANDER: usize = 64;

/// For so many times the longest journey, and at such intervals, the farthest from their goals go
/// first. That shortens the plan. It must end, since two agents can take turns at it for ever.
const HURRY: usize = 2;
const SORTING: usize = 16;

/// Where nearly all is passages one cell wide, a change of order sends whole queues back. There it
/// comes only so many times in the longest journey.
const NARROW_SORTINGS: usize = 3;

/// Those who are held back do not wait for the last few of the others.
const STRAGGLERS: usize = 3;

#[derive(Clone, Copy)]
enum Status {
    /// The least distance that it has had to its goal, and the steps since then.
    Travelling { nearest: usize, idle: usize },
    /// For so many more steps.
    Wandering(usize),
    /// It moves only if it is pushed.
    Held,
}

const FRESH: Status = Status::Travelling { nearest: usize::MAX, idle: 0 };

/// It runs on even where the search backs up: any priorities keep the search complete.
pub(super) struct Priorities<'a> {
    crowd: &'a Crowd<'a>,
    statuses: Vec<Status>,
    /// For each agent, the one whose goal it heads for: itself, unless it wanders or is held.
    pub guides: Vec<Option<usize>>,
    /// The agents for whom others are held, each with the distance at which it has come through.
    awaited: Vec<(usize, usize)>,
    away: usize,
    steps: usize,
    /// The steps in which the farthest go first, and those between two sortings.
    hurry: usize,
    sorting: usize,
}

impl<'a> Priorities<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        let (away, graph, longest) = (crowd.len(), crowd.graph, crowd.longest_journey());
        let in_passages = SORTING.max(longest / NARROW_SORTINGS);
        Self {
            crowd,
            statuses: vec![FRESH; away],
            guides: (0..away).map(Some).collect(),
            awaited: Vec::new(),
            away,
            steps: 0,
            hurry: if Technique::Hurrying.is_on() { HURRY * longest } else { 0 },
            sorting: if graph.without_exits().is_mostly_passages() { in_passages } else { SORTING },
        }
    }

    /// Holds the agents on `cells` whose way leads from `mouth` to `inside`, until those whose way
    /// leads out there have come through.
    pub fn hold_back(
        &mut self,
        cells: &[u32],
        [mouth, inside]: [u32; 2],
        meter: &mut Meter,
    ) -> Result {
        let crowd = self.crowd;
        let approaches = crowd.graph.distances_to(&[inside], &[], meter)?;
        for (agent, &cell) in cells.iter().enumerate() {
            let beyond = crowd.distance(agent, inside);
            if approaches.get(cell) as usize + beyond != crowd.distance(agent, cell) {
                continue;
            } else if crowd.distance(agent, mouth) < beyond {
                self.awaited.push((agent, beyond));
            } else {
                (self.statuses[agent], self.guides[agent]) = (Status::Held, None);
            }
        }
        Ok(())
    }

    /// The order of the agents on `cells`, where the search begins.
    pub fn first(&self, cells: &[u32]) -> Box<[u16]> {
        let mut order = self.crowd.farthest_first.clone();
        order.sort_by_key(|&agent| Reverse(self.crowd.distance(agent, cells[agent])));
        order.into_iter().map(|agent| agent as u16).collect()
    }

    /// What becomes of `order` after a step to `cells`.
    pub fn after(&mut self, order: &[u16], cells: &[u32], random: &mut Random) -> Box<[u16]> {
        let crowd = self.crowd;
        let (mut next, mut stuck) = (Vec::with_capacity(order.len()), Vec::new());
        // These lookups miss the cache, and in a loop of their own they wait together.
        let distances = cells.iter().enumerate().map(|(agent, &cell)| crowd.distance(agent, cell));
        let distances = Vec::from_iter(distances);
        self.awaited.retain(|&(agent, through)| distances[agent] > through);
        for &number in order {
            let (agent, distance) = (usize::from(number), distances[usize::from(number)]);
            self.statuses[agent] = match self.statuses[agent] {
                Status::Wandering(steps @ 1..) => {
                    next.push(number);
                    Status::Wandering(steps - 1)
                }
                Status::Held if self.awaited.len() > STRAGGLERS => {
                    stuck.extend((distance > 0).then_some(number));
                    Status::Held
                }
                Status::Travelling { .. } if distance == 0 => FRESH,
                Status::Travelling { nearest, idle }
                    if idle < STALLED_STEPS + agent % STALLED_STEPS =>
                {
                    next.push(number);
                    let idle = if distance < nearest { 0 } else { idle + 1 };
                    Status::Travelling { nearest: nearest.min(distance), idle }
                }
                Status::Travelling { .. }
                    if self.away <= LAST_FEW
                        && random.below(WANDER_ODDS) == 0
                        && Technique::Wandering.is_on() =>
                {
                    next.insert(0, number);
                    self.guides[agent] = Some(random.below(crowd.len()));
                    Status::Wandering(random.below(LONGEST_WANDER))
                }
                Status::Travelling { .. } | Status::Wandering(0) | Status::Held => {
                    stuck.extend((distance > 0).then_some(number));
                    self.guides[agent] = Some(agent);
                    FRESH
                }
            };
        }
        self.steps += 1;
        if self.steps < self.hurry && self.steps.is_multiple_of(self.sorting) {
            next.sort_by_key(|&agent| Reverse(distances[usize::from(agent)]));
        }
        next.append(&mut stuck);
        self.away = next.len();
        let is_home = |&&agent: &&usize| {
            cells[agent] == crowd.graph.goals[agent]
                && !matches!(self.statuses[agent], Status::Wandering(_))
        };
        next.extend(crowd.farthest_first.iter().filter(is_home).map(|&agent| agent as u16));
        next.into()
    }
}
