//! The order in which agents choose their cells: at first the farthest from their goals, and
//! later those longest off them.
//!
//! Crowded mazes need two exceptions. An agent that cannot get on, as before a dead end that is
//! full, would hold up all around it for ever, so after a while it goes to the back. And the last
//! few may shuffle for ever at several junctions, which the search does not notice, as they never
//! all repeat together. So now and then one of those wanders off, and comes back in another order.

use std::cmp::Reverse;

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

#[derive(Clone, Copy)]
enum Status {
    /// The least distance that it has had to its goal, and the steps since then.
    Travelling { nearest: usize, idle: usize },
    /// For so many more steps.
    Wandering(usize),
}

const FRESH: Status = Status::Travelling { nearest: usize::MAX, idle: 0 };

/// It runs on even where the search backs up: any priorities keep the search complete.
pub(super) struct Priorities<'a> {
    crowd: &'a Crowd<'a>,
    statuses: Vec<Status>,
    /// For each agent, the one whose goal it heads for: itself, unless it wanders.
    pub guides: Vec<usize>,
    away: usize,
    steps: usize,
    /// The steps in which the farthest go first.
    hurry: usize,
}

impl<'a> Priorities<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        let (away, graph) = (crowd.len(), crowd.graph);
        // Where nearly all is passages one cell wide, a change of order sends whole queues back.
        let is_wide = |&cell: &u32| graph.neighbours(cell).len() > 2;
        let has_room =
            4 * (0..graph.cell_count() as u32).filter(is_wide).count() > graph.cell_count();
        let hurries = has_room && Technique::Hurrying.is_on();
        let hurry = if hurries { HURRY * crowd.longest_journey() } else { 0 };
        Self { crowd, statuses: vec![FRESH; away], guides: crowd.everyone(), away, steps: 0, hurry }
    }

    /// What becomes of `order` after a step to `cells`.
    pub fn after(&mut self, order: &[u16], cells: &[u32], random: &mut Random) -> Box<[u16]> {
        let crowd = self.crowd;
        let (mut next, mut stuck) = (Vec::with_capacity(order.len()), Vec::new());
        // In a loop of their own, the lookups overlap.
        let distances = cells.iter().enumerate().map(|(agent, &cell)| crowd.distance(agent, cell));
        let distances = Vec::from_iter(distances);
        for &number in order {
            let (agent, distance) = (usize::from(number), distances[usize::from(number)]);
            self.statuses[agent] = match self.statuses[agent] {
                Status::Wandering(steps @ 1..) => {
                    next.push(number);
                    Status::Wandering(steps - 1)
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
                    self.guides[agent] = random.below(crowd.len());
                    Status::Wandering(random.below(LONGEST_WANDER))
                }
                Status::Travelling { .. } | Status::Wandering(0) => {
                    stuck.extend((distance > 0).then_some(number));
                    self.guides[agent] = agent;
                    FRESH
                }
            };
        }
        self.steps += 1;
        if self.steps < self.hurry && self.steps.is_multiple_of(SORTING) {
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
