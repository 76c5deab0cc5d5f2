//! Plain exhaustive search, for either objective and any rules. It shares no logic with the solver.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Grid, Legend, Position};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::Random;
use crate::ghosts::{Instance, Objective};
use crate::input::Tokens;
use crate::problem::JudgeFormat;

/// The cell of each agent.
type Configuration = SmallVec<[u16; 8]>;

/// The cell of an agent that has disappeared.
const GONE: u16 = u16::MAX;

/// The least cost by the instance's own objective, or `None` if there is no solution.
pub fn optimum(instance: &Instance) -> Option<u64> {
    match instance.objective() {
        Objective::Makespan => makespan(instance),
        Objective::SumOfCosts => sum_of_costs(instance),
    }
}

/// Breadth-first search over configurations.
pub fn makespan(instance: &Instance) -> Option<u64> {
    let world = World::new(instance);
    let mut seen = FxHashSet::from_iter([world.starts.clone()]);
    let mut layer = vec![world.starts.clone()];
    let mut time = 0;
    while !layer.iter().any(|now| (0..now.len()).all(|agent| world.is_home(now, agent))) {
        for now in std::mem::take(&mut layer) {
            world.for_each_step(&now, 0, &mut Configuration::new(), &mut |next| {
                if seen.insert(next.clone()) {
                    layer.push(next);
                }
            });
        }
        if layer.is_empty() {
            return None;
        }
        time += 1;
    }
    Some(time)
}

/// Dijkstra's search over configurations, each with the set of agents that have arrived for good.
/// Those never move again, and each of the others pays for every step.
pub fn sum_of_costs(instance: &Instance) -> Option<u64> {
    let world = World::new(instance);
    let agents = 0..instance.agent_count();
    let mut open = BinaryHeap::from([Reverse((0, world.starts.clone(), 0_u32))]);
    let mut closed = FxHashSet::default();
    while let Some(Reverse((cost, now, arrived))) = open.pop() {
        let paying = agents.len() as u64 - u64::from(arrived.count_ones());
        if paying == 0 {
            return Some(cost);
        }
        if !closed.insert((now.clone(), arrived)) {
            continue;
        }
        let mut reach = |cost, next: Configuration, arrived| {
            if !closed.contains(&(next.clone(), arrived)) {
                open.push(Reverse((cost, next, arrived)));
            }
        };
        for agent in agents.clone().filter(|&agent| world.is_home(&now, agent)) {
            reach(cost, now.clone(), arrived | 1 << agent);
        }
        world.for_each_step(&now, arrived, &mut Configuration::new(), &mut |next| {
            reach(cost + paying, next, arrived);
        });
    }
    None
}

struct World {
    /// For each cell, where an agent on it can be a step later.
    moves: Vec<Vec<u16>>,
    starts: Configuration,
    goals: Configuration,
    following: bool,
    /// Anonymous agents are kept in the order of their cells, as it is no matter who is who.
    anonymous: bool,
    disappearing: bool,
}

impl World {
    fn new(instance: &Instance) -> Self {
        let (grid, rules) = (instance.grid(), instance.rules());
        let number = |position: Position| match instance.roadmap() {
            Some(_) => Some(position.x as u16),
            None => Some(u16::try_from(grid.cell(position)?.index()).unwrap()),
        };
        let around = |cell| {
            let offsets = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
            offsets.filter_map(|(dx, dy)| number(grid.position(cell).offset(dx, dy)?)).collect()
        };
        let mut moves: Vec<Vec<u16>> = grid.cells().map(around).collect();
        if let Some(roadmap) = instance.roadmap() {
            moves = (0..roadmap.vertex_count() as u16).map(|vertex| vec![vertex]).collect();
            roadmap.edges().for_each(|(from, to)| moves[from.x as usize].push(to.x as u16));
        }
        let [starts, goals] = [instance.starts(), instance.goals()].map(|positions| {
            let mut cells: Configuration = positions.iter().copied().filter_map(number).collect();
            if rules.is_anonymous() {
                cells.sort_unstable();
            }
            cells
        });
        let (following, anonymous) = (rules.allows_following(), rules.is_anonymous());
        Self {
            moves,
            starts,
            goals,
            following,
            anonymous,
            disappearing: rules.disappears_at_goal(),
        }
    }

    fn is_home(&self, now: &[u16], agent: usize) -> bool {
        now[agent] == self.goals[agent] || now[agent] == GONE
    }

    /// Completes `next`, where the first agents have gone, in every legal way in which the set of
    /// agents `still` wait.
    fn for_each_step(
        &self,
        now: &[u16],
        still: u32,
        next: &mut Configuration,
        visit: &mut impl FnMut(Configuration),
    ) {
        let Some(&from) = now.get(next.len()) else {
            let mut next = next.clone();
            if self.anonymous {
                next.sort_unstable();
            }
            return visit(next);
        };
        if self.disappearing && self.is_home(now, next.len()) {
            next.push(GONE);
            self.for_each_step(now, still, next, visit);
            next.pop();
            return;
        }
        for &to in &self.moves[usize::from(from)] {
            let may_move = still >> next.len() & 1 == 0 && (self.following || !now.contains(&to));
            let conflicts = |(&was, &is): (_, &u16)| is == to || (was, is) == (to, from);
            if (to == from || may_move) && !now.iter().zip(next.iter()).any(conflicts) {
                next.push(to);
                self.for_each_step(now, still, next, visit);
                next.pop();
            }
        }
    }
}

/// `agents` agents on up to `cells` open cells, with no outer wall. The cells are mostly
/// connected, as passages or as rooms. Many such instances have no solution.
///
/// The oracle visits up to `cells`! / (`cells` - `agents`)! states: keep that in the thousands.
pub fn random_instance(seed: u64, agents: usize, cells: usize) -> Instance {
    let mut random = Random::new(seed);
    let cells = random.between(agents.max(cells / 2) as u64, cells as u64) as usize;
    let width = 1 + random.below(cells.isqrt() + 3);
    let height = cells.div_ceil(width) + random.below(4);
    let mut open: Vec<Position> = Vec::new();
    while open.len() < cells {
        let new = Position::new(random.below(width) as u32, random.below(height) as u32);
        let touching = open.iter().filter(|old| old.manhattan(new) == 1).count();
        let odds = [200, 1, 3, 3, 3][touching];
        if !open.contains(&new) && (open.is_empty() || random.below(odds) == 0) {
            open.push(new);
        }
    }
    let square = |position| if open.contains(&position) { '.' } else { '#' };
    let grid = Grid::from_fn(width as u32, height as u32, &Legend::new("#", "."), square).unwrap();
    let mut goals = open.clone();
    random.shuffle(&mut open);
    random.shuffle(&mut goals);
    Instance::new(grid, open.into_iter().zip(goals).take(agents)).unwrap()
}

/// The instance that these rows draw in the judge's way.
pub fn drawn(rows: &[&str]) -> Instance {
    let map = rows.join("\n");
    let ghosts = map.chars().filter(char::is_ascii_lowercase).count();
    let case = format!("{} {} {ghosts}\n{map}", rows[0].len(), rows.len());
    Instance::read(&mut Tokens::new(case.as_bytes())).unwrap().unwrap()
}
