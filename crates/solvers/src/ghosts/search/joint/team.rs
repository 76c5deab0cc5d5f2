//! The agents of one joint search, and what is known of their distances.

use std::cell::Cell;
use std::cmp::Reverse;

use smallvec::SmallVec;
use state_space::{Bfs, Meter, Result};

use super::Paths;
use super::pairs::{Journey, PatternDatabase};
use crate::ghosts::Technique;
use crate::ghosts::model::{DistanceTable, Distances, Graph, Lattice};

/// Only the first members, whose ways are the longest, can get pattern databases.
const PAIRED: usize = 16;

pub(super) struct Member<'a> {
    pub start: u32,
    pub goal: u32,
    pub distances: &'a DistanceTable,
    /// The pairs of the team that it is in.
    pub pairs: SmallVec<[u8; PAIRED]>,
    /// Its place among the agents that the caller named.
    place: usize,
}

/// Two members, the first before the second, and their exact distances.
pub(super) struct Pair {
    pub members: [usize; 2],
    pub distances: PatternDatabase,
}

pub(super) struct Team<'a> {
    pub graph: &'a Graph,
    pub lattice: Option<Lattice<'a>>,
    /// The farthest from its goal comes first, and so has the right of way in a dive.
    pub members: Vec<Member<'a>>,
    pub pairs: Vec<Pair>,
    /// For two members, how many moves a search has refused because they would conflict.
    conflicts: [[Cell<u32>; PAIRED]; PAIRED],
}

/// Where a member can be after a step, the most promising last.
pub(super) type Options = SmallVec<[u32; 5]>;

impl<'a> Team<'a> {
    pub fn new(distances: &'a Distances, agents: &[usize], meter: &mut Meter) -> Result<Self> {
        let (graph, lattice) = (distances.graph, Lattice::of(distances.instance));
        let member = |(place, &agent): (usize, &usize)| {
            let (start, goal) = (graph.starts[agent], graph.goals[agent]);
            let distances = distances.table(agent, meter)?;
            Ok(Member { start, goal, distances, pairs: SmallVec::new(), place })
        };
        let mut members = agents.iter().enumerate().map(member).collect::<Result<Vec<_>, _>>()?;
        members.sort_by_key(|member| Reverse(member.distances.get(member.start)));
        Ok(Self { graph, lattice, members, pairs: Vec::new(), conflicts: Default::default() })
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The fewest steps that `pair` needs from its starts.
    pub fn distance(&self, pair: &Pair) -> u32 {
        pair.distances.get(pair.members.map(|member| self.members[member].start))
    }

    /// The most steps that a member or a pair needs alone.
    pub fn bound(&self) -> u32 {
        let singles = self.members.iter().map(|member| member.distances.get(member.start));
        singles.chain(self.pairs.iter().map(|pair| self.distance(pair))).max().unwrap_or(0)
    }

    /// Waiting lies between the cells that are nearer and the others.
    pub fn options(&self, member: usize, cell: u32) -> Options {
        let (distances, neighbours) = (self.members[member].distances, self.graph.successors(cell));
        let here = distances.get(cell);
        let mut options = match neighbours.len() {
            sides @ ..5 => Options::from_buf_and_len([cell; 5], sides + 1),
            more => Options::from_elem(cell, more + 1),
        };
        let cells = &mut options[..];
        let (mut farther, mut nearer) = (0, neighbours.len());
        for &next in neighbours {
            let is_nearer = distances.get(next) < here;
            cells[if is_nearer { nearer } else { farther }] = next;
            nearer -= usize::from(is_nearer);
            farther += usize::from(!is_nearer);
        }
        options
    }

    pub fn note_conflict(&self, one: usize, other: usize) {
        if let Some(count) = self.conflicts.get(one).and_then(|row| row.get(other)) {
            count.set(count.get().wrapping_add(1));
        }
    }

    /// Builds tables for the pairs that conflict the most, while they come to at most `work` states
    /// and each fits. Says whether it built any. See [`Journey`] for `enough`.
    pub fn add_databases(
        &mut self,
        work: u64,
        enough: u64,
        bfs: &mut Bfs<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let count = |[a, b]: [usize; 2]| {
            self.conflicts[a][b].get().saturating_add(self.conflicts[b][a].get())
        };
        // Of three agents, the tightest pair may be one that no dive got far enough to meet.
        let is_wanted = |&pair: &[usize; 2]| count(pair) > 0 || self.len() == 3;
        let mut wanted: Vec<_> = self.pairs_left().filter(is_wanted).collect();
        wanted.sort_by_key(|&pair| Reverse(count(pair)));
        let had = self.pairs.len();
        let mut left = work;
        // One at a time for three agents, where the first table mostly settles it.
        for members in wanted.into_iter().take(self.len().div_ceil(3).pow(2)) {
            let states = (self.members[members[0]].distances.reach as u64).pow(2);
            if states > left
                || !Technique::PairTables.is_on()
                || !PatternDatabase::fits(self.graph, meter.budget())
            {
                break;
            }
            left -= states;
            let goals = members.map(|member| self.members[member].goal);
            let starts = members.map(|member| self.members[member].start);
            let journey = Journey { starts, goals, enough };
            let distances = PatternDatabase::new(self.graph, self.lattice, journey, bfs, meter)?;
            let number = self.pairs.len() as u8;
            members.iter().for_each(|&member| self.members[member].pairs.push(number));
            self.pairs.push(Pair { members, distances });
        }
        self.conflicts = Default::default();
        Ok(self.pairs.len() > had)
    }

    pub fn has_every_pair(&self) -> bool {
        self.pairs_left().next().is_none()
    }

    fn pairs_left(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = (0..self.len().min(PAIRED)).flat_map(|b| (0..b).map(move |a| [a, b]));
        all.filter(|&members| self.pairs.iter().all(|pair| pair.members != members))
    }

    /// Turns the members' cells at each time into a path for each agent, in the caller's order.
    pub fn paths(&self, steps: impl Iterator<Item = impl Iterator<Item = u32>>) -> Paths {
        let mut paths = vec![Vec::new(); self.len()];
        for (cell, member) in steps.flat_map(|cells| cells.zip(&self.members)) {
            paths[member.place].push(cell);
        }
        paths
    }
}
