//! Finds the rows that a path uses, without a look at all the others.

use rustc_hash::FxHashMap;
use state_space::{Meter, Result};

use super::{Column, Constraint};
use crate::ghosts::methods::branch_and_price::row::Row;
use crate::ghosts::model::{Claim, Crowd, step_at};
use crate::ghosts::work;

pub(super) struct Index {
    claims: FxHashMap<(u32, Claim), u32>,
    /// The times of those claims, in rising order.
    times: Vec<u32>,
    /// For each agent, the cuts that name it.
    pub cuts: Vec<Vec<u32>>,
}

impl Index {
    pub const BYTES_PER_ROW: usize = size_of::<((u32, Claim), u32)>();

    /// An index of the rows from number `first` on.
    pub fn new(crowd: &Crowd, constraints: &[Constraint], first: usize) -> Self {
        let cuts = vec![Vec::new(); crowd.len()];
        let mut index = Self { claims: FxHashMap::default(), times: Vec::new(), cuts };
        index.extend(constraints, first);
        index
    }

    pub fn extend(&mut self, constraints: &[Constraint], first: usize) {
        self.claims.reserve(constraints.len() - first);
        for (number, constraint) in (first as u32..).zip(&constraints[first..]) {
            let agents = match constraint.row {
                Row::Claim { time, claim } => {
                    self.claims.insert((time as u32, claim), number);
                    self.times.push(time as u32);
                    continue;
                }
                Row::Goal { owner, passer, .. } => [owner, passer],
                Row::Tubes(ref cut) => cut.tubes.each_ref().map(|tube| tube.agent),
            };
            agents.into_iter().for_each(|agent| self.cuts[agent].push(number));
        }
        self.times.sort_unstable();
        self.times.dedup();
    }

    pub fn has(&self, constraints: &[Constraint], row: &Row) -> bool {
        let agent = match *row {
            Row::Claim { time, claim } => return self.claims.contains_key(&(time as u32, claim)),
            Row::Goal { owner, .. } => owner,
            Row::Tubes(ref cut) => cut.tubes[0].agent,
        };
        self.cuts[agent].iter().any(|&number| constraints[number as usize].row == *row)
    }

    /// Appends to a column of `agent` those of these rows that it uses.
    pub fn add_rows(
        &self,
        crowd: &Crowd,
        constraints: &[Constraint],
        agent: usize,
        Column { path, rows, .. }: &mut Column,
        meter: &mut Meter,
    ) -> Result {
        let rules = crowd.graph.rules;
        let old = rows.len();
        for &time in &self.times {
            let claims = rules.claims(step_at(path, time as usize));
            claims.for_each(|claim| rows.extend(self.claims.get(&(time, claim))));
        }
        let is_used = |&&row: &&u32| constraints[row as usize].row.is_used_by(crowd, agent, path);
        rows.extend(self.cuts[agent].iter().filter(is_used));
        rows[old..].sort_unstable();
        meter.spend(work::touches(self.times.len()) + self.cuts[agent].len() as u64)
    }
}
