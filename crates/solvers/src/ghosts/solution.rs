//! A plan: where every agent is at every time.

use grid_core::Position;

/// For each agent, its position at each time from 0 to the last step.
///
/// It may hold anything until [`Problem::verify`](crate::Problem::verify) has passed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    paths: Vec<Vec<Position>>,
}

impl Solution {
    /// A plan of these paths, in the order of the agents. A valid plan's are equally long, unless
    /// its agents disappear.
    pub fn new(paths: Vec<Vec<Position>>) -> Self {
        Self { paths }
    }

    /// The path of each agent.
    pub fn paths(&self) -> &[Vec<Position>] {
        &self.paths
    }

    /// The number of steps, with any at the end in which nobody moves.
    pub fn steps(&self) -> u64 {
        self.paths.iter().map(|path| path.len().saturating_sub(1) as u64).max().unwrap_or(0)
    }

    /// The time at which the last agent reaches the end of its path for good.
    pub fn makespan(&self) -> u64 {
        self.arrivals().max().unwrap_or(0)
    }

    /// The sum of the times at which the agents reach the ends of their paths for good.
    pub fn sum_of_costs(&self) -> u64 {
        self.arrivals().sum()
    }

    /// The moves that all agents make together.
    pub fn distance(&self) -> u64 {
        self.paths.iter().flat_map(|path| path.windows(2)).filter(|step| step[0] != step[1]).count()
            as u64
    }

    /// For each agent, the time at which it reaches the end of its path for good.
    pub fn arrivals(&self) -> impl Iterator<Item = u64> {
        let last_move = |path: &Vec<Position>| path.windows(2).rposition(|step| step[0] != step[1]);
        self.paths.iter().map(last_move).map(|time| time.map_or(0, |time| time as u64 + 1))
    }
}
